"""MuJoCo's viewer, following the robot."""

import copy
import sys
import threading
import time
import warnings
from collections.abc import Callable

import mujoco

from mochi_core.environment import has_display
from mochi_sim.world import World

FRAME_PERIOD_S = 1 / 60


def can_open_window() -> bool:
    """Tried first, because the viewer ends the whole process if it cannot get an OpenGL window."""
    if not has_display():
        return False
    if sys.platform == "darwin":
        return True  # only its own main thread may ask
    import glfw

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if not glfw.init():
            return False
        glfw.window_hint(glfw.VISIBLE, False)
        probe = glfw.create_window(1, 1, "", None, None)
        glfw.terminate()
    return bool(probe)


def follow_camera(camera: mujoco.MjvCamera, model: mujoco.MjModel) -> None:
    camera.type = mujoco.mjtCamera.mjCAMERA_TRACKING
    camera.trackbodyid = model.body("base_link").id
    camera.distance, camera.azimuth, camera.elevation = 0.7, 145, -15


class Window:
    """It shows a copy of the state, so nothing done in it can touch the physics."""

    def __init__(self, world: World, on_key: Callable[[int], None] | None = None) -> None:
        from mujoco import viewer

        self._world, self._model = world, copy.copy(world.model)
        self._data = mujoco.MjData(self._model)
        threads_before = set(threading.enumerate())
        self._viewer = viewer.launch_passive(
            self._model, self._data, key_callback=on_key, show_left_ui=False, show_right_ui=False
        )
        self._threads = set(threading.enumerate()) - threads_before
        with self._viewer.lock():
            follow_camera(self._viewer.cam, self._model)
        self._drawn_at_s = 0.0

    @property
    def is_open(self) -> bool:
        return self._viewer.is_running()

    def update(self) -> None:
        if time.monotonic() - self._drawn_at_s > FRAME_PERIOD_S and self.is_open:
            self._drawn_at_s = time.monotonic()
            self._data.qpos[:], self._data.time = self._world.batch.qpos[0], self._world.time_s
            mujoco.mj_forward(self._model, self._data)
            self._viewer.sync(state_only=True)

    def close(self) -> None:
        self._viewer.close()
        # Leaving Python while the viewer still draws crashes in OpenGL.
        for thread in self._threads:
            thread.join(timeout=5)
