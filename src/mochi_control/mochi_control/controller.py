"""The control loop. The node runs it for one robot, and the suites for hundreds."""

from mochi_control.choices import ControllerChoice
from mochi_control.modes import Mode
from mochi_control.odometry import Odometry
from mochi_control.performer import Performer
from mochi_control.steering import Steering
from mochi_control.supervisor import Supervisor
from mochi_core.state import BodyHealth, BodyState, Floats, JointCommand, Mask


class Controller:
    def __init__(self, choice: ControllerChoice, count: int = 1) -> None:
        self._robot = choice.robot
        self.walker = choice.new_walker(count)
        self.odometry = Odometry(choice.robot, count)
        self.steering = Steering(choice.settings.steering, count, getattr(self.walker, "limits", None))
        self.performer = Performer(choice.robot, count, choice.tricks)
        self.supervisor = Supervisor(
            choice.robot, count, self.walker, choice.get_up, choice.settings.supervisor, self.performer
        )
        self._last_time_s: float | None = None

    def step(
        self, state: BodyState, health: BodyHealth, wanted_velocity: Floats, sprout_rad: Floats | None = None
    ) -> JointCommand:
        """One cycle: from the body's readings and a wanted (vx, vy, wz) to joint commands.

        `sprout_rad` is a wish for each robot, NaN for none. A robot that is performing ignores both wishes.
        """
        command = self.answer(state, health, wanted_velocity, sprout_rad)
        self.supervisor.take_stock(state, health)
        return command

    def answer(
        self, state: BodyState, health: BodyHealth, wanted_velocity: Floats, sprout_rad: Floats | None = None
    ) -> JointCommand:
        """The part of `step` that the servos wait for. The node sends its command before it takes stock."""
        supervisor, period_s = self.supervisor, self._robot.period_s
        elapsed_s = period_s if self._last_time_s is None else max(state.time_s - self._last_time_s, period_s)
        self._last_time_s = state.time_s
        if elapsed_s > 2.5 * period_s:
            supervisor.coast()

        on_feet = supervisor.is_in(Mode.RISING, Mode.STANDING, Mode.WALKING, Mode.PERFORMING)
        self.odometry.update(state, on_feet, elapsed_s)
        if self.performer.busy:
            wanted_velocity = self.performer.velocity(wanted_velocity)
        may_walk = supervisor.balancing & ~supervisor.rest_reasons.any
        command = self.steering.step(wanted_velocity, may_walk, self.odometry, period_s)
        return supervisor.step(state, health, command, sprout_rad)

    def perform(self, name: str, which: Mask) -> Mask:
        """Start a trick, and return who took it up: those standing or walking, with no reason to rest."""
        supervisor = self.supervisor
        willing = which & supervisor.balancing & ~supervisor.rest_reasons.any & ~self.performer.active
        self.performer.start(name, willing)
        return willing

    def stop_performing(self, which: Mask) -> None:
        self.performer.stop(which)
