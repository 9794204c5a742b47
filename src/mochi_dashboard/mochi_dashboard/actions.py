"""What a person can ask of Mochi, from the page or a gamepad."""

from enum import StrEnum


class Action(StrEnum):
    STOP = "stop"
    RELEASE_STOP = "release_stop"
    ARM = "arm"
    DISARM = "disarm"
    HAND_BACK = "hand_back"
    GOOD = "good"
    BAD = "bad"
    CLOSER = "closer"
    FARTHER = "farther"


# The SetBool service behind each action, and its argument. The rest are words on `owner/feedback`.
SERVICE_CALLS = {
    Action.STOP: ("estop", True),
    Action.RELEASE_STOP: ("estop", False),
    Action.ARM: ("arm", True),
    Action.DISARM: ("arm", False),
    Action.HAND_BACK: ("behaviour/enable", True),
}
