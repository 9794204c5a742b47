"""A controller of your own. From the top of the checkout:

./mochi sim --controller examples.shuffle:Shuffle --drive 0.08 0 0
./mochi eval stroll --controller examples.shuffle:Shuffle
"""

import numpy as np

from mochi_control.api import BodyState, Robot

GAIT_HZ = 3.0
LEG_LENGTH_M = 0.085


class Shuffle:
    """Steps blindly, with no balance at all."""

    def __init__(self, robot: Robot, count: int) -> None:
        self._stand_rad = robot.stand_pose_rad[:10]
        self._step_rad = 2 * np.pi * GAIT_HZ * robot.period_s
        self._phase_rad = np.zeros((count, 1))

    def reset(self, which: np.ndarray) -> None:
        self._phase_rad[which] = 0

    def step(self, state: BodyState, command: np.ndarray) -> np.ndarray:
        moving = command.any(axis=1, keepdims=True)
        self._phase_rad = (self._phase_rad + self._step_rad) * moving
        phase_rad = self._phase_rad + np.array([0, np.pi])  # left leg, right leg
        lift_rad = 0.4 * np.maximum(np.sin(phase_rad), 0) * moving
        behind_s = np.cos(phase_rad) / (4 * GAIT_HZ)  # how far each foot trails, in seconds of travel
        vx, vy, wz = command.T[..., None]
        stride_rad = vx * behind_s / LEG_LENGTH_M
        # Hip yaw, hip roll, hip pitch, knee, ankle.
        leg = [
            -wz * behind_s,
            -vy * behind_s / LEG_LENGTH_M,
            stride_rad - lift_rad,
            2 * lift_rad,
            -stride_rad - lift_rad,
        ]
        return self._stand_rad + np.stack(leg, axis=-1).reshape(-1, 10)
