"""Writes a run's record: in full where the user asks, or else just its failures."""

import io
import shutil
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import yaml

from mochi_core import files
from mochi_core.paths import user_data_dir
from mochi_eval.jobs import Job
from mochi_eval.outcome import Outcome, TrialLog
from mochi_eval.record import folder as layout
from mochi_eval.record.page import run_page
from mochi_records.report import Report

KEPT_FAILED_RUNS, KEPT_FAILURES_PER_TRIAL = 10, 10


def write_record(folder: Path, job: Job, report: Report, outcome: Outcome, *, only_failures: bool = False) -> None:
    """The index comes last, so that half a record is never taken for a whole one."""
    files.claim_folder(folder, layout.NAMES)
    files.write_atomically(folder / layout.REPORT, report.model_dump_json(indent=1) + "\n")
    suite = yaml.safe_dump(job.suite.model_dump(mode="json"), sort_keys=False, default_flow_style=None)
    files.write_atomically(folder / layout.SUITE, suite)
    job.inputs.write(folder / layout.INPUTS)
    _write_arrays(folder / layout.VALUES, {str(i): each for i, each in enumerate(outcome.episode_values.values())})
    for number, log in enumerate(outcome.trials.values()):
        _write_trial(folder / layout.TRIALS / str(number), log, only_failures)
    files.write_atomically(folder / layout.PAGE, run_page(report, outcome))
    index = layout.Index(
        format=1,
        seed=job.seed,
        episodes=job.episodes,
        controller=job.inputs.controller,
        values=tuple(outcome.episode_values),
        trials=tuple(
            layout.TrialIndex(name=name, period_s=log.period_s, scenes=len(log.scene_xml))
            for name, log in outcome.trials.items()
        ),
    )
    files.write_atomically(folder / layout.INDEX, index.model_dump_json(indent=1) + "\n")


def keep_failures(job: Job, report: Report, outcome: Outcome) -> Path | None:
    """Where they went, if an episode failed or a threshold was missed. The oldest such records make room."""
    if report.passed and not any(log.failed.any() for log in outcome.trials.values()):
        return None
    parent = user_data_dir(report.provenance["robot"]) / "failures"
    now_ns = time.time_ns()
    folder = parent / f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(now_ns // 10**9))}-{now_ns % 10**9:09d}"
    write_record(folder, job, report, outcome, only_failures=True)
    ours = [path for path in parent.glob("[0-9]" * 8 + "-" + "[0-9]" * 6 + "-" + "[0-9]" * 9) if path != folder]
    for old in sorted(ours, reverse=True)[KEPT_FAILED_RUNS - 1 :]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def _write_trial(folder: Path, log: TrialLog, only_failures: bool) -> None:
    count = len(log.failed)
    kept = np.flatnonzero(log.failed)[:KEPT_FAILURES_PER_TRIAL] if only_failures else np.arange(count)
    lists = {"failed": log.failed, "digest": layout.digests(log.arrays, count), "kept": kept}
    _write_arrays(folder / layout.EPISODES, lists)
    arrays = {name: array[:, kept] for name, array in log.arrays.items()} if only_failures else log.arrays
    _write_arrays(folder / layout.TRAJECTORIES, arrays)
    for number, xml in enumerate(log.scene_xml):
        if len(log.scene_xml) == 1 or number in kept:
            files.write_atomically(folder / f"scene-{number}.xml", xml)


def _write_arrays(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    """As `np.savez_compressed` does, at a level several times quicker."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, np.asarray(array), allow_pickle=False)
    files.write_atomically(path, content.getvalue())
