"""Tells a launch file its arguments and its nodes, as JSON.

`ros2 launch` runs on the system's Python, which lacks our dependencies. This executable runs on the one that
built the workspace.

    launch_plan sim|robot|view           the arguments, with their defaults and descriptions
    launch_plan sim|robot|view VALUES    the nodes, for a JSON object of the arguments' values
"""

import json
import sys
from dataclasses import asdict, replace
from typing import Any

from mochi.bringup import NodeEntry, robot_nodes, sim_nodes
from mochi.option_help import OPTION_HELP
from mochi.options import Options, RobotOptions, SimOptions, read_options
from mochi.recording import RECORDER, stock_command, urdf_of, with_description
from mochi_core.description import load_robot
from mochi_core.errors import MochiError
from mochi_core.paths import CONFIG_DIR


class _WithRviz(Options):
    rviz: bool = False


class SimLaunch(SimOptions, _WithRviz):
    pass


class RobotLaunch(RobotOptions, _WithRviz):
    pass


class ViewLaunch(Options):
    use_sim_time: bool = True
    state_publisher: bool = True


KINDS: dict[str, type[Options]] = {"sim": SimLaunch, "robot": RobotLaunch, "view": ViewLaunch}
VIEW_ARGUMENTS = ("namespace", "robot", "use_sim_time", "state_publisher")


def arguments(mode: str) -> list[tuple[str, str, str]]:
    return [
        (name, "" if option.default in (None, ()) else str(option.default).lower(), OPTION_HELP[name])
        for name, option in KINDS[mode].model_fields.items()
        if mode != "view" or name in VIEW_ARGUMENTS
    ]


def nodes(mode: str, values: dict[str, str]) -> list[NodeEntry]:
    options = read_options(KINDS[mode], values)
    if isinstance(options, ViewLaunch):
        rviz = replace(_rviz(options, options.use_sim_time), essential=True)
        return [rviz, *([_state_publisher(options, options.use_sim_time)] if options.state_publisher else [])]
    assert isinstance(options, SimLaunch | RobotLaunch)
    simulated = options.simulated
    return [
        *map(with_description, sim_nodes(options) if isinstance(options, SimLaunch) else robot_nodes(options)),
        _state_publisher(options, simulated),
        *([] if simulated else [_camera(options)]),
        *([_joy(options)] if options.gamepad else []),
        *([_rviz(options, simulated)] if options.rviz else []),
    ]


def as_json(node: NodeEntry) -> dict[str, Any]:
    stock = {"ros2_bag": stock_command(node)} if node.name == RECORDER else {}
    return asdict(node) | {"remappings": node.remappings} | stock


def _state_publisher(options: Options, use_sim_time: bool) -> NodeEntry:
    name = "robot_state_publisher"
    parameters = {"robot_description": urdf_of(options.robot), "publish_frequency": 50.0, "use_sim_time": use_sim_time}
    return NodeEntry(name, name, name, options.namespace, parameters, essential=False)


def _rviz(options: Options, use_sim_time: bool) -> NodeEntry:
    layout = ("-d", str(CONFIG_DIR / "mochi.rviz"))
    return NodeEntry("rviz2", "rviz2", "rviz", options.namespace, {"use_sim_time": use_sim_time}, layout, False)


def _joy(options: Options) -> NodeEntry:
    """On wall time even beside a sim: the gamepad node takes a pause in its repeats for a lost pad."""
    return NodeEntry("joy", "game_controller_node", "joy", options.namespace, {"use_sim_time": False}, essential=False)


def _camera(options: Options) -> NodeEntry:
    """The stock libcamera driver. Named `camera`, it publishes the sim's camera topics."""
    width, height = load_robot(options.robot).camera.resolution_px
    parameters = {
        "width": width,
        "height": height,
        "format": "BGR888",  # libcamera's name for rgb8
        "sensor_mode": "1640:1232",  # a Camera Module 2's whole field; left to choose, libcamera crops it 2.5 times
        "frame_id": "camera_optical_frame",
        "camera_info_url": f"file://{CONFIG_DIR / 'camera_info.yaml'}",
    }
    return NodeEntry("camera_ros", "camera_node", "camera", options.namespace, parameters, essential=False)


def main() -> int:
    mode, *values = sys.argv[1:]
    try:
        if values:
            print(json.dumps([as_json(node) for node in nodes(mode, json.loads(values[0]))]))
        else:
            print(json.dumps(arguments(mode)))
    except MochiError as error:
        print(f"mochi: {error}", file=sys.stderr)
        return error.exit_status
    return 0
