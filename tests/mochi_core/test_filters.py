import imufusion
import numpy as np
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from mochi_core import rotations
from mochi_core.filters import ImuFilter, low_pass

DT_S = 0.02
G = np.array([0, 0, 9.81])


def test_a_low_pass_does_not_depend_on_its_step():
    value = np.zeros(1)
    for dt_s in (0.1, 0.35, 0.05):
        value = low_pass(value, np.ones(1), dt_s, 0.5)
    assert_allclose(value, 1 - np.exp(-1))


def test_the_filter_follows_a_tumble_as_the_truth_and_imufusion_do():
    ours, theirs, truth = ImuFilter(1), imufusion.Ahrs(), Rotation.identity()
    theirs.set_sample_period(DT_S)
    for time_s in np.arange(0, 8, DT_S):
        gyro_rad_s = np.array([np.sin(2 * time_s), 0.8 * np.cos(3 * time_s), 0.5])
        truth = truth * Rotation.from_rotvec(gyro_rad_s * DT_S)
        accel_m_s2 = truth.inv().apply(G)
        orientation = ours.update(gyro_rad_s[None], accel_m_s2[None], DT_S)
        theirs.update_no_magnetometer(np.degrees(gyro_rad_s), accel_m_s2 / 9.81)
    assert (Rotation.from_matrix(rotations.to_matrix(orientation)[0]) * truth.inv()).magnitude() < 0.03
    assert_allclose(rotations.up_in_body(orientation)[0], theirs.get_gravity(), atol=0.03)


def test_at_rest_it_learns_the_gyro_bias_and_holds_its_tilt():
    imu, bias_rad_s = ImuFilter(1), np.array([[0.01, -0.015, 0.02]])
    accel_m_s2 = Rotation.from_rotvec([0.3, -0.4, 0]).inv().apply(G)[None]
    imu.reset(np.array([True]), accel_m_s2)
    for _ in range(1500):
        orientation = imu.update(bias_rad_s, accel_m_s2, DT_S)
    assert_allclose(imu.gyro_bias_rad_s, bias_rad_s, atol=1e-4)
    assert_allclose(rotations.tilt_rad(orientation), 0.5, atol=1e-3)
