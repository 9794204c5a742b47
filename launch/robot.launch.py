"""Mochi on its servo board: the nodes of `mochi robot`, with TF, the camera driver and, on request, rviz."""

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction

from mochi import launching
from mochi.bringup import RobotOptions, read_options, robot_nodes
from mochi_core.environment import keep_discovery_local


def _start(context: LaunchContext) -> list[Action]:
    keep_discovery_local()
    given = context.launch_configurations
    options = read_options(RobotOptions, {name: given[name] for name in RobotOptions.model_fields})
    actions = [launching.node_action(node) for node in robot_nodes(options)]
    actions.append(launching.state_publisher(options.robot, options.namespace, use_sim_time=options.emulate))
    if not options.emulate:
        actions.append(launching.camera(options.robot, options.namespace))
    if launching.is_true(given["rviz"]):
        actions.append(launching.rviz(options.namespace, use_sim_time=options.emulate, essential=False))
    return actions


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            *map(launching.declare, RobotOptions.model_fields),
            DeclareLaunchArgument("rviz", default_value="false", description="Open rviz with the shipped layout"),
            OpaqueFunction(function=_start),
        ]
    )
