"""What passes between a body and a controller. Every array's first axis counts robots."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]

Velocity = tuple[float, float, float]  # of one robot: vx, vy and wz, as on `cmd_vel`

STILL: Velocity = (0.0, 0.0, 0.0)
GRAVITY_M_S2 = 9.81
FALL_TILT_RAD = np.radians(60)  # by which a fall is measured


@dataclass(frozen=True)
class BodyState:
    """One cycle's readings: `joint_states` and `imu/data`. Joints are in JOINT_NAMES order."""

    time_s: float
    joint_position_rad: Floats
    joint_velocity_rad_s: Floats
    joint_effort_nm: Floats
    orientation_wxyz: Floats
    gyro_rad_s: Floats
    accel_m_s2: Floats


@dataclass(frozen=True)
class BodyHealth:
    """The slow readings: `body/state`, `battery_state` and `servos/status`."""

    armed: Mask
    battery_fraction: Floats
    servo_temperature_c: Floats


@dataclass(frozen=True)
class JointCommand:
    """Targets and torque ceilings for every joint. A ceiling of zero is torque off."""

    position_rad: Floats
    torque_limit_nm: Floats


@dataclass(frozen=True)
class ServoSweep:
    """One joint shaken on a held robot. The first axis is time here; each row's goals act until the next row."""

    joint: str
    time_s: Floats
    goal_rad: Floats
    position_rad: Floats
    current_a: Floats
