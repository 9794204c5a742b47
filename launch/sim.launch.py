"""Mochi in simulation: the nodes of `mochi sim`, with TF and, on request, rviz."""

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction

from mochi import launching
from mochi.bringup import SimOptions, read_options, sim_nodes
from mochi_core.environment import keep_discovery_local


def _start(context: LaunchContext) -> list[Action]:
    keep_discovery_local()
    given = context.launch_configurations
    options = read_options(SimOptions, {name: given[name] for name in SimOptions.model_fields})
    actions = [launching.node_action(node) for node in sim_nodes(options)]
    actions.append(launching.state_publisher(options.robot, options.namespace, use_sim_time=True))
    if launching.is_true(given["rviz"]):
        actions.append(launching.rviz(options.namespace, use_sim_time=True, essential=False))
    return actions


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            *map(launching.declare, SimOptions.model_fields),
            DeclareLaunchArgument("rviz", default_value="false", description="Open rviz with the shipped layout"),
            OpaqueFunction(function=_start),
        ]
    )
