"""The bridge node: offers the servo board as a body, with the same topics as the sim."""

import sys
import threading
import time
from pathlib import Path

import numpy as np
from diagnostic_msgs.msg import DiagnosticStatus
from sensor_msgs.msg import JointState

from mochi_core import dynamixel
from mochi_core.description import load_robot
from mochi_core.errors import MochiError
from mochi_core.ros import messages, topics
from mochi_core.ros.body_topics import HEALTH_PERIOD_S, BodyTopics
from mochi_core.ros.runtime import MochiNode, run_node
from mochi_core.safety import Arming
from mochi_hardware.board import Board
from mochi_hardware.bridge import Bridge
from mochi_hardware.parameters import BridgeParameters
from mochi_hardware.port import SerialPort
from mochi_hardware.protocol import Report

RETRY_S = 0.2
SILENT_MISSES = 10


class BridgeNode(MochiNode):
    """The robot's body node. One thread waits on the port and one on ROS; `_lock` guards the bridge between them."""

    def __init__(self) -> None:
        super().__init__("bridge")
        self._given = self.read_parameters(BridgeParameters)
        self._robot, self._arming, self._lock = load_robot(self._given.robot), Arming(), threading.Lock()
        self._arming.set_fault("not connected")
        self._bridge: Bridge | None = None
        self._failure: BaseException | None = None
        self._closing, self._arm_when_ready = False, self._given.arm_if_emulated
        self._connections, self._health_at_s, self._logged_reason = 0, -np.inf, self._arming.summary
        self._topics = BodyTopics(self, self._robot, self._arming, self._on_arming_change, self._lock)
        topics.JOINT_COMMANDS.subscribe(self, self._on_command)

    def run(self) -> None:
        reader = threading.Thread(target=self._serve_port)
        reader.start()
        try:
            while reader.is_alive() and not (self.stop_requested and self._topics.may_stop()):
                self.spin_once(0.05)
                self._log_arming()
        finally:
            self._closing = True
            reader.join()
        if self._failure:
            raise self._failure

    def close(self) -> None:
        self._topics.close()
        super().close()

    def diagnose(self) -> DiagnosticStatus:
        arming, bridge, values = self._arming, self._bridge, {"connections": self._connections}
        problem = bridge.gate.watch.problem(bridge.time_s) if bridge and arming.armed else ""
        self._topics.log_command_problem(problem)
        if bridge:
            report = bridge.board.report
            values |= {
                "frames_lost_from_board": bridge.board.frames_lost,
                "frames_corrupt_from_board": bridge.board.parser.errors,
                "gaps_to_board": report.link_gaps,
                "frames_corrupt_to_board": report.link_errors,
                "refused_commands": bridge.gate.refused + report.refused_commands,
                "bus_errors": report.bus_errors,
                "bus_round_trip_us": report.bus_us,
            }
        level = {"armed": DiagnosticStatus.OK, "fault": DiagnosticStatus.ERROR}.get(arming.mode, DiagnosticStatus.WARN)
        return messages.status("bridge", DiagnosticStatus.WARN if problem else level, problem or arming.summary, values)

    def _serve_port(self) -> None:
        give_up_at_s = time.monotonic() + self._given.wait_for_port_s
        while not (self._closing or Path(self._given.port).exists()) and time.monotonic() < give_up_at_s:
            time.sleep(0.05)
        try:
            while not self._closing:
                try:
                    self._serve_connection()
                except MochiError as error:
                    # At start a person is watching, and wants to be told. Later, the board may come back.
                    if not self._connections:
                        raise
                    with self._lock:
                        self._arming.set_fault(str(error))
                        self._topics.publish_mode()
                    time.sleep(RETRY_S)
        except BaseException as error:
            self._failure = error

    def _serve_connection(self) -> None:
        board = Board(SerialPort(self._given.port))
        try:
            bridge = Bridge(self._robot, board, self._arming)
            with self._lock:
                self._bridge = bridge
            self._connections += 1
            calibration = bridge.calibration and bridge.calibration.model_dump()
            kind = "emulated" if board.info.emulated else "robot"
            self._topics.publish_info(kind, board.id, calibration=calibration, connections=self._connections)
            while not self._closing:
                report = board.next_report()
                with self._lock:
                    self._on_report(bridge, report)
        finally:
            with self._lock:
                self._bridge = None
                self._arming.disarm()
            board.close()  # not under the lock: closing a port can wait

    def _on_report(self, bridge: Bridge, report: Report) -> None:
        host_time_s = self.get_clock().now().nanoseconds / 1e9
        state = bridge.on_report(report, host_time_s)
        if self._arm_when_ready and bridge.board.info.emulated and host_time_s:
            self._arm_when_ready = not self._arming.arm() and not self._arming.estopped
        self._topics.publish_mode()
        if state is None or not host_time_s:  # zero until the virtual board's /clock is heard
            return
        self._topics.publish_state(state)
        if abs(state.time_s - self._health_at_s) > HEALTH_PERIOD_S - self._robot.period_s / 2:
            self._health_at_s, readings, servos = state.time_s, bridge.readings, report.servos
            self._topics.publish_battery(state.time_s, readings.battery_fraction, readings.battery_v, np.nan)
            errors = [
                "silent" if servo["misses"] >= SILENT_MISSES else dynamixel.name_errors(servo["hardware_error"])
                for servo in servos
            ]
            current_a = state.joint_effort_nm[0] / self._robot.servo.motor.torque_constant_nm_a
            voltage_v = servos["voltage_dv"] / 10
            self._topics.publish_servos(state.time_s, current_a, voltage_v, servos["temperature_c"], errors)

    def _log_arming(self) -> None:
        summary = self._arming.summary
        if summary != self._logged_reason and self._connections and not self.stop_requested:
            self._logged_reason = summary
            self.get_logger().info(summary)

    def _on_arming_change(self) -> None:
        self._arm_when_ready = False
        if self._bridge:
            # Three times, so that one lost frame does not cost an estop a cycle.
            for _ in range(3):
                self._bridge.tell_board()

    def _on_command(self, message: JointState) -> None:
        with self._lock:
            if self._bridge:
                self._bridge.on_command(
                    messages.to_seconds(message.header.stamp), message.name, message.position, message.effort
                )


def main() -> int:
    return run_node("bridge", BridgeNode)


if __name__ == "__main__":
    sys.exit(main())
