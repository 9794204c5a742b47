"""The actor: a reference gait with a learned, left-right symmetric correction."""

import numpy as np
import torch
from rsl_rl.modules import MLP

from mochi_control.observation import COLUMNS, OBSERVATION_SIZE, mirror_matrices
from mochi_core.joints import ANKLE, HIP_PITCH, HIP_ROLL, HIP_YAW, KNEE

# Plain PPO learns to stand and stays there; over a stepping pattern it walks within a million steps.
LIFT_KNEE_RAD = 0.7
LEAD_CYCLES = 0.15  # the servos lag their targets by about this much of a stride
SIDESTEP_GAIN = 1.7  # the hip rolls under the robot's whole weight, and falls well short of its target
CORRECTION_SCALE_RAD = 0.4
_INPUT_SCALE: dict[str, float | list[float]] = {
    "gyro": 0.4,
    "up": [4.0, 4.0, 1.0],
    "joint_offset": 3.0,
    "joint_velocity": 0.25,
    "last_action": 2.0,
    "action_before_last": 2.0,
    "command": [4.0, 6.0, 1.0],
    "clock": 1.0,
}


def _constant(values: object) -> torch.Tensor:
    return torch.tensor(np.asarray(values), dtype=torch.float32)


class GaitActor(torch.nn.Module):
    """Maps raw observations to offsets from the standing pose, so that its ONNX export is the whole policy."""

    scale: torch.Tensor
    mirror_observation: torch.Tensor
    mirror_action: torch.Tensor
    clock_to_lead: torch.Tensor
    lift: torch.Tensor
    stride: torch.Tensor

    def __init__(self, inputs: int, outputs: int, layers: list[int], gait_hz: float, leg_length_m: float) -> None:
        super().__init__()
        self.correction = MLP(inputs, outputs, layers, "elu")
        with torch.no_grad():
            for parameter in self.correction[-1].parameters():
                parameter.mul_(0.05)

        scale = np.ones(OBSERVATION_SIZE)
        for name, factor in _INPUT_SCALE.items():
            scale[COLUMNS[name]] = factor
        cos, sin = np.cos(2 * np.pi * LEAD_CYCLES), np.sin(2 * np.pi * LEAD_CYCLES)
        lift = np.zeros((1, outputs))
        lift[0, [HIP_PITCH, KNEE, ANKLE]] = np.array([-0.5, 1, -0.5]) * LIFT_KNEE_RAD
        # A foot is down for half a cycle, so it swings a quarter cycle's travel either side of its hip.
        stride = np.zeros((3, outputs))
        stride[0, [HIP_PITCH, ANKLE]] = np.array([1, -1]) / leg_length_m
        stride[1, HIP_ROLL] = -SIDESTEP_GAIN / leg_length_m
        stride[2, HIP_YAW] = -1
        mirror_observation, mirror_action = mirror_matrices()
        constants = {
            "scale": scale,
            "mirror_observation": mirror_observation,
            "mirror_action": mirror_action,
            "clock_to_lead": [[cos, -sin], [sin, cos]],
            "lift": lift,
            "stride": stride / (4 * gait_hz),
        }
        for name, values in constants.items():
            self.register_buffer(name, _constant(values), persistent=False)

    def forward(self, observation: torch.Tensor) -> torch.Tensor:
        mirrored = observation @ self.mirror_observation
        return self._one_side(observation) + self._one_side(mirrored) @ self.mirror_action

    def _one_side(self, observation: torch.Tensor) -> torch.Tensor:
        """The left leg's reference and half of the correction; the mirror image supplies the rest."""
        lead = observation[:, COLUMNS["clock"]] @ self.clock_to_lead
        stride = observation[:, COLUMNS["command"]] @ self.stride
        reference = torch.relu(lead[:, :1]) * self.lift + lead[:, 1:] * stride
        return reference + self.correction(observation * self.scale) * (CORRECTION_SCALE_RAD / 2)
