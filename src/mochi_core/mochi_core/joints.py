"""The joints' names and order, which every array, message and policy shares."""

import numpy as np

SIDES = ("left", "right")
LEG_JOINTS = ("hip_yaw", "hip_roll", "hip_pitch", "knee", "ankle")
LEG_JOINT_NAMES = tuple(f"{side}_{joint}" for side in SIDES for joint in LEG_JOINTS)
JOINT_NAMES = (*LEG_JOINT_NAMES, "sprout")

HIP_YAW, HIP_ROLL, HIP_PITCH, KNEE, ANKLE = range(len(LEG_JOINTS))
LEGS = slice(0, len(LEG_JOINT_NAMES))
SPROUT = len(LEG_JOINT_NAMES)

# Both legs turn about the same axes (z, x, y, y, y), so a mirror negates yaw and roll.
LEG_MIRROR_SIGN = np.array([-1.0, -1.0, 1.0, 1.0, 1.0])
# The mirror image of ten leg values `q` is `q[..., MIRROR_ORDER] * MIRROR_SIGN`.
MIRROR_ORDER = np.roll(np.arange(len(LEG_JOINT_NAMES)), len(LEG_JOINTS))
MIRROR_SIGN = np.tile(LEG_MIRROR_SIGN, 2)
