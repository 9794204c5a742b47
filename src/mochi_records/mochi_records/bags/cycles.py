"""A bag as one row for each control cycle. What the bag does not hold is NaN."""

from dataclasses import dataclass

import numpy as np

from mochi_core import rotations
from mochi_core.description import Robot
from mochi_core.safety import RELAX_AFTER_S
from mochi_core.state import FALL_TILT_RAD, Floats, Mask
from mochi_records.bags import feet
from mochi_records.bags.decoding import CEILING, EFFORT, JOINTS, POSITION, TARGET, WXYZ, XYZ
from mochi_records.bags.drive import Drive, ServoReadings, fit_drive
from mochi_records.bags.servo_load import ServoLoad, servo_load
from mochi_records.bags.streams import Bag
from mochi_records.bags.timeline import BODY_TOPICS, SAME_S, Stream

UPRIGHT_TILT_RAD = 0.35
COMMAND_LASTS_S = 0.5
# Modes. Any other is on its feet, but not walking as told. With no controller/mode, the mode is empty.
ON_DUTY = ("", "rising", "standing", "walking")
DOWN = ("fallen", "getting_up")
MEANT_TO_BE_DOWN = ("sitting", "resting", "lifted")
TOPPLES_WITHIN_S = 2.0  # of losing torque on its feet


@dataclass(frozen=True)
class Pose:
    position_m: Floats
    orientation_wxyz: Floats
    yaw_rad: Floats


@dataclass(frozen=True)
class Cycles:
    robot: Robot
    time_s: Floats
    source: str  # of `pose`: ground_truth or odometry
    pose: Pose
    odometry: Pose
    sensed_wxyz: Floats  # the IMU's orientation, if the bag has it
    tilt_rad: Floats
    command: Floats
    mode: np.ndarray  # of str
    down: Mask
    falls: np.ndarray  # the cycles at which they begin
    foot_height_m: Floats
    foot_source: str
    servos: ServoReadings
    drive: Drive
    load: ServoLoad

    @property
    def foot_contact(self) -> Mask:
        return self.foot_height_m < feet.CONTACT_M


def cycles_of(bag: Bag, robot: Robot) -> Cycles:
    streams = bag.streams
    time_s = streams[next(topic for topic in BODY_TOPICS if topic in streams)].time_s
    truth, odometry, imu = (_pose(streams.get(topic), time_s) for topic in ("sim/ground_truth", "odom", "imu/data"))
    has_truth = "sim/ground_truth" in streams
    pose = truth if has_truth else odometry
    sensed_wxyz = (imu if "imu/data" in streams else pose).orientation_wxyz
    tilt_rad = rotations.tilt_rad(pose.orientation_wxyz if has_truth else sensed_wxyz)
    mode = _modes(bag, time_s)
    down = _is_one_of(mode, DOWN) | (tilt_rad > FALL_TILT_RAD)

    servos, upright = _servo_readings(bag, robot, time_s), tilt_rad < UPRIGHT_TILT_RAD
    upright &= _is_one_of(mode, ON_DUTY)
    foot_source = "ground_truth"
    foot_height_m = feet.heights_above_floor_m(
        robot.leg, servos.position_rad, truth.orientation_wxyz, truth.position_m[:, 2], robot.period_s
    )
    # The virtual board's truth is not read together with its joints.
    if bag.info("body/info").get("kind") == "emulated" or not feet.is_level_floor(foot_height_m, upright):
        foot_source = "sensors"
        foot_height_m = feet.heights_above_lower_foot_m(robot.leg, servos.position_rad, sensed_wxyz, upright)
    drive = fit_drive(robot, servos)
    return Cycles(
        robot=robot,
        time_s=time_s,
        source="ground_truth" if has_truth else "odometry",
        pose=pose,
        odometry=odometry,
        sensed_wxyz=sensed_wxyz,
        tilt_rad=tilt_rad,
        command=_commands(bag, time_s),
        mode=mode,
        down=down,
        falls=_falls(time_s, mode, down, tilt_rad),
        foot_height_m=foot_height_m,
        foot_source=foot_source,
        servos=servos,
        drive=drive,
        load=servo_load(robot, time_s, servos, drive),
    )


