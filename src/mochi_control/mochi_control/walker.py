"""What the supervisor needs from anything that balances and walks."""

from typing import Protocol

from mochi_core.state import BodyState, Floats, Mask


class Walker(Protocol):
    """Your own class is built as `Class(robot, count)`, and runs `count` robots at once: 1 in the node."""

    def reset(self, which: Mask) -> None:
        """Forget the past of the chosen robots. They are upright in the standing pose, and about to be yours."""

    def step(self, state: BodyState, command: Floats) -> Floats:
        """Return (count, 10) leg targets in radians. `command` is (count, 3): vx, vy, wz; all zero to stand."""
