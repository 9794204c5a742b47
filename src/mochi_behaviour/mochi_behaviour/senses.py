"""What the behaviour is told at each turn, and what it asks of the controller."""

from typing import NamedTuple

from mochi_behaviour.following.plane import Pose
from mochi_core.state import STILL, Velocity

# Words on `controller/mode`. One that a later controller adds is in none of these, and Mochi then holds still.
ON_FEET = ("standing", "walking")
DOWN = ("fallen", "getting_up")
AT_REST = ("sitting", "resting")


class Senses(NamedTuple):
    time_s: float
    pose: Pose
    mode: str
    driven_by_person: bool = False


class Order(NamedTuple):
    velocity: Velocity = STILL
    gesture: str = ""
