"""Runs a gait suite and judges it."""

import itertools
from collections.abc import Callable, Iterable

import numpy as np

from mochi_control.choices import ControllerChoice
from mochi_core.description import Robot
from mochi_core.state import Floats
from mochi_eval.gait.episodes import Episodes
from mochi_eval.gait.shards import Shard, plan
from mochi_eval.gait.suite import MetricRule, Suite
from mochi_eval.gait.torque_budget import torque_budget
from mochi_eval.outcome import Outcome, TrialLog
from mochi_eval.provenance import provenance
from mochi_records.measures import MEASURES
from mochi_records.report import Estimate, Metric, Report
from mochi_records.trajectories import Trajectories
from mochi_sim.world import SUITE_STREAM


def evaluate(
    name: str,
    suite: Suite,
    choice: ControllerChoice,
    *,
    seed: int = 0,
    episodes: int | None = None,
    stream: int = SUITE_STREAM,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Report:
    outcome = run(suite, choice, seed=seed, episodes=episodes, stream=stream, on_progress=on_progress)
    return outcome.report(name, seed, provenance(choice))


def run(
    suite: Suite,
    choice: ControllerChoice,
    *,
    seed: int = 0,
    episodes: int | None = None,
    stream: int = SUITE_STREAM,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Outcome:
    shards = plan(suite, seed, episodes, stream)
    share_per_cycle = choice.robot.period_s / sum(shard.duration_s for shard in shards)
    cycles = itertools.count(1)

    def on_cycle() -> None:
        on_progress(min(next(cycles) * share_per_cycle, 1))

    return gather(suite, choice.robot, ((shard, shard.run(choice, on_cycle=on_cycle)) for shard in shards))


def gather(suite: Suite, robot: Robot, results: Iterable[tuple[Shard, Episodes]]) -> Outcome:
    """The results must be in the order of the plan."""
    runs, logs, budgets = {}, {}, {}
    for name, group in itertools.groupby(results, key=lambda result: result[0].trial):
        parts = [part for _, part in group]
        runs[name] = joined = Trajectories.join([part.trajectories for part in parts])
        failed = MEASURES["got_up"](joined) == 0 if suite.trials[name].lying_on else MEASURES["fell"](joined) == 1
        logs[name] = TrialLog(joined.period_s, joined.over_time(), failed, (parts[0].scene_xml,))
        per_episode = {key: np.concatenate([part.budget[key] for part in parts]) for key in parts[0].budget}
        budgets[name] = torque_budget(per_episode, [part.audit for part in parts], robot.servo.torque_limit_nm)
    return Outcome(
        metrics={name: judge(rule, runs) for name, rule in suite.metrics.items()},
        episode_values={
            name: np.concatenate([MEASURES[rule.measure](runs[trial]) for trial in rule.trials])
            for name, rule in suite.metrics.items()
        },
        trials=logs,
        provenance={"servo_model": suite.servo_model},
        torque_budget=budgets,
    )


def judge(rule: MetricRule, runs: dict[str, Trajectories]) -> Metric:
    measure = MEASURES[rule.measure]
    by_case: dict[str, Floats] = {}
    for trial in rule.trials:
        run = runs[trial]
        values, fell = measure(run), MEASURES["fell"](run)
        commands = dict.fromkeys(map(tuple, run.command))
        for command in commands:
            chosen = (run.command == command).all(axis=1)
            applies = chosen & ~np.isnan(values)
            if applies.any() and fell[chosen].mean() <= rule.max_fall_rate:
                suffix = " at {:g} {:g} {:g}".format(*command) if len(commands) > 1 else ""
                by_case[trial + suffix] = values[applies]

    case, counted = None, np.concatenate([[], *by_case.values()])
    estimate = Estimate.of(counted, is_rate=measure.is_rate)
    if rule.over != "episodes" and by_case:
        pick = max if (rule.over != "best_case") == (measure.better == "lower") else min
        score = pick if rule.over == "worst_episode" else np.mean
        case = pick(by_case, key=lambda name: score(by_case[name]))
        if rule.over == "worst_episode":
            estimate = Estimate(value=pick(counted), n=len(counted))
        else:
            estimate = Estimate.of(by_case[case], is_rate=measure.is_rate)
    return Metric(
        **estimate.model_dump(),
        unit=measure.unit,
        better=measure.better,
        threshold=rule.threshold,
        case=case,
        cases={name: Estimate.of(values, is_rate=measure.is_rate) for name, values in by_case.items()},
    )
