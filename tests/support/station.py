"""The virtual board with the real host code, in one process and on the board's own time."""

import numpy as np

from mochi_control.controller import Controller
from mochi_core.joints import JOINT_NAMES
from mochi_core.safety import Arming
from mochi_core.state import BodyHealth
from mochi_hardware.board import Board
from mochi_hardware.bridge import Bridge
from mochi_sim.board.faults import parse_fault


class Cable:
    """A port on which each read runs the board for one cycle."""

    name = "the test's cable"

    def __init__(self, virtual):
        self._virtual, self._unsent = virtual, b""

    def now_s(self):
        """Not the wall's time: the machine's speed would decide which frames a seeded fault hits."""
        return self._virtual.world.time_s

    def read(self):
        sent, self._unsent = self._unsent, b""
        return self._virtual.step(sent)

    def write(self, content):
        self._unsent += content

    def close(self):
        self.read()


def inject(virtual, *faults):
    for text in faults:
        parse_fault(text).inject(virtual)


def idle(virtual, seconds):
    """Run the board with no host at all."""
    for _ in range(round(seconds * 100)):
        virtual.step(b"")


class Station:
    """Bridge and controller, armed."""

    def __init__(self, virtual, choice):
        self.virtual, self.arming, self.board = virtual, Arming(), Board(Cable(virtual))
        self.bridge, self.controller = Bridge(choice.robot, self.board, self.arming), Controller(choice)
        self.reports, self.fell = [], False
        self.run(0.05)
        assert self.arming.arm(), self.arming.summary

    def run(self, seconds, velocity=(0, 0, 0), until=lambda: False):
        """Returns the board's time that passed."""
        began_s = self.virtual.world.time_s
        while self.virtual.world.time_s < began_s + seconds - 1e-6 and not until():
            self.reports.append(self.board.next_report())
            self.fell |= self.virtual.world.truth.fallen[0]
            if state := self.bridge.on_report(self.board.report, self.virtual.world.time_s):
                health = BodyHealth(np.array([self.arming.armed]), np.ones(1), np.zeros((1, 11)))
                command = self.controller.step(state, health, np.array([velocity], float))
                self.bridge.on_command(state.time_s, JOINT_NAMES, command.position_rad[0], command.torque_limit_nm[0])
        return self.virtual.world.time_s - began_s
