"""A run's first seconds, before its nodes have found each other."""

import os
import signal
from pathlib import Path

import psutil
import pytest

from support.commands import MOCHI

PROFILE = "FASTRTPS_DEFAULT_PROFILES_FILE"


def has_mapped(process, word):
    return word in Path(f"/proc/{process.pid}/maps").read_text()


@pytest.mark.parametrize(
    ("moment", "status"),
    [
        (lambda command: has_mapped(command, "pydantic_core"), 130),
        (lambda command: any(has_mapped(node, "rclpy") for node in command.children()), 0),
    ],
    ids=["as the command loads", "as the nodes load"],
)
def test_ctrl_c_is_no_traceback_and_leaves_no_node(ros, moment, status):
    process = ros.start(*MOCHI, "sim", "--headless")
    command = psutil.Process(process.pid)
    ros.wait_until(lambda: moment(command))
    nodes = command.children()
    os.killpg(process.pid, signal.SIGINT)
    ros.finish(process, status)
    assert not any(node.is_running() for node in nodes)


def test_ctrl_c_in_the_first_trials_leaves_no_shared_memory(ros):
    process = ros.start(*MOCHI, "sim", "--headless", "--sight", "stand-in")
    ros.wait_until(lambda: psutil.Process(process.pid).children() and "[1/" in ros.output(process))
    trials = next(node for node in psutil.Process(process.pid).children() if "mochi.trials_node" in node.cmdline())
    # A lock file is open only in the process that owns its segment.
    locks = [Path(file.path) for file in trials.open_files() if file.path.endswith("_el")]
    os.killpg(process.pid, signal.SIGINT)
    ros.finish(process)
    assert locks and not any(lock.exists() for lock in locks)


def test_fast_dds_accepts_our_profile_and_a_users_own_wins(ros, tmp_path, monkeypatch):
    monkeypatch.delenv(PROFILE, raising=False)
    flags = ("--duration", 0.1)
    assert "XMLPARSER" not in ros.finish(ros.start_sim(*flags))
    (broken := tmp_path / "mine.xml").write_text("<profiles><participant>")
    monkeypatch.setenv(PROFILE, str(broken))
    assert "mine.xml" in ros.finish(ros.start_sim(*flags))
