"""The trunk with what it carries, its face, and the sprout."""

import mujoco
import numpy as np

from mochi_core.description import Robot, Shell
from mochi_core.joints import SIDES
from mochi_core.kinematics import SIDE_SIGN
from mochi_sim.model import shapes
from mochi_sim.model.leg import hip_headroom_m
from mochi_sim.model.shapes import BOX, CAPSULE, ELLIPSOID, SPHERE, X, Y, Z, add_collider, add_servo_case, add_shape

EYE_RADIUS_M = 0.0162  # the lit circle of a GC9A01 panel


def add_trunk(spec: mujoco.MjSpec, robot: Robot) -> mujoco.MjsBody:
    shell, servo = robot.shell, robot.servo
    trunk = spec.worldbody.add_body(name="base_link")
    trunk.add_freejoint(name="base", align=False)

    skin = add_shape(trunk, SPHERE, [shell.radius_m], pos=shell.centre_m, mass=shell.mass_kg, rgba=shapes.CREAM)
    skin.typeinertia = mujoco.mjtGeomInertia.mjINERTIA_SHELL
    add_collider(trunk, "shell", SPHERE, [shell.radius_m], pos=shell.centre_m, is_a=shapes.SHELL, touches=shapes.GROUND)
    for name, part in robot.parts.items():
        half_m = np.array(part.size_m) / 2
        add_shape(
            trunk, BOX, half_m, name=f"{name}_part", pos=part.centre_m, mass=part.mass_kg, group=shapes.HIDDEN_GROUP
        )
    for side, sign in zip(SIDES, SIDE_SIGN, strict=True):
        above_hip_m = [0, sign * robot.leg.hip_spacing_m / 2, hip_headroom_m(robot) + servo.case_m[2] / 2]
        add_servo_case(trunk, servo, f"{side}_hip_yaw", on_shaft_m=above_hip_m, shaft=Z, tail=X)
    add_servo_case(trunk, servo, "sprout", on_shaft_m=list(sprout_pivot_m(robot)), shaft=Y, tail=-X)

    _add_face(trunk, shell)
    trunk.add_site(name="imu_link", pos=robot.imu.position_m, group=shapes.HIDDEN_GROUP)
    camera = robot.camera
    trunk.add_site(
        name="camera_link", pos=camera.position_m, euler=[0, -camera.pitch_up_rad, 0], group=shapes.HIDDEN_GROUP
    )
    trunk.add_camera(
        name="camera",
        pos=camera.position_m,
        xyaxes=[0, -1, 0, -np.sin(camera.pitch_up_rad), 0, np.cos(camera.pitch_up_rad)],
        fovy=np.degrees(camera.vertical_fov_rad),
        resolution=camera.resolution_px,
    )
    return trunk


def _add_face(trunk: mujoco.MjsBody, shell: Shell) -> None:
    def add_patch(left_rad: float, up_rad: float, size_m: list[float], rgba: tuple, proud_m: float = 0.0) -> None:
        outward = np.array([np.cos(up_rad) * np.cos(left_rad), np.cos(up_rad) * np.sin(left_rad), np.sin(up_rad)])
        # Sunk until its rim meets the curved shell.
        distance_m = np.sqrt(max(shell.radius_m**2 - max(size_m) ** 2, 0)) + proud_m
        position_m = np.array(shell.centre_m) + outward * distance_m
        axes = [*outward, -np.sin(left_rad), np.cos(left_rad), 0]
        add_shape(trunk, ELLIPSOID, size_m, pos=position_m, xyaxes=axes, rgba=rgba)

    for sign in SIDE_SIGN:
        add_patch(sign * 0.38, 0.17, [0.004, EYE_RADIUS_M, EYE_RADIUS_M], shapes.SCREEN)
        add_patch(sign * 0.38 + 0.06, 0.25, [0.001, 0.0048, 0.0048], shapes.WHITE, proud_m=0.0021)
        add_patch(sign * 0.38 - 0.07, 0.10, [0.001, 0.0022, 0.0022], shapes.WHITE, proud_m=0.0019)
        add_patch(sign * 0.68, -0.10, [0.002, 0.011, 0.007], shapes.BLUSH)
    for left_rad in np.linspace(-0.09, 0.09, 9):
        add_patch(left_rad, -0.12 + 6 * left_rad**2, [0.0008, 0.0015, 0.0015], shapes.SCREEN)


def sprout_pivot_m(robot: Robot) -> np.ndarray:
    """Just under the crown, deep enough for the servo to clear the shell."""
    return np.array(robot.shell.centre_m) + (robot.shell.radius_m - robot.servo.case_m[0]) * Z


def build_sprout(robot: Robot) -> mujoco.MjSpec:
    """A stem and two leaves. They are soft, so they have mass but no contacts."""
    spec = shapes.new_spec()
    sprout = spec.worldbody.add_body(name="sprout_link")
    sprout.add_joint(name="sprout", axis=Y)
    height_m, third_kg = robot.sprout.height_m, robot.sprout.mass_kg / 3
    fork_m = robot.servo.case_m[0] + height_m * 0.5
    add_shape(sprout, CAPSULE, [0.0025], fromto=[0, 0, 0, 0, 0, fork_m], mass=third_kg, rgba=shapes.STEM)
    for sign, scale, rise_rad in ((1, 1.0, 0.6), (-1, 0.8, 0.45)):
        half_m = np.array([0.08, 0.6, 0.3]) * height_m * scale
        along = np.array([0, sign * np.cos(rise_rad), np.sin(rise_rad)])
        axes = [1, 0, 0.5, *along]
        add_shape(
            sprout, ELLIPSOID, half_m, pos=fork_m * Z + along * half_m[1], xyaxes=axes, mass=third_kg, rgba=shapes.LEAF
        )
    return spec
