"""What is kept of episodes for measuring them."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from mochi_core.state import Floats, Mask


@dataclass(frozen=True)
class Trajectories:
    """Episodes of one length. Arrays are (cycles, episodes, ...), but for `command`, which is (episodes, 3)."""

    period_s: float
    skipped_s: float  # measures of the gait leave out this much of the start; falls count throughout
    weight_n: float
    standing_height_m: float
    command: Floats
    position_m: Floats
    yaw_rad: Floats
    tilt_rad: Floats
    fallen: Mask
    foot_height_m: Floats
    foot_contact: Mask
    odometry_position_m: Floats
    odometry_yaw_rad: Floats
    mean_square_current_a2: Floats  # these two are for each servo, over the cycle's physics steps
    saturated_share: Floats
    servo_power_w: Floats

    @property
    def duration_s(self) -> float:
        return (len(self.position_m) - 1) * self.period_s

    def measured_part(self) -> Self:
        first = round(self.skipped_s / self.period_s)
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        cut = {name: value[first:] for name, value in values.items() if np.ndim(value) and name != "command"}
        return replace(self, skipped_s=0.0, **cut)
