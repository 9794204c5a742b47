"""Cuts a gait suite into the batches that run, which are the same on one machine and on many."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

from mochi_control.choices import ControllerChoice
from mochi_eval.gait.episodes import Episodes, run_episodes
from mochi_eval.gait.suite import Suite
from mochi_sim.world import SUITE_STREAM

SHARD_EPISODES = 100


@dataclass(frozen=True)
class Shard:
    suite: Suite
    trial: str
    numbers: range
    seed: int
    stream: int = SUITE_STREAM

    @property
    def duration_s(self) -> float:
        return self.suite.trials[self.trial].duration_s

    def run(
        self, choice: ControllerChoice, *, threads: int = 0, on_cycle: Callable[[], None] = lambda: None
    ) -> Episodes:
        return run_episodes(
            choice,
            self.suite.trials[self.trial],
            self.numbers,
            # Seeded by name, so that adding a trial leaves the others' robots as they were.
            [self.stream, self.seed, zlib.crc32(self.trial.encode())],
            servo_model=self.suite.servo_model,
            servo_start_c=self.suite.servo_start_c,
            threads=threads,
            on_cycle=on_cycle,
        )


def plan(suite: Suite, seed: int, episodes: int | None, stream: int = SUITE_STREAM) -> list[Shard]:
    """`episodes` is for each trial, and is raised to one for each of its commands."""
    shards = []
    for name, trial in suite.trials.items():
        numbers = range(max(episodes or suite.episodes, len(trial.commands)))
        shards += [Shard(suite, name, numbers[i : i + SHARD_EPISODES], seed, stream) for i in numbers[::SHARD_EPISODES]]
    return shards
