"""Beside a sim, earns the stages that this controller has not been tried for yet, and then ends."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from std_msgs.msg import String

from mochi.growth.parameters import TrialsParameters
from mochi_behaviour.growth.ladder import Trying
from mochi_control.choices import ControllerChoice
from mochi_control.pid_walker import PidTuning
from mochi_control.settings import ControllerSettings
from mochi_core.ros import graph, topics
from mochi_core.ros.runtime import MochiNode, leave_ros

LOGS_EVERY_S = 5.0


class TrialsNode(MochiNode):
    """Runs the trials in a batch of simulated robots, and stores their evidence for the behaviour to read."""

    def __init__(self) -> None:
        super().__init__("trials")
        self._given = self.read_parameters(TrialsParameters).with_implied_robot(self.get_logger().info)
        self._controller_info, self._progress = "", topics.TRIALS_PROGRESS.publisher(self)
        self._trying: Trying | None = None
        self._logged = "", 0.0  # which stage, and when
        topics.CONTROLLER_INFO.subscribe(self, lambda message: setattr(self, "_controller_info", message.data))

    def run(self) -> None:
        # Not until the sim is under way, so that it starts as quickly as on any other run.
        while not (self.stop_requested or self.get_clock().now().nanoseconds):
            self.spin_once(0.1)
        give_up_at_s = time.monotonic() + 4 * graph.DISCOVERY_S
        while not (self.stop_requested or self._controller_info) and time.monotonic() < give_up_at_s:
            self.spin_once(0.1)
        for subscription in list(self.subscriptions):
            self.destroy_subscription(subscription)  # /clock would take time from the trials
        trials = ThreadPoolExecutor(1).submit(self._earn)
        while not trials.done():
            self.spin_once(0.25)
            self._report()
            if self.stop_requested:
                # A round takes seconds, and evidence is stored only between rounds, so there is nothing to wait for.
                leave_ros(self)  # or the other nodes count it as running until its lease ends
                os._exit(0)
        self._progress.publish(String())
        trials.result()

    def diagnose(self) -> None:
        """It ends when it is done, and would then be shown as a node that has gone silent."""

    def _report(self) -> None:
        if not (trying := self._trying):
            return
        self._progress.publish(String(data=trying.model_dump_json()))
        if trying.stage != self._logged[0] or time.monotonic() - self._logged[1] > LOGS_EVERY_S:
            self._logged = trying.stage, time.monotonic()
            self.get_logger().info(
                f"trying {trying.stage} on {trying.of} simulated robots: {trying.done / trying.of:.0%} done"
            )

    def _earn(self) -> None:
        from mochi.growth.sim_trials import earn_in_sim
        from mochi_behaviour.growth.gates import load_gates

        choice = self._as_tuned(self._given.choose())
        gates = load_gates(self._given.gates, choice.robot)
        note = partial(setattr, self, "_trying")
        earn_in_sim(choice, gates, gates.named("all"), self.get_logger().info, only_untried=True, on_progress=note)

    def _as_tuned(self, choice: ControllerChoice) -> ControllerChoice:
        """The running controller's parameters may differ from its files. With only lower limits, the files count."""
        # It writes a PID's infinite limit, which is the default, as null.
        info = json.loads(self._controller_info or "{}", object_hook=lambda o: {k: o[k] for k in o if o[k] is not None})
        settings = ControllerSettings(**info["tuning"]) if "tuning" in info and "lowered_from" not in info else None
        return choice.retuned(settings or choice.settings, PidTuning(**info["pid"]) if "pid" in info else None)
