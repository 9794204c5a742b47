"""95% intervals."""

from scipy import stats

from mochi_core.state import Floats

Interval = tuple[float, float] | tuple[None, None]


def rate_interval(outcomes: Floats) -> Interval:
    """Wilson's, which stays honest at rates of 0 and 1."""
    interval = stats.binomtest(int(outcomes.sum()), len(outcomes)).proportion_ci(method="wilson")
    return float(interval.low), float(interval.high)


def mean_interval(values: Floats) -> Interval:
    """Student's t. One value has none."""
    if len(values) < 2:
        return None, None
    half_width = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    return float(values.mean() - half_width), float(values.mean() + half_width)
