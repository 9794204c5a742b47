"""`mochi train walk`: learn, save checkpoints, and keep the exported policy that measures best."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path

from mochi_control.choices import choose_controller
from mochi_control.policy import PolicyContract
from mochi_core import files
from mochi_core.description import Robot
from mochi_eval.gait.evaluate import evaluate
from mochi_eval.gait.suite import load_suite
from mochi_learning.curves import write_curves
from mochi_learning.export import export_policy
from mochi_learning.learner import WalkLearner
from mochi_learning.settings import WalkSettings
from mochi_records.report import Report
from mochi_sim.world import SELECTION_STREAM

SAVE_EVERY_UPDATES = 50
# Shares of the run at which a policy is exported and measured.
JUDGED_AT = (0.3, 0.6, 0.8, 0.9, 1.0)
BRIEF_RUN_STEPS = 1_000_000  # under this, only at the end: measuring would take longer than learning
CARD_FORMAT = 1


def shortfall(report: Report) -> tuple[int, float]:
    """Lower is better: the thresholds missed, then the sum of falls and speed error. Never the reward."""
    metrics = report.metrics.values()
    return sum(not metric.passed for metric in metrics), sum(1 if m.value is None else m.value for m in metrics)


def train_walk(
    robot: Robot,
    settings: WalkSettings,
    out_dir: Path,
    *,
    seed: int,
    start_from: Path | None,
    on_progress: Callable[[float, str], None],
) -> Path:
    """Returns the policy's path. If interrupted, it leaves a checkpoint to resume from."""
    learner = WalkLearner(robot, settings, seed)
    if start_from:
        learner.restore(start_from)
    policy_path, candidate_path = out_dir / "walk.onnx", out_dir / "latest.onnx"
    first_step, started_s = learner.steps_done, time.monotonic()
    judged_at = JUDGED_AT[-1:] if settings.steps < BRIEF_RUN_STEPS else JUDGED_AT
    to_judge = [share for share in judged_at if share > learner.progress]
    best: Report | None = None
    try:
        while to_judge:
            point = learner.update()
            on_progress(learner.progress, f"reward {point['reward']:.2f}, falls {point['falls_per_s']:.2f}/s")
            if len(learner.curves) % SAVE_EVERY_UPDATES == 0:
                learner.save(out_dir / "checkpoint.pt")
            if learner.progress < to_judge[0]:
                continue
            to_judge = [share for share in to_judge if share > learner.progress]
            write_curves(learner.curves, out_dir)
            export_policy(learner.actor, PolicyContract.for_robot(robot, settings.gait_hz), candidate_path)
            choice = choose_controller(robot, policy=candidate_path)
            report = evaluate("checkpoint", load_suite("checkpoint"), choice, seed=seed, stream=SELECTION_STREAM)
            if best is None or shortfall(report) <= shortfall(best):
                best = report
                files.write_atomically(policy_path, candidate_path.read_bytes())
                card = {
                    "format": CARD_FORMAT,
                    "seed": seed,
                    "from_checkpoint": start_from is not None,
                    "first_step": first_step,
                    "step": learner.steps_done,
                    "minutes": round((time.monotonic() - started_s) / 60, 1),
                    "cores": os.cpu_count(),
                    "settings": settings.model_dump(),
                    "provenance": report.provenance,
                    "chosen_by": {name: metric.value for name, metric in report.metrics.items()},
                }
                files.write_atomically(out_dir / "walk.card.json", json.dumps(card, indent=1) + "\n")
    finally:
        if learner.curves:
            learner.save(out_dir / "checkpoint.pt")
    return policy_path
