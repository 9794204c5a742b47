"""Runs one trial: the node's own controller on a batch of randomised robots."""

from collections.abc import Callable

import numpy as np

from mochi_control.choices import ControllerChoice
from mochi_control.controller import Controller
from mochi_core import rotations
from mochi_core.state import GRAVITY_M_S2
from mochi_eval.suite import Trial
from mochi_records.trajectories import Trajectories
from mochi_sim.falls import lay_down
from mochi_sim.fine_servos import FineServos
from mochi_sim.model.builder import stand_height_m
from mochi_sim.servos import Servos
from mochi_sim.world import World

SERVO_MODELS = {"standard": Servos, "fine": FineServos}
# After `skip_s`. Longer than a stride, so that pushes land in every phase of the gait.
PUSH_WINDOW_S = 1.0


def run_trial(
    choice: ControllerChoice,
    trial: Trial,
    count: int,
    seed: list[int],
    *,
    servo_model: str = "standard",
    servo_start_c: float | None = None,
    on_cycle: Callable[[], None] = lambda: None,
) -> Trajectories:
    robot = choice.robot
    world = World(robot, count, seed=seed, scene=trial.scene, servos=SERVO_MODELS[servo_model])
    _place(world, trial)
    if servo_start_c is not None:
        world.power.temperature_c[:] = servo_start_c
    command = np.array(trial.commands)[np.arange(count) % len(trial.commands)]
    push_cycle = np.round((trial.skip_s + world.rng.uniform(0, PUSH_WINDOW_S, count)) / robot.period_s)
    push_rad = world.rng.uniform(0, 2 * np.pi, count)
    push_m_s = trial.push_m_s * np.column_stack([np.cos(push_rad), np.sin(push_rad), np.zeros(count)])

    controller = Controller(choice, count)
    joint_command = controller.step(world.state, world.health, command)
    samples = []
    for cycle in range(round(trial.duration_s / robot.period_s) + 1):
        world.push(push_m_s * (push_cycle == cycle)[:, None])
        joint_command = controller.step(world.step(joint_command), world.health, command)
        samples.append(_sample(world, controller))
        on_cycle()
    return Trajectories(
        period_s=robot.period_s,
        skipped_s=trial.skip_s,
        weight_n=robot.mass_kg * GRAVITY_M_S2,
        standing_height_m=stand_height_m(robot),
        command=command,
        **{name: np.stack([sample[name] for sample in samples]) for name in samples[0]},
    )


def _place(world: World, trial: Trial) -> None:
    count, rng = world.count, world.rng
    if trial.lying_on:
        lay_down(world, [trial.lying_on] * count, trial.robots)
        return
    yaw_rad = rng.uniform(-np.pi, np.pi, (count, 1)) * trial.random_heading
    world.reset(
        world.everyone,
        trial.robots.draw(world.robot, count, rng),
        position_m=rng.uniform(-0.2, 0.2, (count, 2)),
        orientation_wxyz=rotations.from_rotation_vector(yaw_rad * [0, 0, 1]),
    )


def _sample(world: World, controller: Controller) -> dict[str, np.ndarray]:
    truth, substeps = world.truth, world.substeps
    return {
        "position_m": truth.position_m,
        "yaw_rad": truth.yaw_rad,
        "tilt_rad": truth.tilt_rad,
        "fallen": truth.fallen,
        "foot_height_m": truth.foot_height_m,
        "foot_contact": truth.foot_contact,
        "odometry_position_m": controller.odometry.position_m,
        "odometry_yaw_rad": controller.odometry.yaw_rad,
        "mean_square_current_a2": (substeps.current_a**2).mean(axis=1, dtype=np.float32),
        "saturated_share": substeps.saturated.mean(axis=1, dtype=np.float32),
        "servo_power_w": world.power.servo_power_w,
    }
