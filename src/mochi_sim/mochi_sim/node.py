"""The sim node: a body made of MuJoCo."""

import math
import sys

import numpy as np
from diagnostic_msgs.msg import DiagnosticStatus
from sensor_msgs.msg import JointState
from std_srvs.srv import SetBool, Trigger

from mochi_core.description import load_robot
from mochi_core.ros import messages, topics
from mochi_core.ros.body_topics import HEALTH_PERIOD_S, BodyTopics
from mochi_core.ros.runtime import MochiNode, run_node
from mochi_sim.body import SimBody
from mochi_sim.parameters import SimParameters
from mochi_sim.ros.pacing import LockStep, Pacer
from mochi_sim.ros.scene_topics import SceneTopics

POLL_S = 0.02
MESSAGES_A_CYCLE = 3  # at most, on average: a command, our own /clock, and a face


class SimNode(MochiNode):
    """Publishes a state, serves messages until the next step is due, and steps the physics."""

    def __init__(self) -> None:
        super().__init__("sim")
        self._given = given = self.read_parameters(SimParameters, on_change=self._set_speed)
        robot = load_robot(given.robot)
        self._body = SimBody(robot, given.scene, given.seed)
        self._world = self._body.world
        self._world.power.battery_fraction[:] = given.battery_fraction
        self._pacer, self._lock_step = Pacer(robot.period_s, 1.0), LockStep(given.wait_for)
        self._set_speed(given)
        self._paused = False
        self._steps_allowed = self._resets = 0

        self._topics = BodyTopics(self, robot, self._body.arming, self._body.enforce_arming)
        lossless = "behaviour" in given.wait_for
        self._scene = SceneTopics(self, self._world, given, robot.period_s, lossless=lossless, publishes_ranges=True)
        if "behaviour" in given.wait_for:
            topics.BEHAVIOUR_CMD_VEL.subscribe(self, lambda message: self._heard("behaviour", message.header.stamp))
        topics.JOINT_COMMANDS.subscribe(self, self._on_command)
        self.create_service(SetBool, "sim/pause", self._on_pause)
        self.create_service(Trigger, "sim/step", self._on_step)
        self.create_service(Trigger, "sim/reset", self._on_reset)

    def run(self) -> None:
        end_s = (self._given.duration or math.inf) - self._world.robot.period_s / 2
        self._publish_info()
        self._scene.wait_for_recorder()
        while True:
            self._publish_cycle()
            if not self._serve_until_next_step() or self._world.time_s > end_s:
                break
            self._body.step()
        self._scene.status.finish(self._activity)

    def close(self) -> None:
        self._topics.close()
        self._scene.close()
        super().close()

    def diagnose(self) -> DiagnosticStatus:
        arming, gate = self._body.arming, self._body.gate
        problem = gate.watch.problem(self._world.time_s) if arming.armed else ""
        self._topics.log_command_problem(problem)
        problem = problem if arming.armed else arming.summary
        problem = problem or self._lock_step.problem or self._scene.camera.problem
        values = {
            "time_s": f"{self._world.time_s:.2f}",
            "sight": "the geometric stand-in" if self._scene.camera.simulates_detector else "camera",
            "refused_commands": gate.refused,
            "last_refusal": gate.last_refusal,
        }
        level = DiagnosticStatus.WARN if problem else DiagnosticStatus.OK
        return messages.status("sim", level, problem or ("paused" if self._paused else "running"), values)

    @property
    def _activity(self) -> str:
        arming = self._body.arming
        mode = (self._topics.controller_mode or "no controller") if arming.armed else arming.mode.value
        return self._lock_step.problem or ("paused" if self._paused else mode)

    def _set_speed(self, given: SimParameters) -> None:
        self._pacer.real_time_factor = math.inf if given.real_time_factor == "max" else given.real_time_factor

    def _serve_until_next_step(self) -> bool:
        """Handle messages until the next step is due and may be taken. Returns False when it is time to stop."""
        self._pacer.start_period()
        while True:
            held = self._lock_step.awaited or (self._paused and not self._steps_allowed)
            self.spin_once(POLL_S if held else min(self._pacer.wall_time_left_s, POLL_S))
            self._scene.show(self._activity)
            if self._should_stop():
                return False
            if self._lock_step.awaited:
                if self._lock_step.should_resend():
                    self._scene.resend()
                    self._topics.publish_state(self._world.state)
            elif self._paused:
                if self._steps_allowed:
                    self._steps_allowed -= 1
                    return True
            elif not self._pacer.wall_time_left_s:
                # A spin serves one message. Running late and waiting for nobody, commands would queue up.
                for _ in range(0 if self._given.wait_for else MESSAGES_A_CYCLE):
                    self.spin_once(0)
                return True

    def _should_stop(self) -> bool:
        """After a signal the body keeps serving until the controller has sat down, for a few seconds at most."""
        if self._scene.window_closed:
            return True
        if not self.stop_requested:
            return False
        self._paused = False
        self._lock_step.awaited.discard("behaviour")
        self._pacer.real_time_factor = max(self._pacer.real_time_factor, 1.0)
        return self._topics.may_stop()

    def _publish_cycle(self) -> None:
        world = self._world
        self._lock_step.start_cycle(world.cycle)
        self._topics.publish_mode()
        self._scene.publish_ranges()
        self._topics.publish_state(world.state)
        self._scene.publish()
        if world.cycle % round(HEALTH_PERIOD_S / world.robot.period_s) == 0:
            power, servo = world.power, world.robot.servo
            readings = power.battery_fraction, power.battery_voltage_v, power.battery_power_w
            self._topics.publish_battery(world.time_s, *(float(values[0]) for values in readings))
            current_a = world.state.joint_effort_nm[0] / servo.motor.torque_constant_nm_a
            temperature_c = power.temperature_c[0]
            errors = ["overheating" * bool(celsius >= servo.heat.cutout_c) for celsius in temperature_c]
            self._topics.publish_servos(
                world.time_s, current_a, np.full_like(current_a, servo.supply_v), temperature_c, errors
            )

    def _publish_info(self) -> None:
        self._topics.publish_info("sim", "sim", scene=self._given.scene, seed=self._given.seed, resets=self._resets)

    def _heard(self, node: str, stamp: object) -> None:
        self._lock_step.heard(node, is_current=stamp == messages.to_stamp(self._world.time_s))

    def _on_command(self, message: JointState) -> None:
        self._heard("controller", message.header.stamp)
        # In lock-step the sim waits for the answer, so it is never late.
        late_s = 0.0 if self._given.wait_for else self._pacer.into_period_s
        self._body.receive(
            messages.to_seconds(message.header.stamp), message.name, message.position, message.effort, late_s
        )

    def _on_pause(self, request: SetBool.Request, _: object) -> SetBool.Response:
        self._paused, self._steps_allowed = request.data and not self.stop_requested, 0
        return SetBool.Response(success=True, message="paused" if self._paused else "running")

    def _on_step(self, *_: object) -> Trigger.Response:
        self._steps_allowed += self._paused
        message = "one control period" if self._paused else "call sim/pause first"
        return Trigger.Response(success=self._paused, message=message)

    def _on_reset(self, *_: object) -> Trigger.Response:
        self._body.reset()
        self._resets += 1
        if self._scene.residents:
            self._scene.residents.reset()
        self._publish_info()
        return Trigger.Response(success=True, message="standing at the origin")


def main() -> int:
    return run_node("sim", SimNode)


if __name__ == "__main__":
    sys.exit(main())
