"""`mochi train`: where its output goes, and which trainer runs."""

import signal
import time
from pathlib import Path

from mochi.console import messages, progress_bar
from mochi_core import files
from mochi_core.description import Robot
from mochi_core.errors import InputError, MochiError, choices_hint
from mochi_core.paths import user_data_dir

# Each task's result, which `mochi sim` and `mochi eval` take with the flag beside it.
TASKS = {
    "walk": ("walk.onnx", "--policy"),
    "getup": ("getup.json", "--getup"),
    "pid": ("pid.yaml", "--controller pid --pid"),
}


def train(
    task: str,
    robot: Robot,
    *,
    out: Path | None,
    start_from: Path | None,
    config: Path | None,
    seed: int,
    steps: int | None,
) -> None:
    if task not in TASKS:
        raise InputError(f"unknown task '{task}'; {choices_hint(task, TASKS)}")
    if task != "walk" and (start_from or config):
        raise InputError(f"--from and --config are for the walk; '{task}' is a short search with no checkpoints")
    result_name, flag = TASKS[task]
    out = out or user_data_dir(robot.name) / "runs" / f"{task}-{time.strftime('%Y%m%d-%H%M%S')}"
    _claim(out, [result_name, "checkpoint.pt", "curves.csv"], resuming=start_from)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)  # either leaves a checkpoint, in a background job too
    messages.print(f"writing to {out}")
    with progress_bar(f"train {task}") as show:
        if task == "walk":
            from mochi_learning.settings import load_walk_settings
            from mochi_learning.train_walk import train_walk

            settings = load_walk_settings(config)
            settings = settings.model_copy(update={"steps": steps or settings.steps})
            try:
                train_walk(robot, settings, out, seed=seed, start_from=start_from, on_progress=show)
            except KeyboardInterrupt:
                raise MochiError(f"stopped; to resume, add --from {out / 'checkpoint.pt'} --out {out}") from None
        elif task == "getup":
            from mochi_learning.train_getup import GENERATIONS, train_getup

            train_getup(robot, out, seed=seed, generations=steps or GENERATIONS, on_progress=show)
        else:
            from mochi_learning.tune_pid import GENERATIONS, tune_pid

            tune_pid(robot, out, seed=seed, generations=steps or GENERATIONS, on_progress=show)
    print(f"done; use it with {flag} {out / result_name}")


def _claim(out: Path, names: list[str], resuming: Path | None) -> None:
    """Fails now, and not after the training, if the folder cannot be written or holds another run."""
    if not (resuming and resuming.resolve().parent == out.resolve()):
        for name in names:
            if (out / name).exists():
                raise InputError(f"{out} already holds {name}; choose another --out")
    files.make_folder(out)
