"""Runs suites of any kind, here or on a cluster, with the same results."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from mochi_eval.cluster import Cluster
from mochi_eval.gait.episodes import Episodes
from mochi_eval.gait.evaluate import gather
from mochi_eval.gait.shards import Shard, plan
from mochi_eval.gait.suite import Suite
from mochi_eval.inputs import Inputs
from mochi_eval.kinds import AnySuite, run_suite
from mochi_eval.outcome import Outcome
from mochi_eval.provenance import provenance
from mochi_records.report import Report


@dataclass(frozen=True)
class Job:
    """All that decides a run."""

    name: str
    suite: AnySuite
    inputs: Inputs
    seed: int = 0
    episodes: int | None = None

    def run(self, on_progress: Callable[[float], None] = lambda share: None) -> Outcome:
        choice = self.inputs.choose()
        return run_suite(self.suite, choice, seed=self.seed, episodes=self.episodes, on_progress=on_progress)

    def shards(self) -> list[Shard]:
        """Only a gait suite is cut up."""
        return plan(self.suite, self.seed, self.episodes) if isinstance(self.suite, Suite) else []

    def provenance(self) -> dict[str, Any]:
        suite_hash = hashlib.sha256(self.suite.model_dump_json().encode()).hexdigest()[:16]
        return provenance(self.inputs.choose()) | {"suite_hash": suite_hash}


def _run_shard(shard: Shard, inputs: Inputs) -> Episodes:
    return shard.run(inputs.choose(), threads=1)


def run_jobs(
    jobs: Sequence[Job], cluster: Cluster | None = None, on_progress: Callable[[float], None] = lambda share: None
) -> Iterator[tuple[Report, Outcome]]:
    origins = [job.provenance() for job in jobs]  # first, so that the commit is the one that ran
    outcomes = _on_cluster(jobs, cluster, on_progress) if cluster else _here(jobs, on_progress)
    for job, origin, outcome in zip(jobs, origins, outcomes, strict=True):
        yield outcome.report(job.name, job.seed, origin), outcome


def _here(jobs: Sequence[Job], on_progress: Callable[[float], None]) -> Iterator[Outcome]:
    def show(done: int, share: float) -> None:
        on_progress((done + share) / len(jobs))

    return (job.run(partial(show, done)) for done, job in enumerate(jobs))


def _on_cluster(jobs: Sequence[Job], cluster: Cluster, on_progress: Callable[[float], None]) -> Iterator[Outcome]:
    tasks: list[Callable[[], Any]] = []
    for job in jobs:
        tasks += [partial(_run_shard, shard, job.inputs) for shard in job.shards()] or [job.run]
    results = cluster.run(tasks, on_progress)
    for job in jobs:
        if shards := job.shards():
            yield gather(job.suite, job.inputs.choose().robot, zip(shards, results, strict=False))
        else:
            yield next(results)
