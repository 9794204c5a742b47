"""What Mochi reads from, and sets in, the process environment."""

import os
import signal
import sys
from collections.abc import Callable

DISCOVERY_RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"


def keep_discovery_local() -> None:
    """Anyone on the network could otherwise drive the robot. The user's own setting wins."""
    os.environ.setdefault(DISCOVERY_RANGE, "LOCALHOST")


def discovery_is_local() -> bool:
    return os.environ.get(DISCOVERY_RANGE) in ("LOCALHOST", "OFF")


def on_stop_signals(handler: Callable[[int, object], object] | signal.Handlers) -> None:
    """Ctrl-C, `kill` and a closing terminal all mean the same."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, handler)


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def stop_threads_spinning() -> None:
    """Our arrays are small, and idle maths threads would spin on the cores that the physics needs.

    With OpenMP's default, one other busy process slows training tenfold. Libraries read these as they load.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("GOMP_SPINCOUNT", "5000")
