"""What Mochi reads from, and sets in, the process environment."""

import os
import sys

DISCOVERY_RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"


def keep_discovery_local() -> None:
    """Anyone on the network could otherwise drive the robot. The user's own setting wins."""
    os.environ.setdefault(DISCOVERY_RANGE, "LOCALHOST")


def discovery_is_local() -> bool:
    return os.environ.get(DISCOVERY_RANGE) in ("LOCALHOST", "OFF")


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
