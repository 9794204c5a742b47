import itertools
import xml.etree.ElementTree as ET

import mujoco
import numpy as np
import pytest
from numpy.testing import assert_allclose

from mochi_core.joints import JOINT_NAMES
from mochi_core.paths import MODEL_DIR
from mochi_sim.model.export import model_files


@pytest.fixture(scope="module")
def mjcf():
    return mujoco.MjModel.from_xml_path(str(MODEL_DIR / "mochi.xml"))


@pytest.fixture(scope="module")
def urdf():
    """Read by MuJoCo's own URDF parser, which shares nothing with our writer."""
    options = '<mujoco><compiler fusestatic="false" discardvisual="true"/></mujoco></robot>'
    return mujoco.MjModel.from_xml_string((MODEL_DIR / "mochi.urdf").read_text().replace("</robot>", options))


def posed(model, angles_rad):
    data = mujoco.MjData(model)
    if model.nq > len(JOINT_NAMES):
        data.qpos[:3] = 0
    for name, angle_rad in zip(JOINT_NAMES, angles_rad, strict=True):
        data.joint(name).qpos = angle_rad
    mujoco.mj_forward(model, data)
    return data


def test_the_committed_files_are_not_stale(robot):
    fresh = model_files(robot)
    assert sorted(fresh) == sorted(path.name for path in MODEL_DIR.iterdir())
    for name, content in fresh.items():
        assert (MODEL_DIR / name).read_bytes() == content, f"run ./mochi model: {name} is stale"


@pytest.mark.parametrize("seed", range(3))
def test_urdf_and_mjcf_have_the_same_kinematics_and_masses(robot, mjcf, urdf, seed):
    angles_rad = np.random.default_rng(seed).uniform(*robot.joint_range_rad)
    ours, theirs = posed(mjcf, angles_rad), posed(urdf, angles_rad)

    def inertia(model, data, name):
        axes = data.body(name).ximat.reshape(3, 3)
        return axes @ np.diag(model.body(name).inertia) @ axes.T

    for name in (mjcf.body(index).name for index in range(1, mjcf.nbody)):
        for field in ("xpos", "xmat", "xipos"):
            assert_allclose(getattr(theirs.body(name), field), getattr(ours.body(name), field), atol=1e-6)
        assert_allclose(urdf.body(name).mass, mjcf.body(name).mass, rtol=1e-5)
        assert_allclose(inertia(urdf, theirs, name), inertia(mjcf, ours, name), atol=1e-8)
    for frame in ("imu_link", "camera_link"):
        assert_allclose(theirs.body(frame).xpos, ours.site(frame).xpos, atol=1e-6)
        assert_allclose(theirs.body(frame).xmat, ours.site(frame).xmat, atol=1e-6)
    # MuJoCo's cameras look along -z with y up; ROS's along z with y down.
    optical = theirs.body("camera_optical_frame").xmat.reshape(3, 3)
    assert_allclose(optical * [1, -1, -1], ours.camera("camera").xmat.reshape(3, 3), atol=1e-6)


def test_urdf_and_mjcf_have_the_descriptions_limits_and_servos(robot, mjcf, urdf):
    servo, limits_nm = robot.servo, [-robot.servo.torque_limit_nm, robot.servo.torque_limit_nm]
    for name, range_rad in zip(JOINT_NAMES, robot.joint_range_rad.T, strict=True):
        for model in (mjcf, urdf):
            assert_allclose(model.joint(name).range, range_rad)
            assert_allclose(model.joint(name).damping, servo.motor.damping_nm_s, rtol=1e-5)
        assert_allclose(mjcf.actuator(name).forcerange, limits_nm, rtol=1e-5)
        assert_allclose(urdf.jnt_actfrcrange[urdf.joint(name).id], limits_nm, rtol=1e-5)
        assert_allclose(mjcf.actuator(name).biasprm[:3], [0, -servo.stiffness_nm_rad, 0], rtol=1e-5)


def test_the_urdfs_mesh_ships_and_is_a_unit_sphere():
    (uri,) = {mesh.get("filename") for mesh in ET.parse(MODEL_DIR / "mochi.urdf").iter("mesh")}
    spec = mujoco.MjSpec()
    spec.add_mesh(name="mesh", file=str(MODEL_DIR / uri.removeprefix("package://mochi/urdf_mjcf/")))
    assert_allclose(np.linalg.norm(spec.compile().mesh_vert, axis=1), 1, atol=1e-3)


def test_it_is_about_25_cm_and_under_1_kg(robot, mjcf):
    data = mujoco.MjData(mjcf)
    mujoco.mj_resetDataKeyframe(mjcf, data, mjcf.key("stand").id)
    mujoco.mj_forward(mjcf, data)
    own = mjcf.geom_bodyid > 0
    reach_m = np.linalg.norm(data.geom_xmat[own, 6:] * mjcf.geom_size[own], axis=1)
    assert 0.24 < (data.geom_xpos[own, 2] + reach_m).max() < 0.265
    assert mjcf.body("base_link").subtreemass[0] == pytest.approx(robot.mass_kg) and robot.mass_kg < 1


def cases_and_parts(model):
    return [index for index in range(model.ngeom) if model.geom(index).name.endswith(("_servo", "_part"))]


def test_no_servo_or_part_meets_another_as_any_joint_sweeps(robot, mjcf):
    boxes = cases_and_parts(mjcf)
    assert len(boxes) == len(JOINT_NAMES) + len(robot.parts)
    for joint, share in itertools.product(range(len(JOINT_NAMES)), np.linspace(0, 1, 7)):
        angles_rad = robot.stand_pose_rad
        angles_rad[joint] = np.interp(share, (0, 1), robot.joint_range_rad[:, joint])
        data = posed(mjcf, angles_rad)
        if any(contact.geom1 != mjcf.geom("floor").id for contact in data.contact):
            continue  # self-collision stops the joint before it gets here
        for pair in itertools.combinations(boxes, 2):
            assert mujoco.mj_geomDistance(mjcf, data, *pair, 0.01, None) >= 0, [mjcf.geom(box).name for box in pair]


def test_what_the_trunk_carries_fits_in_the_shell(robot, mjcf):
    data, signs = posed(mjcf, robot.stand_pose_rad), np.array(list(itertools.product((-1, 1), repeat=3)))
    for box in cases_and_parts(mjcf):
        if mjcf.geom_bodyid[box] == mjcf.body("base_link").id:
            corners_m = data.geom_xpos[box] + signs * mjcf.geom_size[box] @ data.geom_xmat[box].reshape(3, 3).T
            assert np.linalg.norm(corners_m - robot.shell.centre_m, axis=1).max() < robot.shell.radius_m


@pytest.mark.parametrize(
    ("left_leg", "touching"),
    [([0, -0.35, -0.5, 1, -0.5], {"left_sole", "right_sole"}), ([0, 0, -1.8, -2.3, 0], {"left_sole", "shell"})],
)
def test_it_collides_with_itself(robot, mjcf, left_leg, touching):
    right_leg = [0, 0.2, -0.5, 1, -0.5]
    data = posed(mjcf, [*left_leg, *right_leg, 0])
    assert touching in [{mjcf.geom(geom).name for geom in contact.geom} for contact in data.contact]
