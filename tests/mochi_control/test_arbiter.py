from mochi_control.arbiter import Arbiter
from mochi_core.state import STILL

AHEAD, TURN = (0.2, 0, 0), (0, 0, 1)


def test_a_person_keeps_control_until_handing_it_back():
    arbiter = Arbiter()
    arbiter.from_behaviour(TURN)
    assert arbiter.step(0.02) == TURN
    arbiter.from_person(AHEAD)
    arbiter.from_behaviour(TURN)
    assert arbiter.step(0.4) == AHEAD
    arbiter.from_behaviour(TURN)
    assert arbiter.step(0.2) == STILL
    arbiter.enable_behaviour(True)
    arbiter.from_behaviour(TURN)
    assert [arbiter.step(0.4), arbiter.step(0.2)] == [TURN, STILL]


def test_drive_lasts_until_a_person_speaks():
    arbiter = Arbiter(AHEAD)
    assert arbiter.step(1000) == AHEAD
    arbiter.from_person(TURN)
    assert [arbiter.step(0.02), arbiter.step(1)] == [TURN, STILL]
