"""Suites of kind `home`: `home`, `home-camera`, `stairs`, `goto` and `day`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Literal, Self

import numpy as np
import pydantic
from pydantic import Field

from mochi_control.choices import ControllerChoice
from mochi_core.errors import InputError
from mochi_core.files import Section
from mochi_eval.following.episodes import sample
from mochi_eval.home.day import Day
from mochi_eval.home.lives import Lives
from mochi_eval.home.tasks import Errand, Following, Stairs, Task
from mochi_eval.outcome import Arrays, Outcome, TrialLog, stacked
from mochi_eval.progress import Progress, no_progress, portions
from mochi_eval.suite_files import EpisodeCount, one_of
from mochi_records.measures import Better
from mochi_sim.home.homes import Homes
from mochi_sim.physics.conditions import Randomisation
from mochi_sim.scene.scenes import GENERATOR_VERSION
from mochi_sim.world import SUITE_STREAM

BATCH = 12  # a batch lasts as long as its longest episode
SAMPLES = 600  # of each episode, at the most
LOWER: tuple[str, Better] = ("", "lower")
HIGHER: tuple[str, Better] = ("", "higher")
_ANY = {"collision_rate": LOWER, "fall_rate": LOWER}
_REACHING: dict[str, tuple[str, Better]] = {"reached_rate": HIGHER, "reach_time": ("s", "lower")}
# Each task, the seconds that its record spans, and each of its measures with its unit and which way is better.
TASKS: dict[str, tuple[Callable[[np.random.Generator, int], Task], float, dict[str, tuple[str, Better]]]] = {
    "follow": (Following, 64, _ANY | _REACHING | {"wrong_person_rate": LOWER}),
    "follow-unheeded": (partial(Following, steps_round=False), 64, _ANY | _REACHING | {"wrong_person_rate": LOWER}),
    "goto": (Errand, 96, _ANY | _REACHING | {"goal_error": ("m", "lower")}),
    "stairs": (
        Stairs,
        40,
        _ANY | {"over_the_edge_rate": LOWER, "false_stop_rate": LOWER, "edge_margin": ("m", "higher")},
    ),
    "day": (Day, Day.duration_s, _ANY | Day.MEASURES),
}


class Suite(Section):
    """A suite of kind `home`: what Mochi is asked to do, how it sees, and what is measured."""

    format: Literal[1]
    kind: Literal["home"]
    task: Annotated[str, one_of(TASKS, "task")]
    episodes: EpisodeCount = 100
    sight: Literal["stand-in", "camera"] = "stand-in"
    robots: Randomisation = Randomisation()
    metrics: Annotated[dict[str, float | None], Field(min_length=1)]  # each with its threshold, or null

    @pydantic.model_validator(mode="after")
    def _names_what_is_measured(self) -> Self:
        measures = TASKS[self.task][2]
        for name in self.metrics.keys() - measures.keys():
            raise ValueError(f"metrics: the task {self.task} has no measure '{name}'; it has {', '.join(measures)}")
        return self


def generate(task: str, seed: list[int], numbers: Sequence[int]) -> dict[int, Task]:
    return {n: TASKS[task][0](np.random.default_rng([GENERATOR_VERSION, *seed, n]), n) for n in numbers}


def run(suite: Suite, choice: ControllerChoice, *, seed: int, on_progress: Progress) -> Outcome:
    if not (choice.robot.lidar and choice.robot.depth):
        raise InputError("this suite needs a lidar and a depth sensor, and this robot's description lacks them")
    seeds = [SUITE_STREAM, seed]
    tasks = generate(suite.task, seeds, range(suite.episodes))
    order = sorted(tasks, key=lambda number: (tasks[number].has_behaviour, tasks[number].duration_s))
    batches = [order[first : first + BATCH] for first in range(0, len(order), BATCH)]
    logs = [
        run_batch(suite, choice, {number: tasks[number] for number in batch}, seeds, on_batch)
        for batch, on_batch in zip(batches, portions(on_progress, list(map(len, batches))), strict=True)
    ]
    outcome, failed = Outcome(provenance={"sight": suite.sight, "owners": "simulated"}), np.zeros(len(tasks), bool)
    for name, threshold in suite.metrics.items():
        (unit, better), values = TASKS[suite.task][2][name], np.array([task.values[name] for task in tasks.values()])
        outcome.add(name, values, unit=unit, better=better, threshold=threshold)
        failed |= outcome.misses(name) & ~np.isnan(values)
    back = np.argsort(order)
    arrays = {name: np.concatenate([log.arrays[name] for log in logs], axis=1)[:, back] for name in logs[0].arrays}
    scenes_xml = [xml for log in logs for xml in log.scene_xml]
    outcome.trials["homes"] = TrialLog(logs[0].period_s, arrays, failed, tuple(scenes_xml[index] for index in back))
    return outcome


def run_batch(
    suite: Suite, choice: ControllerChoice, tasks: dict[int, Task], seed: list[int], on_progress: Progress = no_progress
) -> TrialLog:
    """Fills in each task's values. An episode's record stands still from its end on."""
    for task in tasks.values():
        task.prepare(choice, seed, suite.robots)
    households, rendered = [task.household for task in tasks.values()], suite.sight == "camera"
    with Homes(
        choice.robot, households, seed=seed, episodes=list(tasks), robots=suite.robots, rendered=rendered
    ) as homes:
        lives, running = Lives(choice, homes, list(tasks), rendered=rendered), dict(enumerate(tasks.values()))
        longest_s, span_s = max(task.duration_s for task in tasks.values()), TASKS[suite.task][1]
        every, samples, update = int(np.ceil(span_s / lives.period_s / SAMPLES)), list[Arrays](), 0
        fallen = np.zeros(len(tasks), bool)
        while running:
            if update % every == 0:
                now = sample(lives, lives.states) | {"fallen": fallen}
                for index in set(range(len(tasks))) - running.keys():
                    for name in now:
                        now[name] = now[name].copy()
                        now[name][index] = samples[-1][name][index]
                samples.append(now)
                on_progress(min(lives.world.time_s / longest_s, 1))
            lives.perceiving = [index for index, task in running.items() if task.has_behaviour]
            lives.guarded = list(running)
            lives.update()
            fallen = lives.fallen | (fallen & bool(update % every))
            for index, task in list(running.items()):
                if task.judge(lives, index):
                    del running[index]
                    lives.driven[index] = 0
            update += 1
        length = int(span_s / lives.period_s / every)
        arrays = stacked((samples + samples[-1:] * length)[:length])
        return TrialLog(lives.period_s * every, arrays, np.zeros(len(tasks), bool), tuple(homes.scenes_xml()))
