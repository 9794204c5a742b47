"""A process leaves ROS while it is hearing that others have gone, as when every node stops at once."""

import os
import subprocess
import sys

import pytest
from std_msgs.msg import String

from support.commands import ROOT, need_tool

pytestmark = pytest.mark.slow
NODE = """
from mochi_core.ros.runtime import MochiNode, run_node
class Brief(MochiNode):
    def run(self):
        while not self.count_publishers("passing"):
            self.spin_once(0.001)
    def diagnose(self):
        return None
raise SystemExit(run_node("brief", lambda: Brief("brief")))
"""
COMMAND = """
from mochi.client import Client
with Client("") as client:
    assert client.wait_until(lambda: client.count_publishers("passing"), 60)
"""


@pytest.mark.parametrize("program", [NODE, COMMAND], ids=["node", "command"])
def test_it_does_not_hang(ros, program, tmp_path):
    need_tool("cc")
    library = tmp_path / "slow_discovery.so"
    subprocess.run(["cc", "-shared", "-fPIC", ROOT / "tests/support/slow_discovery.c", "-o", library], check=True)
    process = ros.start(sys.executable, "-c", program, env=os.environ | {"LD_PRELOAD": str(library)})

    def has_ended_amid_departures():
        for publisher in [ros.node.create_publisher(String, "passing", 1) for _ in range(10)]:
            ros.node.destroy_publisher(publisher)
        return process.poll() is not None

    ros.wait_until(has_ended_amid_departures)
    assert ros.finish(process) == "leaving\n"
