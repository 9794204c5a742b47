import numpy as np
import pytest
from numpy.testing import assert_allclose

from mochi_control.api import Pid, PidGains


def test_a_closed_loop_follows_the_exact_solution_on_uneven_timestamps():
    # x' = u under kp 3 and ki 2 has poles at -1 and -2.
    pid, x, time_s, rng = Pid(PidGains(kp=3, ki=2)), 0.0, 0.0, np.random.default_rng(0)
    while time_s < 3:
        dt_s = rng.uniform(0.0001, 0.002)
        x, time_s = x + pid.update(1, x, time_s) * dt_s, time_s + dt_s
        assert x == pytest.approx(1 + np.exp(-time_s) - 2 * np.exp(-2 * time_s), abs=0.003)


def test_the_derivative_uses_real_intervals_and_is_filtered():
    pid = Pid(PidGains(kp=0, kd=1, derivative_filter_s=0.1))
    for time_s in (0, 0.01, 0.07, 0.08, 0.2):
        assert pid.update(0, 2 * time_s, time_s) == pytest.approx(-2 * (1 - np.exp(-time_s / 0.1)))


def test_a_step_in_the_target_gives_no_kick():
    pid = Pid(PidGains(kp=0, kd=5))
    assert [pid.update(target, 3, time_s) for time_s, target in enumerate((0, 100))] == [0, 0]


def test_it_leaves_a_limit_as_soon_as_the_error_turns():
    pid = Pid(PidGains(kp=1, ki=10, limit=1))
    assert {float(pid.update(5, 0, step / 100)) for step in range(1000)} == {1}
    assert pid.update(-0.5, 0, 10) < 0


def test_a_repeated_or_older_sample_changes_nothing():
    pid = Pid(PidGains(kp=1, ki=1, kd=1))
    pid.update(1, 0, 0)
    output = pid.update(1, 0.5, 1)
    assert pid.update(1, 9, 1) == pid.update(1, 9, 0.5) == output


def test_one_loop_of_many_can_be_reset():
    pid = Pid(PidGains(kp=0, ki=1, kd=1), 2)
    pid.update(1, [0, 0], 0)
    pid.update(1, [0, 0], 1)
    pid.reset(np.array([True, False]))
    assert_allclose(pid.update(1, [0.5, 0], 2), [0, 2])
