"""Turns the node table into `ros2 launch` actions. Only the launch files import this."""

from typing import Any

from ament_index_python.packages import PackageNotFoundError, get_package_prefix
from launch.actions import DeclareLaunchArgument, LogInfo, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from mochi.bringup import NodeEntry, RobotOptions, SimOptions
from mochi_core.description import load_robot
from mochi_core.paths import CONFIG_DIR, MODEL_DIR


def declare(name: str) -> DeclareLaunchArgument:
    """The launch argument for one of the options."""
    option = (SimOptions.model_fields | RobotOptions.model_fields)[name]
    default = "" if option.default in (None, ()) else str(option.default).lower()
    return DeclareLaunchArgument(name, default_value=default, description=option.description)


def is_true(text: str) -> bool:
    return text.lower() in ("true", "1", "yes", "on")


def node_action(entry: NodeEntry, *, essential: bool = True, **more: Any) -> Node:
    # Without a type, launch would read text such as a URDF or a file named `1` as YAML.
    parameters = {
        name: ParameterValue(value, value_type=str) if isinstance(value, str) else value
        for name, value in entry.parameters.items()
    }
    return Node(
        package=entry.package,
        executable=entry.executable,
        name=entry.name,
        namespace=entry.namespace or None,
        parameters=[parameters],
        remappings=entry.remappings,
        output="screen",
        on_exit=Shutdown() if essential else None,
        **more,
    )


def state_publisher(robot_file: str, namespace: str, use_sim_time: bool) -> Node | LogInfo:
    """Publishes the URDF and the links' transforms."""
    if robot_file:
        from mochi_sim.model.export import model_files

        robot = load_robot(robot_file)
        urdf = model_files(robot)[f"{robot.name}.urdf"].decode()
    else:
        urdf = (MODEL_DIR / "mochi.urdf").read_text()
    name = "robot_state_publisher"
    parameters = {"robot_description": urdf, "publish_frequency": 50.0, "use_sim_time": use_sim_time}
    return _if_installed(NodeEntry(name, name, name, namespace, parameters), essential=False)


def rviz(namespace: str, use_sim_time: bool, *, essential: bool) -> Node | LogInfo:
    entry = NodeEntry("rviz2", "rviz2", "rviz", namespace, {"use_sim_time": use_sim_time})
    return _if_installed(entry, essential=essential, arguments=["-d", str(CONFIG_DIR / "mochi.rviz")])


def camera(robot_file: str, namespace: str) -> Node | LogInfo:
    """The stock libcamera driver. Named `camera`, it publishes the sim's camera topics."""
    width, height = load_robot(robot_file).camera.resolution_px
    parameters = {
        "width": width,
        "height": height,
        "format": "BGR888",  # libcamera's name for rgb8
        "frame_id": "camera_optical_frame",
        "camera_info_url": (CONFIG_DIR / "camera_info.yaml").as_uri(),
    }
    return _if_installed(NodeEntry("camera_ros", "camera_node", "camera", namespace, parameters), essential=False)


def _if_installed(entry: NodeEntry, **more: Any) -> Node | LogInfo:
    try:
        get_package_prefix(entry.package)
    except PackageNotFoundError:
        debian_name = "ros-jazzy-" + entry.package.replace("_", "-")
        return LogInfo(msg=f"{entry.package} is not installed, so it was not started: apt install {debian_name}")
    return node_action(entry, **more)