def on_duty(cycles: Cycles) -> Mask:
    return _is_one_of(cycles.mode, ON_DUTY) & ~cycles.down


def at_rest(cycles: Cycles) -> Mask:
    return _is_one_of(cycles.mode, (*MEANT_TO_BE_DOWN, "limp"))


def _is_one_of(mode: np.ndarray, names: tuple[str, ...]) -> Mask:
    return np.any([mode == name for name in names], axis=0)


def _pose(stream: Stream | None, time_s: Floats) -> Pose:
    rows = np.full((len(time_s), 7), np.nan)
    if stream is not None:
        values = stream.values.copy()
        # q and -q are one orientation, and halfway between them is none.
        flips = (values[1:, WXYZ] * values[:-1, WXYZ]).sum(axis=1) < 0
        values[1:, WXYZ] *= np.where(np.cumsum(flips) % 2, -1, 1)[:, None]
        rows = stream.between(time_s, values)
    wxyz = rows[:, WXYZ] / np.linalg.norm(rows[:, WXYZ], axis=1, keepdims=True)
    return Pose(rows[:, XYZ], wxyz, rotations.yaw_rad(wxyz))


def _modes(bag: Bag, time_s: Floats) -> np.ndarray:
    said = bag.said_on("controller/mode")
    names = np.array(["", *(remark.text for remark in said)], object)
    return names[np.searchsorted([remark.time_s for remark in said], time_s + SAME_S)]


def _commands(bag: Bag, time_s: Floats) -> Floats:
    if "controller/cmd_vel" in bag.streams:
        return bag.streams["controller/cmd_vel"].held(time_s, COMMAND_LASTS_S)
    if "cmd_vel" in bag.streams:
        return np.nan_to_num(bag.streams["cmd_vel"].held(time_s, COMMAND_LASTS_S))  # silence means stand still
    return np.full((len(time_s), 3), np.nan)


def _servo_readings(bag: Bag, robot: Robot, time_s: Floats) -> ServoReadings:
    nothing = np.broadcast_to(np.nan, (len(time_s), 3 * JOINTS))
    states = bag.streams["joint_states"].values if "joint_states" in bag.streams else nothing
    given = bag.streams["joint_commands"].held(time_s, RELAX_AFTER_S) if "joint_commands" in bag.streams else nothing
    position_rad = states[:, POSITION]
    velocity_rad_s = np.gradient(position_rad, time_s, axis=0) if len(time_s) > 1 else nothing[:, POSITION]
    ceiling_nm = np.fmin(given[:, CEILING], robot.servo.torque_limit_nm)
    target_rad = np.where(ceiling_nm > 0, given[:, TARGET].clip(*robot.joint_range_rad), np.nan)
    # A disarmed body ignores what it is sent.
    said = bag.said_on("body/state")
    armed = np.array([True, *(remark.text == "armed" for remark in said)])
    target_rad[~armed[np.searchsorted([remark.time_s for remark in said], time_s - SAME_S)]] = np.nan
    return ServoReadings(position_rad, velocity_rad_s, states[:, EFFORT], target_rad, ceiling_nm)


def _falls(time_s: Floats, mode: np.ndarray, down: Mask, tilt_rad: Floats) -> np.ndarray:
    """Going down from its feet. Sitting is no fall, nor starting on the floor, nor a get-up that rolls over."""
    on_feet = ~down & ~_is_one_of(mode, (*MEANT_TO_BE_DOWN, "limp")) & ~(tilt_rad > UPRIGHT_TILT_RAD)
    falls: list[int] = []
    last_up = np.maximum.accumulate(np.where(on_feet, np.arange(len(down)), -1))
    for cycle in np.flatnonzero(down[1:] & ~down[:-1]) + 1:
        up = last_up[cycle]
        was_up = up >= 0 and (not falls or up > falls[-1])
        meant = was_up and _is_one_of(mode[up : cycle + 1], MEANT_TO_BE_DOWN).any()
        if was_up and not meant and (mode[cycle] != "limp" or time_s[cycle] - time_s[up] < TOPPLES_WITHIN_S):
            falls.append(int(cycle))
    return np.array(falls, int)
