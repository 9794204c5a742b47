"""Checks, from any machine, that the robot's Python dependencies have wheels for a Pi on Ubuntu 24.04."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLATFORMS = ["manylinux2014_aarch64", *(f"manylinux_2_{glibc}_aarch64" for glibc in range(17, 40))]

dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
with tempfile.TemporaryDirectory() as folder:
    target = ["--python-version=3.12", "--only-binary=:all:", *(f"--platform={name}" for name in PLATFORMS)]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--constraint", str(ROOT / "constraints.txt")]
    status = subprocess.call([*pip, *target, "--dest", folder, *dependencies])
    print(*sorted(wheel.name for wheel in Path(folder).iterdir()), sep="\n")
sys.exit(status)
