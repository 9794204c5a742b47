"""Measures of a control loop's response. Arrays are (samples, episodes)."""

import numpy as np

from mochi_core.state import Floats, Mask


def settling_time_s(within: Mask, period_s: float) -> Floats:
    """From the first sample until `within` holds for good; NaN if it does not hold at the end."""
    held_for = np.logical_and.accumulate(within[::-1]).sum(axis=0)
    return np.where(held_for > 0, (len(within) - held_for) * period_s, np.nan)


def rms(values: Floats) -> Floats:
    return np.sqrt((values**2).mean(axis=0))
