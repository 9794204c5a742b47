"""Runs the node table as child processes, for machines with no `ros2 launch`."""

import ctypes
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from mochi.bringup import OUR_NODES, NodeEntry
from mochi.recording import RECORDER, with_description
from mochi_core.environment import keep_discovery_local, on_stop_signals
from mochi_core.safety import SIT_DOWN_GRACE_S

KILL_AFTER_S = SIT_DOWN_GRACE_S + 5
_PR_SET_PDEATHSIG = 1


def stop_with_parent() -> None:
    """So that even a SIGKILL of the command line leaves no node behind."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


def _prepare_node() -> None:
    # Ctrl-C would be a traceback while it imports. It is stopped from here instead, until it takes signals itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        stop_with_parent()


def ros_arguments(node: NodeEntry, folder: Path) -> list[str]:
    """Parameters go through a file, where a user's text stays text whatever is in it."""
    path = folder / f"{node.name}.yaml"
    path.write_text(yaml.dump({"/**": {"ros__parameters": node.parameters}}, Dumper=_QuotingDumper))
    remappings = [("__ns", f"/{node.namespace}"), *node.remappings]
    return [
        "--ros-args",
        "--params-file",
        str(path),
        *(word for old, new in remappings for word in ("-r", f"{old}:={new}")),
    ]


class _QuotingDumper(yaml.SafeDumper):
    """ROS reads bare words such as `y` or `1e3` as other types than PyYAML does."""


_QuotingDumper.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"'))


def run_nodes(nodes: list[NodeEntry]) -> int:
    """Run until an essential one ends or a signal arrives, then stop them all. Returns an exit status."""
    keep_discovery_local()
    signalled: list[int] = []
    on_stop_signals(lambda number, _: signalled.append(number))
    with tempfile.TemporaryDirectory(prefix="mochi-") as folder:
        children = {
            node.name: subprocess.Popen(
                [sys.executable, "-P", "-m", OUR_NODES[node.name], *ros_arguments(node, Path(folder))],
                preexec_fn=_prepare_node,
            )
            for node in map(with_description, nodes)
        }
        essential = {node.name: children[node.name] for node in nodes if node.essential}
        optional = {name: child for name, child in children.items() if name not in essential}
        while not signalled and all(child.poll() is None for child in (essential or children).values()):
            for name in [name for name, child in optional.items() if child.poll()]:
                print(f"mochi: {_ending(name, optional.pop(name).returncode)}; the rest carry on", file=sys.stderr)
            time.sleep(0.02)
        crashed = {name: child.returncode for name, child in essential.items() if child.returncode and not signalled}
        # The recorder last, so that the bag holds how the others ended.
        _stop([child for name, child in children.items() if name != RECORDER])
        _stop([child for name, child in children.items() if name == RECORDER])
    for name, status in crashed.items():
        if status < 0:
            print(f"mochi: {_ending(name, status)}", file=sys.stderr)
    statuses = [*crashed.values(), *(child.returncode for child in essential.values() if child.returncode > 0)]
    return 2 if 2 in statuses else int(bool(statuses))


def _ending(name: str, status: int) -> str:
    return f"the {name} node " + (f"was ended by {signal.Signals(-status).name}" if status < 0 else "failed")


def _stop(children: list[subprocess.Popen]) -> None:
    for child in children:
        child.terminate()  # a node takes it as it does Ctrl-C
    kill_at_s = time.monotonic() + KILL_AFTER_S
    for child in children:
        try:
            child.wait(max(kill_at_s - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
