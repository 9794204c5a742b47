from dataclasses import astuple

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from rclpy.serialization import deserialize_message, serialize_message

from mochi_core.ros import messages, range_messages
from mochi_sim.world import World


@pytest.fixture
def state(robot):
    return World(robot).step()


def test_a_state_survives_the_wire_exactly_in_any_joint_order(robot, state):
    joints, imu = messages.from_body_state(state, robot.imu)
    for field in ("name", "position", "velocity", "effort"):
        setattr(joints, field, getattr(joints, field)[::-1])
    received = (deserialize_message(serialize_message(message), type(message)) for message in (joints, imu))
    for sent, back in zip(astuple(state), astuple(messages.to_body_state(*received)), strict=True):
        assert_array_equal(back, sent)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda joints, imu: joints.name.pop(), "lacks sprout"),
        (lambda joints, imu: joints.velocity.pop(), "a velocity"),
        (lambda joints, imu: setattr(imu.angular_velocity, "x", float("nan")), "not finite"),
        (lambda joints, imu: setattr(imu.orientation, "w", 0.0), "unit quaternion"),
    ],
)
def test_unusable_readings_are_refused(robot, state, damage, cause):
    pair = messages.from_body_state(state, robot.imu)
    damage(*pair)
    with pytest.raises(ValueError, match=cause):
        messages.to_body_state(*pair)


def test_depth_points_in_another_frame_are_refused_by_name():
    with pytest.raises(ValueError, match="its frame is 'base_link', not depth_link"):
        range_messages.to_depth_frame(range_messages.from_points(np.ones((8, 8, 3)), 1.0, "base_link"))
