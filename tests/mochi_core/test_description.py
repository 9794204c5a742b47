import pytest

from mochi_core.joints import JOINT_NAMES


def test_the_servo_matches_its_published_figures(robot):
    servo = robot.servo
    assert servo.torque_limit_nm == pytest.approx(0.48, abs=0.002)
    assert servo.model_copy(update={"p_gain": 400}).stiffness_nm_rad == pytest.approx(0.554, abs=0.001)
    assert servo.motor.damping_nm_s == pytest.approx(0.041, abs=0.0005)


def test_the_right_leg_mirrors_the_left(robot):
    ranges = dict(zip(JOINT_NAMES, robot.joint_range_rad.T.tolist(), strict=True))
    assert ranges["right_hip_roll"] == [-limit for limit in reversed(ranges["left_hip_roll"])]
    assert ranges["right_hip_pitch"] == ranges["left_hip_pitch"]


def test_the_hash_follows_the_numbers_and_not_the_name(robot):
    longer = robot.model_copy(update={"leg": robot.leg.model_copy(update={"thigh_m": 0.049})})
    assert robot.model_copy(update={"name": "other"}).model_hash == robot.model_hash != longer.model_hash
