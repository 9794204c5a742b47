"""Mochi's public Python API. These names keep working in later releases; any other may change."""

from mochi_control.pid import Pid, PidGains
from mochi_control.walker import Walker
from mochi_core.description import Robot, load_robot
from mochi_core.errors import InputError, MochiError
from mochi_core.joints import JOINT_NAMES
from mochi_core.state import BodyState

__all__ = ["JOINT_NAMES", "BodyState", "InputError", "MochiError", "Pid", "PidGains", "Robot", "Walker", "load_robot"]
