import os
import shutil
import sys

import pytest

from support.commands import ROOT, run


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A git repository of the working tree, as a fresh clone of it would be."""
    copy = tmp_path_factory.mktemp("checkout")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout.split("\0"):
        if name and os.path.lexists(ROOT / name):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, copy / name, follow_symlinks=False)
    for command in ("init -q", "add -A", "-c user.name=test -c user.email=test@example.invalid commit -qm copy"):
        run("git", *command.split(), cwd=copy)
    return copy


@pytest.fixture(scope="session", params=[[], ["--symlink-install"]], ids=["copied", "symlinked"])
def colcon_build(request, checkout, tmp_path_factory):
    """A colcon build: its install folder, and the start of a command line that sources it."""
    workspace = tmp_path_factory.mktemp("colcon") / "mochi"
    run("git", "clone", "-q", checkout, workspace)
    run(sys.executable, "-m", "colcon", "build", *request.param, cwd=workspace)
    assert not run("git", "status", "--porcelain", cwd=workspace).stdout
    return workspace / "install", ["bash", "-c", 'source "$0/setup.bash" && exec "$@"', workspace / "install"]
