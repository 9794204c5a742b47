"""What the lidar and the depth sensor have in common, for their nodes and the builder's check."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import numpy as np

from mochi_core.state import Floats

Reading = TypeVar("Reading")
Clock = Callable[[], float]
SILENT_AFTER_S = 0.5
FROZEN_AFTER_REPEATS, RANGES_THAT_MUST_VARY = 3, 8
COVERED_M = 0.03  # against the floor or a hand, every range can be the sensor's least


class Sensor(Generic[Reading]):
    """An open connection to a sensor. Opening or reading raises MochiError if it has to be opened anew."""

    problem: str = ""  # why there are no readings
    warning: str = ""  # what is wrong with those that there are

    @property
    def values(self) -> dict[str, object]:
        """For the diagnostics."""
        raise NotImplementedError

    def read(self) -> Sequence[Reading]:
        """Those that are complete by now. It does not wait for one."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError


class FreezeWatch:
    """A working sensor's noise changes some range every time. One that sees next to nothing may repeat itself."""

    def __init__(self) -> None:
        self._last_m: Floats = np.empty(0)
        self._repeats = 0

    @property
    def frozen(self) -> bool:
        return self._repeats >= FROZEN_AFTER_REPEATS

    def is_new(self, ranges_m: Floats) -> bool:
        same = np.array_equal(ranges_m, self._last_m, equal_nan=True)
        varying = np.isfinite(ranges_m) & (ranges_m > COVERED_M)
        self._repeats = self._repeats + 1 if same and varying.sum() >= RANGES_THAT_MUST_VARY else 0
        self._last_m = ranges_m
        return not self._repeats
