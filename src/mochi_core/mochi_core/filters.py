"""The filters that every body and controller shares, so that training and the robot filter alike."""

import numpy as np

from mochi_core import rotations
from mochi_core.state import GRAVITY_M_S2, Floats, Mask


def clip(values: Floats, low: Floats | float, high: Floats | float) -> Floats:
    """As NumPy's, at a third of its cost on one robot's arrays."""
    return np.minimum(np.maximum(values, low), high)


def low_pass(previous: Floats, value: Floats, dt_s: float, time_constant_s: float) -> Floats:
    """One exact step of a first-order lag."""
    return previous + (value - previous) * -np.expm1(-dt_s / time_constant_s)


class ImuFilter:
    """Mahony's complementary filter, with the gyro's bias learned at rest.

    It is written here, and tested against `imufusion`, because training runs a thousand at once.
    """

    # Walking shakes the accelerometer by a good part of g, so it is only trusted over seconds.
    TILT_GAIN_PER_S = 0.5
    REST_TILT_GAIN_PER_S = 3.0
    REST_RATE_RAD_S = 0.05
    REST_AFTER_S = 0.5
    BIAS_TIME_CONSTANT_S = 4.0

    def __init__(self, count: int) -> None:
        self.orientation_wxyz: Floats = np.tile([1.0, 0.0, 0.0, 0.0], (count, 1))
        self.gyro_bias_rad_s: Floats = np.zeros((3, count)).T  # laid out as `rotations` gives its vectors
        self._still_for_s: Floats = np.zeros((count, 1))

    @property
    def by_robot(self) -> list[Floats]:
        return [self.orientation_wxyz, self.gyro_bias_rad_s, self._still_for_s]

    def reset(self, which: Mask, accel_m_s2: Floats) -> None:
        """Start the chosen filters from the tilt that their accelerometers read at rest."""
        self.orientation_wxyz = self.orientation_wxyz.copy()
        self.orientation_wxyz[which] = rotations.from_up(accel_m_s2[which])
        self.gyro_bias_rad_s[which] = 0
        self._still_for_s[which] = 0

    def update(self, gyro_rad_s: Floats, accel_m_s2: Floats, dt_s: float) -> Floats:
        """Advance by readings averaged over the last `dt_s`, and return the orientation."""
        still = (gyro_rad_s**2).sum(axis=1, keepdims=True) < self.REST_RATE_RAD_S**2
        self._still_for_s = (self._still_for_s + dt_s) * still
        at_rest = self._still_for_s > self.REST_AFTER_S
        learned_rad_s = low_pass(self.gyro_bias_rad_s, gyro_rad_s, dt_s, self.BIAS_TIME_CONSTANT_S)
        self.gyro_bias_rad_s = np.where(at_rest, learned_rad_s, self.gyro_bias_rad_s)

        # Not normalised: a gait's accelerations cancel over a stride only if they enter linearly.
        error = rotations.cross(accel_m_s2 / GRAVITY_M_S2, rotations.up_in_body(self.orientation_wxyz))
        gain_per_s = np.where(at_rest, self.REST_TILT_GAIN_PER_S, self.TILT_GAIN_PER_S)
        turn_rad = (gyro_rad_s - self.gyro_bias_rad_s + gain_per_s * error) * dt_s
        turned = rotations.multiply(self.orientation_wxyz, rotations.from_rotation_vector(turn_rad))
        self.orientation_wxyz = turned / np.sqrt((turned**2).sum(axis=1, keepdims=True))
        return self.orientation_wxyz
