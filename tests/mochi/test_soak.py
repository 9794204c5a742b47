"""Long runs with pushes and faults. CI's are short; `./mochi test tests/mochi/test_soak.py --full-soak -s` is whole."""

import itertools
import math

import numpy as np
import psutil
import pytest
from geometry_msgs.msg import Vector3
from std_msgs.msg import String
from std_srvs.srv import SetBool

from mochi_core.ros import messages, topics
from mochi_sim.home.walks import SAMPLE_S
from mochi_sim.world import World
from support.commands import MOCHI, need_tool
from support.growth import grown_up_in_sim

pytestmark = pytest.mark.slow
HARMLESS = ("corrupt:0.02", "drop:0.02")
FAULTS = (HARMLESS[0], "unplug", "silent:left_knee", HARMLESS[1], "reset", "frozen-imu", "reboot:right_ankle", "hang")


class Soak:
    """It listens to slow topics only, and keeps few messages, so that it can last for hours itself."""

    def __init__(self, ros, process):
        self._ros, self._process, self.time_s, self.battery_fraction = ros, process, 0.0, 1.0
        self._memory_mb = []
        topics.BATTERY.subscribe(ros.node, self._on_battery)
        self.modes = ros.listen(topics.CONTROLLER_MODE)

    def _on_battery(self, message):
        self.time_s, self.battery_fraction = messages.to_seconds(message.header.stamp), message.percentage

    def run_for(self, seconds):
        """A hang is a second of the body's time that takes longer than the tests' patience."""
        until_s = self.time_s + seconds
        while self.time_s < until_s:
            next_s = min(self.time_s + 1, until_s)
            self._ros.wait_until(lambda next_s=next_s: self.time_s >= next_s)
        family = psutil.Process(self._process.pid).children(recursive=True)
        memory = {one.cmdline()[3] if "-m" in one.cmdline() else one.name(): one.memory_info() for one in family}
        # Without the libraries' pages, which the system takes back at will: that could hide a leak.
        self._memory_mb.append({name: (used.rss - used.shared) / 1e6 for name, used in memory.items()})

    def finish(self):
        """Memory is compared from a quarter of the way in, once everything has been loaded."""
        settled, last = self._memory_mb[len(self._memory_mb) // 4], self._memory_mb[-1]
        self._process.terminate()
        assert "failed" not in self._ros.finish(self._process).replace("tries failed", "")
        growth = {name: last[name] / settled[name] - 1 for name in settled}
        print(f"{self.time_s:.0f} s, {sum(mode.data == 'fallen' for mode in self.modes)} falls")
        for name, share in growth.items():
            print(f"{name}: {last[name]:.0f} MB, {share:+.1%}")
        assert len(growth) >= 3 and max(map(abs, growth.values())) < 0.1


WITH_OWNER = ("following", "backing_off", "performing", "greeting", "settled", "patted", "hungry", "at_a_drop")


def test_following_with_random_pushes(ros, choice, request):
    full, rng = request.config.getoption("--full-soak"), np.random.default_rng(0)
    grown_up_in_sim(choice)
    # In a flat, one fall as the owner walks off can part them for a minute, which is most of a short run.
    scene, flags = "home" if full else "room", ("--real-time-factor", "max", "--seed", 2026, "--sight", "stand-in")
    sim = ros.start(*MOCHI, "sim", "--headless", "--scene", scene, *flags)
    soak, (household,) = Soak(ros, sim), World(choice.robot, seed=2026, scene=scene).households
    states, pushes, following = ros.listen(topics.BEHAVIOUR_STATE), ros.publisher(topics.PUSH), []
    day_s = len(household.people[0].walk.samples) * SAMPLE_S
    # The trials node has nothing to earn and ends. From then on, a process that ends fails the soak.
    ros.wait_until(lambda: states and len(psutil.Process(sim.pid).children()) == 3)
    while soak.time_s < (7200 if full else 80):
        for _ in range(4):
            soak.run_for(rng.uniform(2, 13 if full else 4))
            if not any(from_s < soak.time_s % day_s < to_s for from_s, to_s in household.owner_away_s):
                following.append(states[-1].data in WITH_OWNER)
        speed_m_s, angle_rad = rng.uniform(0.2, 1.0), rng.uniform(0, math.tau)
        pushes.publish(Vector3(x=speed_m_s * math.cos(angle_rad), y=speed_m_s * math.sin(angle_rad)))
    soak.finish()
    by_quarter = [part.mean() for part in np.array_split(np.array(following), 4)]
    print("with its owner, by quarter:", np.round(by_quarter, 2), "states:", {state.data for state in states})
    print(f"the battery is at {soak.battery_fraction:.0%}")
    assert "could not get up" not in ros.output(sim)
    assert np.mean(following) > 0.4 and "locked" not in {state.data for state in states}
    assert not full or min(by_quarter) > 0.4  # an hour of lying still must not pass for following


def test_the_virtual_board_with_faults(ros, request):
    need_tool("node")
    full = request.config.getoption("--full-soak")
    soak = Soak(ros, ros.start(*MOCHI, "robot", "--emulate", "--headless", "--drive", 0.1, 0, 0.3))
    body, faults, walked_again = ros.listen(topics.BODY_STATE), ros.publisher(topics.FAULT), []
    soak.run_for(2)
    for fault in itertools.cycle(FAULTS):
        asked_at_s = soak.time_s
        faults.publish(String(data=fault))
        if fault not in HARMLESS:
            ros.wait_until(lambda: body[-1].data != "armed")
            assert soak.time_s - asked_at_s < 2
        ros.wait_wall(5 if full else 1)
        faults.publish(String(data="mend"))
        ros.wait_until(lambda: body[-1].data in ("armed", "disarmed"))
        soak.run_for(2.5)
        assert ros.call("arm", SetBool, data=True).success
        soak.run_for(20 if full else 1)
        ros.wait_until(lambda: soak.modes[-1].data in ("walking", "resting"))
        walked_again.append(soak.modes[-1].data == "walking")
        if soak.time_s > (1200 if full else 10):
            break
    soak.finish()
    print(f"walked again after {sum(walked_again)} of {len(walked_again)} faults")
    assert np.mean(walked_again) > 0.7
