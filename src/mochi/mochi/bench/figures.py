"""A benchmark's repeated measurements, as a report's metric."""

from collections.abc import Sequence

import numpy as np

from mochi_records.measures import Better
from mochi_records.report import Metric

Figures = dict[str, Metric]


def figure(values: Sequence[float] | np.ndarray, unit: str, better: Better, threshold: float | None = None) -> Metric:
    return Metric.of(values, unit=unit, better=better, threshold=threshold, source="wall_clock")
