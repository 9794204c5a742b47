"""Beside a sim, earns the stages that this policy has not been tried for yet, and then ends."""

import os
import signal
import sys

from diagnostic_msgs.msg import DiagnosticStatus

from mochi.earning import earn_in_sim
from mochi_behaviour.growth.gates import load_gates
from mochi_control.choices import ControllerFlags
from mochi_core.ros import messages
from mochi_core.ros.runtime import MochiNode, run_node


class Parameters(ControllerFlags):
    gates: str = ""


class TrialsNode(MochiNode):
    def __init__(self) -> None:
        super().__init__("trials")
        given = self.read_parameters(Parameters)
        self._gates = load_gates(given.gates)
        self._choice = given.choose()

    def run(self) -> None:
        # A round takes seconds, and evidence is stored only between rounds, so there is nothing to wait for.
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: os._exit(0))
        # Not until the sim is under way, so that it starts as quickly as on any other run.
        while not (self.stop_requested or self.get_clock().now().nanoseconds):
            self.spin_once(0.1)
        if not self.stop_requested:
            earn_in_sim(self._choice, self._gates, self._gates.named("all"), self._say, only_untried=True)

    def diagnose(self) -> DiagnosticStatus:
        return messages.status("trials", DiagnosticStatus.OK, "running trials", {})

    def _say(self, text: str) -> None:
        self.get_logger().info(text)


def main() -> int:
    os.nice(5)  # the robot on show comes first
    return run_node("trials", TrialsNode)


if __name__ == "__main__":
    sys.exit(main())
