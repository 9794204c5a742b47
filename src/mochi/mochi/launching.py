"""Turns launch_plan's answers into `ros2 launch` actions. It may import only what ROS's own Python has."""

import json
import subprocess
from pathlib import Path
from typing import Any

from ament_index_python.packages import PackageNotFoundError, get_package_prefix
from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, LogInfo, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from mochi_core.environment import keep_discovery_local, stop_threads_spinning


def describe(mode: str) -> LaunchDescription:
    arguments = _ask_plan(mode)

    def start(context: LaunchContext) -> list[Action]:
        keep_discovery_local()
        stop_threads_spinning()
        values = {name: context.launch_configurations[name] for name, _, _ in arguments}
        return [_action(**node) for node in _ask_plan(mode, json.dumps(values))]

    declared = [DeclareLaunchArgument(name, default_value=value, description=text) for name, value, text in arguments]
    return LaunchDescription([*declared, OpaqueFunction(function=start)])


def _ask_plan(*question: str) -> Any:
    executable = Path(get_package_prefix("mochi")) / "lib/mochi/launch_plan"
    done = subprocess.run([executable, *question], stdout=subprocess.PIPE)
    if done.returncode:
        raise RuntimeError("Mochi was not started; the reason is above")
    return json.loads(done.stdout)


def _action(package: str, namespace: str, parameters: dict, remappings: list, essential: bool, **more: Any) -> Action:
    try:
        get_package_prefix(package)
    except PackageNotFoundError:
        debian_name = "ros-jazzy-" + package.replace("_", "-")
        return LogInfo(msg=f"{package} is not installed, so it was not started: apt install {debian_name}")
    # Without a type, launch would read text such as a URDF or a file named `1` as YAML.
    typed = {name: ParameterValue(v, value_type=str) if isinstance(v, str) else v for name, v in parameters.items()}
    return Node(
        package=package,
        namespace=namespace or None,
        parameters=[typed],
        remappings=[tuple(pair) for pair in remappings],
        output="screen",
        on_exit=Shutdown() if essential else None,
        **more,
    )
