"""The topics and services that make a node a body."""

import json
from collections.abc import Callable

from diagnostic_msgs.msg import DiagnosticStatus
from rclpy.duration import Duration
from rclpy.node import Node
from sensor_msgs.msg import BatteryState
from std_msgs.msg import String
from std_srvs.srv import SetBool

from mochi_core.description import Robot
from mochi_core.joints import JOINT_NAMES
from mochi_core.ros import messages, topics
from mochi_core.safety import Arming
from mochi_core.state import BodyState, Floats

INFO_FORMAT = 1
HEAT_WARNING_MARGIN_K = 10.0


class BodyTopics:
    def __init__(self, node: Node, robot: Robot, arming: Arming, on_arming_change: Callable[[], None]) -> None:
        self._robot, self._arming, self._on_arming_change = robot, arming, on_arming_change
        self._joints, self._imu = topics.JOINT_STATES.publisher(node), topics.IMU.publisher(node)
        self._battery, self._servos = topics.BATTERY.publisher(node), topics.SERVO_STATUS.publisher(node)
        self._mode, self._info = topics.BODY_STATE.publisher(node), topics.BODY_INFO.publisher(node)
        self._published_mode = ""
        node.create_service(SetBool, "arm", self._on_arm)
        node.create_service(SetBool, "estop", self._on_estop)

    def publish_info(self, kind: str, board_id: str, **more: object) -> None:
        info = {"format": INFO_FORMAT, "kind": kind, "board_id": board_id, "robot": self._robot.name}
        info |= {"model_hash": self._robot.model_hash, "calibration": None, **more}
        self._info.publish(String(data=json.dumps(info)))

    def publish_mode(self) -> None:
        """Only when it has changed."""
        if self._arming.mode != self._published_mode:
            self._published_mode = self._arming.mode.value
            self._mode.publish(String(data=self._published_mode))

    def wait_until_heard(self) -> None:
        self._mode.wait_for_all_acked(Duration(seconds=0.2))

    def publish_state(self, state: BodyState) -> None:
        joints, imu = messages.from_body_state(state, self._robot.imu)
        self._imu.publish(imu)
        self._joints.publish(joints)

    def publish_battery(self, time_s: float, fraction: float, voltage_v: float, power_w: float) -> None:
        unknown = float("nan")
        message = BatteryState(
            voltage=voltage_v,
            current=-power_w / voltage_v,
            percentage=fraction,
            temperature=unknown,
            charge=unknown,
            capacity=unknown,
            design_capacity=unknown,
            present=True,
            power_supply_status=BatteryState.POWER_SUPPLY_STATUS_DISCHARGING,
        )
        self._battery.publish(messages.stamped(message, messages.to_stamp(time_s)))

    def publish_servos(self, time_s: float, current_a: Floats, voltage_v: float, temperature_c: Floats) -> None:
        cutout_c, items = self._robot.servo.heat.cutout_c, []
        for name, amps, celsius in zip(JOINT_NAMES, current_a, temperature_c, strict=True):
            level, word = DiagnosticStatus.OK, "ok"
            if celsius >= cutout_c:
                level, word = DiagnosticStatus.ERROR, "overheated"
            elif celsius >= cutout_c - HEAT_WARNING_MARGIN_K:
                level, word = DiagnosticStatus.WARN, "hot"
            values = {
                "current_a": f"{amps:.3f}",
                "voltage_v": f"{voltage_v:.1f}",
                "temperature_c": f"{celsius:.1f}",
                "errors": word if level == DiagnosticStatus.ERROR else "",
            }
            items.append(messages.status(name, level, word, values))
        self._servos.publish(messages.statuses(items, messages.to_stamp(time_s)))

    def _on_arm(self, request: SetBool.Request, response: SetBool.Response) -> SetBool.Response:
        if request.data:
            return self._answer(response, self._arming.arm())
        self._arming.disarm()
        return self._answer(response, True)

    def _on_estop(self, request: SetBool.Request, response: SetBool.Response) -> SetBool.Response:
        self._arming.set_estop(request.data)
        return self._answer(response, True)

    def _answer(self, response: SetBool.Response, success: bool) -> SetBool.Response:
        self._on_arming_change()
        self.publish_mode()
        mode = self._arming.mode.value
        response.success = success
        response.message = mode if success else f"{mode}: {self._arming.reason or 'shutting down'}"
        return response
