"""Eyes, cheeks and a smile on the shell; and the eye panels, which show `face/image` in place of the resting eyes."""

import mujoco
import numpy as np
from numpy.typing import NDArray

from mochi_core.description import Shell
from mochi_core.errors import InputError
from mochi_core.face import FACE_SHAPE
from mochi_core.joints import SIDES
from mochi_core.kinematics import SIDE_SIGN
from mochi_core.state import Floats
from mochi_sim.model import shapes
from mochi_sim.model.shapes import ELLIPSOID, add_shape

EYE_RADIUS_M = 0.0162  # the lit circle of a GC9A01 panel
EYE_LEFT_RAD, EYE_UP_RAD = 0.38, 0.17
PANELS = "face_panels"  # the name of their geom, mesh, material and texture
RESTING_EYE_PARTS = ("eye", "gleam", "glint")
_SPOKES = 20
_CLEAR = (1.0, 1.0, 1.0, 0.0)


def add_face(trunk: mujoco.MjsBody, shell: Shell) -> None:
    def add_patch(
        left_rad: float, up_rad: float, size_m: list[float], rgba: tuple, proud_m: float = 0.0, name: str = ""
    ) -> None:
        outward, leftward, _ = _axes_on_shell(left_rad, up_rad)
        # Sunk until its rim meets the curved shell.
        distance_m = np.sqrt(max(shell.radius_m**2 - max(size_m) ** 2, 0)) + proud_m
        position_m = np.array(shell.centre_m) + outward * distance_m
        add_shape(trunk, ELLIPSOID, size_m, name=name, pos=position_m, xyaxes=[*outward, *leftward], rgba=rgba)

    for side, sign in zip(SIDES, SIDE_SIGN, strict=True):
        eye, gleam, glint = (f"{side}_{part}" for part in RESTING_EYE_PARTS)
        left_rad = sign * EYE_LEFT_RAD
        add_patch(left_rad, EYE_UP_RAD, [0.004, EYE_RADIUS_M, EYE_RADIUS_M], shapes.SCREEN, name=eye)
        add_patch(left_rad + 0.06, 0.25, [0.001, 0.0048, 0.0048], shapes.WHITE, proud_m=0.0021, name=gleam)
        add_patch(left_rad - 0.07, 0.10, [0.001, 0.0022, 0.0022], shapes.WHITE, proud_m=0.0019, name=glint)
        add_patch(sign * 0.68, -0.10, [0.002, 0.011, 0.007], shapes.BLUSH)
    for left_rad in np.linspace(-0.09, 0.09, 9):
        add_patch(left_rad, -0.12 + 6 * left_rad**2, [0.0008, 0.0015, 0.0015], shapes.SCREEN)
    _add_panels(trunk, shell)


def paint_face(model: mujoco.MjModel, pixels: NDArray[np.uint8]) -> int | None:
    """Show a (240, 480, 3) RGB face on the model's panels, in place of its resting eyes.

    Returns the texture's id, which an OpenGL context made earlier must upload again (`mjr_uploadTexture`);
    or None if the model has no face, as when it was compiled with nothing to see.
    """
    check_face(pixels)
    texture = mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_TEXTURE, PANELS)
    if texture < 0:
        return None
    start = model.tex_adr[texture]
    model.tex_data[start : start + pixels.size] = pixels.ravel()
    model.geom(PANELS).rgba[3] = 1
    for side in SIDES:
        for part in RESTING_EYE_PARTS:
            model.geom(f"{side}_{part}").rgba[3] = 0
    return int(texture)


def check_face(pixels: NDArray[np.uint8]) -> None:
    if pixels.shape != FACE_SHAPE or pixels.dtype != np.uint8:
        raise InputError(f"a face must be uint8 of shape {FACE_SHAPE}, not {pixels.dtype} of shape {pixels.shape}")


def _axes_on_shell(left_rad: float, up_rad: float) -> tuple[Floats, Floats, Floats]:
    """Outward, leftward and upward."""
    outward = np.array([np.cos(up_rad) * np.cos(left_rad), np.cos(up_rad) * np.sin(left_rad), np.sin(up_rad)])
    leftward = np.array([-np.sin(left_rad), np.cos(left_rad), 0])
    return outward, leftward, np.cross(outward, leftward)


def _add_panels(trunk: mujoco.MjsBody, shell: Shell) -> None:
    """One mesh of two discs that lie on the shell. Its texture starts blank, so the MJCF needs no other file."""
    angle_rad = np.linspace(0, 2 * np.pi, _SPOKES, endpoint=False)
    rim = np.column_stack([np.cos(angle_rad), np.sin(angle_rad)])
    disc = np.vstack([[0, 0], rim])
    fan = np.array([(0, 1 + spoke, 1 + (spoke + 1) % _SPOKES) for spoke in range(_SPOKES)])
    # A flat facet would dip into the shell.
    lifted_m = np.hypot(shell.radius_m, 0.6 * EYE_RADIUS_M)
    normals, texture_uv = [], []
    for sign in SIDE_SIGN:
        outward, leftward, upward = _axes_on_shell(sign * EYE_LEFT_RAD, EYE_UP_RAD)
        across = (disc[:, :1] * leftward + disc[:, 1:] * upward) * min(EYE_RADIUS_M / lifted_m, 1.0)
        normals.append(across + outward * np.sqrt(np.abs(1 - (across**2).sum(axis=1, keepdims=True))))
        # Mochi's left eye is the right half of the picture.
        texture_uv.append(disc * (0.25, -0.5) + (0.5 + 0.25 * sign, 0.5))

    # A body cannot reach its spec's assets, but a frame that is attached brings its own.
    spec, name = shapes.new_spec(), PANELS.removeprefix("face_")
    spec.add_texture(
        name=name,
        type=mujoco.mjtTexture.mjTEXTURE_2D,
        builtin=mujoco.mjtBuiltin.mjBUILTIN_FLAT,
        height=FACE_SHAPE[0],
        width=FACE_SHAPE[1],
    )
    spec.add_material(name=name).textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = name
    spec.add_mesh(
        name=name,
        uservert=(np.vstack(normals) * lifted_m + shell.centre_m).round(5).ravel(),
        usernormal=np.vstack(normals).round(3).ravel() + 0.0,
        usertexcoord=np.vstack(texture_uv).round(4).ravel(),
        userface=np.vstack([fan, fan + len(disc)]).ravel(),
        inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,
    )
    frame = spec.worldbody.add_frame()
    look = {"meshname": name, "material": name, "rgba": _CLEAR}
    add_shape(spec.worldbody, mujoco.mjtGeom.mjGEOM_MESH, [0], name=name, **look).set_frame(frame)
    trunk.attach_frame(frame, "face_", "")
