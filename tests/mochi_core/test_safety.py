import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mochi_core.joints import JOINT_NAMES
from mochi_core.safety import Arming, CommandGate

ZEROS = [0.0] * 11
EVENTS = {
    "disarm": Arming.disarm,
    "estop": lambda arming: arming.set_estop(True),
    "release": lambda arming: arming.set_estop(False),
    "fault": lambda arming: arming.set_fault("hot"),
    "clear": lambda arming: arming.set_fault(""),
    "shutdown": Arming.begin_shutdown,
    "arm": Arming.arm,
}


@given(st.lists(st.sampled_from(sorted(EVENTS))))
def test_only_arming_turns_torque_on_and_never_after_shutdown(events):
    arming = Arming()
    for index, event in enumerate(events):
        was_armed = arming.armed
        EVENTS[event](arming)
        assert arming.armed == (arming.mode == "armed")
        if arming.armed and not was_armed:
            assert event == "arm" and "shutdown" not in events[:index]


@pytest.mark.parametrize(("trip", "clear", "mode"), [("estop", "release", "estopped"), ("fault", "clear", "fault")])
def test_a_stop_latches_and_ends_disarmed(trip, clear, mode):
    arming = Arming()
    assert arming.mode == "disarmed" and arming.arm()
    EVENTS[trip](arming)
    assert not arming.arm() and arming.mode == mode
    EVENTS[clear](arming)
    assert arming.mode == "disarmed"


@given(st.lists(st.floats(), min_size=11, max_size=11), st.lists(st.floats(), min_size=11, max_size=11))
def test_whatever_is_admitted_is_finite_and_within_limits(robot, position, effort):
    command = CommandGate(robot).admit(1.0, 1.0, JOINT_NAMES, position, effort)
    assert (command is not None) == all(map(math.isfinite, position + effort))
    if command:
        low, high = robot.joint_range_rad
        assert ((low <= command.position_rad) & (command.position_rad <= high)).all()
        assert ((command.torque_limit_nm >= 0) & (command.torque_limit_nm <= robot.servo.torque_limit_nm)).all()


@pytest.mark.parametrize(
    ("stamp_s", "names", "position", "cause"),
    [
        (0.8, JOINT_NAMES, ZEROS, "stale"),
        (1.2, JOINT_NAMES, ZEROS, "stale"),
        (1.0, JOINT_NAMES[:-1], ZEROS[:-1], "each joint"),
        (1.0, JOINT_NAMES, ZEROS[:-1], "as long as"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(robot, stamp_s, names, position, cause):
    gate = CommandGate(robot)
    assert gate.admit(stamp_s, 1.0, names, position, []) is None
    assert cause in gate.last_refusal


def test_joints_go_by_name_and_no_positions_means_torque_off(robot):
    gate, angles_rad = CommandGate(robot), np.linspace(0, 0.3, 11)
    assert (gate.admit(1.0, 1.0, JOINT_NAMES[::-1], angles_rad[::-1], []).position_rad == angles_rad).all()
    assert not gate.admit(1.02, 1.02, [], [], []).torque_limit_nm.any()


def test_an_overtaken_or_repeated_command_is_not_used_and_does_not_feed_the_watchdog(robot):
    gate = CommandGate(robot)
    assert gate.admit(1.0, 1.0, JOINT_NAMES, ZEROS, [])
    assert gate.admit(0.98, 1.0, JOINT_NAMES, ZEROS, []) is None
    assert gate.admit(1.0, 2.4, JOINT_NAMES, ZEROS, []) is None
    assert not gate.has_gone_silent(2.4) and gate.has_gone_silent(2.6)
