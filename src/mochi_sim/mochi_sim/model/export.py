"""The files of urdf_mjcf/."""

import mujoco
import numpy as np

from mochi_core import rotations
from mochi_core.description import Robot
from mochi_core.kinematics import stand_height_m
from mochi_sim.model import urdf
from mochi_sim.model.builder import build_robot, compile_spec
from mochi_sim.scenes import add_scene

NOTICE = "<!-- Written by `mochi model` from the robot's description. Edit that, not this. -->\n"


def model_files(robot: Robot) -> dict[str, bytes]:
    """Each file's name and content. The MJCF stands on a floor, so that it opens ready in any viewer."""
    spec = build_robot(robot)
    add_scene(spec, "flat")
    pose_rad = robot.stand_pose_rad
    spec.add_key(name="stand", qpos=[0, 0, stand_height_m(robot), 1, 0, 0, 0, *pose_rad], ctrl=pose_rad)
    model = compile_spec(spec)
    return {
        f"{robot.name}.xml": (NOTICE + spec.to_xml()).encode(),
        f"{robot.name}.urdf": (NOTICE + urdf.to_urdf(model, robot)).encode(),
        urdf.SPHERE_MESH_FILE: _unit_sphere_stl(),
    }


def _unit_sphere_stl() -> bytes:
    spec = mujoco.MjSpec()
    spec.add_mesh(name="sphere").make_sphere(subdivision=2)
    model = spec.compile()
    # Compiling turns a mesh to its principal axes, which for a sphere are arbitrary: turn it back.
    turn = rotations.to_matrix(model.mesh_quat)[0]
    corners = (model.mesh_vert @ turn.T).round(4)[model.mesh_face] + 0.0
    normals = corners.mean(axis=1)
    triangles = np.zeros(len(corners), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
    triangles["normal"], triangles["corners"] = normals / np.linalg.norm(normals, axis=1, keepdims=True), corners
    return bytes(80) + len(triangles).to_bytes(4, "little") + triangles.tobytes()
