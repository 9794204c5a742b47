"""Running Mochi as a user does."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]
MOCHI = [sys.executable, "-P", "-m", "mochi"]


def run(*command, timeout=300, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def mochi(*arguments, **options):
    return run(*MOCHI, *arguments, **options)


def final_x_m(output):
    """From the last status line."""
    return float(re.findall(r" x ([-+][\d.]+) m", output)[-1])


def need_tool(name):
    if not shutil.which(name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def edited_config(name, folder, edit):
    """A copy of a shipped YAML file, after `edit` has changed its contents in place."""
    document = yaml.safe_load((ROOT / "config" / name).read_text())
    edit(document)
    path = folder / Path(name).name
    path.write_text(yaml.safe_dump(document))
    return path
