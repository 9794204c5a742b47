"""The topics and services that make a node a body."""

import json
import math
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from diagnostic_msgs.msg import DiagnosticStatus
from rclpy.duration import Duration
from sensor_msgs.msg import BatteryState
from std_msgs.msg import String
from std_srvs.srv import SetBool

from mochi_core.description import Robot
from mochi_core.joints import JOINT_NAMES
from mochi_core.ros import messages, topics
from mochi_core.ros.runtime import MochiNode
from mochi_core.ros.timed_service import create_timed_service
from mochi_core.safety import REQUEST_STALE_AFTER_S, SIT_DOWN_GRACE_S, Arming
from mochi_core.state import BodyState, Floats

INFO_FORMAT = 1
HEALTH_PERIOD_S = 0.2
HEAT_WARNING_MARGIN_K = 10.0
LEAVES_SQUAT_WITHIN_S = 0.3  # a controller that rests in a squat lies back before it stops


class BodyTopics:
    def __init__(
        self,
        node: MochiNode,
        robot: Robot,
        arming: Arming,
        on_arming_change: Callable[[], None],
        lock: AbstractContextManager | None = None,
    ) -> None:
        """The services hold `lock`, for a body that also touches `arming` from another thread."""
        self._robot, self._arming, self._on_arming_change = robot, arming, on_arming_change
        self._lock, self._warn = lock or nullcontext(), node.warn
        self._logger, self._commands_were_bad = node.get_logger(), False
        self.controller_mode = ""
        self._stop_at_s = math.inf
        self._joints, self._imu = topics.JOINT_STATES.publisher(node), topics.IMU.publisher(node)
        self._battery, self._servos = topics.BATTERY.publisher(node), topics.SERVO_STATUS.publisher(node)
        self._mode, self._info = topics.BODY_STATE.publisher(node), topics.BODY_INFO.publisher(node)
        self._published_mode = ""
        topics.CONTROLLER_MODE.subscribe(node, self._on_controller_mode)
        create_timed_service(node, SetBool, "arm", self._on_arm)
        create_timed_service(node, SetBool, "estop", self._on_estop)

    def publish_info(self, kind: str, board_id: str, **more: object) -> None:
        info = {"format": INFO_FORMAT, "kind": kind, "board_id": board_id, "robot": self._robot.name}
        info |= {"model_hash": self._robot.model_hash, "calibration": None, **more}
        self._info.publish(String(data=json.dumps(info)))

    def publish_mode(self) -> None:
        """Only when it has changed."""
        if self._arming.mode != self._published_mode:
            self._published_mode = self._arming.mode.value
            self._mode.publish(String(data=self._published_mode))

    def log_command_problem(self, problem: str) -> None:
        """Once as it begins, since its figures change. It can fell Mochi, and few watch the diagnostics."""
        if problem and not self._commands_were_bad:
            self._logger.warning(problem)
        self._commands_were_bad = bool(problem)

    def may_stop(self) -> bool:
        """Call after a signal. The body keeps serving until the controller has sat down, a few seconds at most."""
        self._arming.begin_shutdown()
        self._stop_at_s = min(self._stop_at_s, time.monotonic() + SIT_DOWN_GRACE_S)
        waited_s = time.monotonic() - (self._stop_at_s - SIT_DOWN_GRACE_S)
        patience_s = {"": 0.0, "limp": 0.0, "resting": LEAVES_SQUAT_WITHIN_S}.get(
            self.controller_mode, SIT_DOWN_GRACE_S
        )
        return waited_s >= patience_s - 1e-9

    def close(self) -> None:
        self._arming.disarm()
        self.publish_mode()
        self._mode.wait_for_all_acked(Duration(seconds=0.2))

    def publish_state(self, state: BodyState) -> None:
        joints, imu = messages.from_body_state(state, self._robot.imu)
        self._imu.publish(imu)
        self._joints.publish(joints)

    def publish_battery(self, time_s: float, fraction: float, voltage_v: float, power_w: float) -> None:
        unknown, battery = float("nan"), self._robot.battery
        design_capacity_ah = battery.capacity_wh / ((battery.full_v + battery.empty_v) / 2)
        message = BatteryState(
            voltage=voltage_v,
            current=-power_w / voltage_v,
            percentage=fraction,
            temperature=unknown,
            charge=fraction * design_capacity_ah,
            capacity=unknown,
            design_capacity=design_capacity_ah,
            present=True,
            power_supply_status=BatteryState.POWER_SUPPLY_STATUS_DISCHARGING,
            power_supply_technology=BatteryState.POWER_SUPPLY_TECHNOLOGY_LION,
        )
        self._battery.publish(messages.stamped(message, messages.to_stamp(time_s)))

    def publish_servos(
        self, time_s: float, current_a: Floats, voltage_v: Floats, temperature_c: Floats, errors: Sequence[str]
    ) -> None:
        hot_c, items = self._robot.servo.heat.cutout_c - HEAT_WARNING_MARGIN_K, []
        for name, amps, volts, celsius, error in zip(
            JOINT_NAMES, current_a, voltage_v, temperature_c, errors, strict=True
        ):
            level, word = (DiagnosticStatus.WARN, "hot") if celsius >= hot_c else (DiagnosticStatus.OK, "ok")
            values = {
                "current_a": f"{amps:.3f}",
                "voltage_v": f"{volts:.1f}",
                "temperature_c": f"{celsius:.1f}",
                "errors": error,
            }
            items.append(messages.status(name, DiagnosticStatus.ERROR if error else level, error or word, values))
        self._servos.publish(messages.statuses(items, messages.to_stamp(time_s)))

    def _on_controller_mode(self, message: String) -> None:
        self.controller_mode = message.data

    def _on_arm(self, request: SetBool.Request, age_s: float) -> SetBool.Response:
        waiting_since_s = time.monotonic() - age_s
        with self._lock:
            if not request.data:
                self._arming.disarm()
                return self._answer(True)
            return self._refuse_if_stale("arm", waiting_since_s) or self._answer(self._arming.arm())

    def _on_estop(self, request: SetBool.Request, age_s: float) -> SetBool.Response:
        """A stop counts however old it is."""
        waiting_since_s = time.monotonic() - age_s
        with self._lock:
            if not request.data and (refusal := self._refuse_if_stale("release estop", waiting_since_s)):
                return refusal
            self._arming.set_estop(request.data)
            return self._answer(True)

    def _refuse_if_stale(self, wish: str, waiting_since_s: float) -> SetBool.Response | None:
        age_s = time.monotonic() - waiting_since_s
        if age_s <= REQUEST_STALE_AFTER_S:
            return None
        why = f"the request to {wish} was {age_s:.1f} s old; ask again, and from another machine check its clock"
        self._warn(why)
        return SetBool.Response(success=False, message=why)

    def _answer(self, success: bool) -> SetBool.Response:
        self._on_arming_change()
        self.publish_mode()
        mode = self._arming.mode.value
        message = mode if success else f"{mode}: {self._arming.reason or 'shutting down'}"
        return SetBool.Response(success=success, message=message)
