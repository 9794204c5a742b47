import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from mochi_core import rotations

vectors = st.tuples(*[st.floats(-3, 3)] * 3).map(lambda values: np.array([values]))


@given(vectors, vectors)
def test_products_and_matrices_agree_with_scipy(first, second):
    quaternion = rotations.multiply(rotations.from_rotation_vector(first), rotations.from_rotation_vector(second))
    expected = Rotation.from_rotvec(first) * Rotation.from_rotvec(second)
    assert_allclose(rotations.to_matrix(quaternion), expected.as_matrix(), atol=1e-12)
    assert_allclose(rotations.up_in_body(quaternion), expected.inv().apply([0, 0, 1]), atol=1e-12)
    assert_allclose(np.cos(rotations.tilt_rad(quaternion)), expected.as_matrix()[:, 2, 2], atol=1e-9)


@given(st.floats(-3, 3), st.floats(-1.4, 1.4), st.floats(-3, 3))
def test_yaw_is_the_first_euler_angle(yaw, pitch, roll):
    quaternion = np.roll(Rotation.from_euler("ZYX", [yaw, pitch, roll]).as_quat(), 1)[None]
    assert_allclose(rotations.yaw_rad(quaternion), yaw, atol=1e-9)


@given(vectors.filter(lambda vector: np.linalg.norm(vector) > 0.01))
def test_from_up_inverts_up_in_body(up):
    assert_allclose(rotations.up_in_body(rotations.from_up(up)), up / np.linalg.norm(up), atol=1e-9)
