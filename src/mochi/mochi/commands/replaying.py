"""`mochi replay` of a suite's record."""

import contextlib
import json
import sys
from pathlib import Path

from mochi.commands.console import print_report, progress_bar
from mochi_core import files
from mochi_eval.jobs import run_jobs
from mochi_eval.record import replay
from mochi_eval.record.folder import NAMES, Record
from mochi_records.report import Report


def replay_command(
    path: Path, *, episode: str | None, video: Path | None, controller: str | None, out: Path | None, as_json: bool
) -> bool:
    """Whether nothing came out differently."""
    record, report, chosen = Record(path), None, None
    with contextlib.redirect_stdout(sys.stderr):
        if episode or video:
            name, number = replay.find_episode(record, episode)
            chosen, found = f"{name}:{number}", _one_episode(record, name, number, controller, video)
        else:
            report, found = _whole(record, controller, out)
    causes = replay.software_changes(record) if found else []
    if as_json:
        result = {"format": 1, "episode": chosen, "video": video and str(video), "differences": found or []}
        result |= {"identical": None if found is None else not found, "software_changes": causes}
        print(json.dumps(result | {"report": report and report.model_dump(mode="json")}))
        return not found
    if report:
        print_report(report)
    if video:
        print(f"wrote {video}, of episode {chosen}")
    if found:
        print("DIFFERENT from the record:", *found, sep="\n  ")
        print(*(f"note: {cause}" for cause in causes), sep="\n")
    elif found is not None:
        print(f"{f'episode {chosen}' if chosen else 'the rerun'} is identical to the record")
    return not found


def _whole(record: Record, controller: str | None, out: Path | None) -> tuple[Report, list[str]]:
    job = replay.job_of(record, controller)
    if out:
        files.claim_folder(out, NAMES)
    with progress_bar(f"replay {job.name}") as show:
        report, outcome = next(run_jobs([job], on_progress=lambda share: show(share, "")))
    if out:
        from mochi_eval.record.writing import write_record

        write_record(out, job, report, outcome)
    return report, replay.differences(record, outcome)


def _one_episode(
    record: Record, name: str, number: int, controller: str | None, video: Path | None
) -> list[str] | None:
    """None if nothing had to be simulated, as for the video of an episode that the record holds."""
    from mochi_eval.record.video import claim_video, write_video

    episode = found = None
    if video:
        claim_video(video)
        episode = replay.stored_episode(record, name, number)
    if episode is None:
        with progress_bar("replay") as show:
            job = replay.job_of(record, controller)
            episode, found = replay.rerun_episode(record, job, name, number, lambda share: show(share, ""))
    if video:
        with progress_bar("video") as show:
            write_video(video, episode, lambda share: show(share, ""))
    return found
