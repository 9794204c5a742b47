"""Growth while Mochi runs: reads the evidence as it arrives, runs the trials a person asks for, and locks again."""

import math
from collections.abc import Callable

from mochi_behaviour.following.follower import Follower
from mochi_behaviour.growth.evidence import Evidence, Subject
from mochi_behaviour.growth.gates import Gates
from mochi_behaviour.growth.ladder import Growth, read_growth
from mochi_behaviour.growth.supervised import Outcome, SupervisedTrials
from mochi_behaviour.growth.watchdog import Watchdog
from mochi_behaviour.senses import Order, Senses
from mochi_core.errors import InputError, MochiError

READS_EVERY_S = 1.0
# Whoever asked for a trial must keep asking, so that it ends when they leave.
SUPERVISOR_SILENT_S = 2.0


class GrowthKeeper:
    def __init__(self, evidence: Evidence, subject: Subject, gates: Gates, say: Callable[[str], None]) -> None:
        self.subject, self._evidence, self._gates, self._say = subject, evidence, gates, say
        self._watchdog = Watchdog(gates.relock)
        self._trials: SupervisedTrials | None = None
        self._asked_at_s = self._read_at_s = -math.inf
        self._revision = evidence.revision()
        self.growth: Growth = read_growth(evidence, subject, gates)
        self.problem = ""
        self._safely(lambda: evidence.introduce(subject))

    def ask(self, request: str, follower: Follower, time_s: float) -> None:
        """`request` is from `behaviour/trial`: a stage, a number of trials, and any word that tells rounds apart."""
        if not (self.growth.trial and self.growth.trial.request == request):
            self._begin(request, follower)
        self._asked_at_s = time_s

    def _begin(self, request: str, follower: Follower) -> None:
        stage, count, *_ = *request.split(), "", ""
        if stage not in self._gates.ladder or not (count.isdecimal() and len(count) < 5):
            raise InputError(f"behaviour/trial: expected a stage and a number of trials, not {request[:80]!r}")
        if blocker := self.growth.comes_before(stage):
            raise InputError(f"behaviour/trial: {blocker} must be unlocked before {stage} is tried")

        def record(outcome: Outcome) -> None:
            self._safely(lambda: self._evidence.add(self.subject, stage, {gate: [ok] for gate, ok in outcome.items()}))
            self._read_at_s = -math.inf

        self._trials = SupervisedTrials(request, stage, int(count), follower, record)
        self.growth.trial = self._trials.status

    def step(self, senses: Senses, trick: str, gap_error_m: float | None) -> Order | None:
        """An order while a trial is running."""
        order = None
        if self._trials and senses.time_s - self._asked_at_s < SUPERVISOR_SILENT_S:
            order = self._trials.step(senses)
        elif self._trials:
            self._trials = self.growth.trial = None
        if order is None and (failing := self._watchdog.update(senses, trick, gap_error_m)):
            stage, reason = failing
            if stage in self.growth.unlocked:
                self._safely(lambda: self._evidence.relock(self.subject, stage, reason))
                self._read_at_s = -math.inf
        if abs(senses.time_s - self._read_at_s) >= READS_EVERY_S:
            self._read_at_s = senses.time_s
            self._safely(self._read)
        return order

    def _read(self) -> None:
        revision = self._evidence.revision()
        if revision == self._revision:
            return
        before = self.growth
        self.growth = read_growth(self._evidence, self.subject, self._gates)
        self._revision = revision
        self.growth.trial = before.trial
        for old, new in zip(before.stages, self.growth.stages, strict=True):
            if old.unlocked != new.unlocked:
                self._say(f"unlocked {new.name}" if new.unlocked else f"locked {new.name}: {new.missing}")

    def _safely(self, action: Callable[[], None]) -> None:
        """A full disk is no reason to drop the robot."""
        try:
            action()
        except MochiError as error:
            if str(error) != self.problem:
                self._say(str(error))
            self.problem = str(error)
