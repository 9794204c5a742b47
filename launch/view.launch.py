"""rviz with the shipped layout, for a Mochi that is already running."""

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction

from mochi import launching
from mochi.bringup import Options, read_options
from mochi_core.environment import keep_discovery_local


def _start(context: LaunchContext) -> list[Action]:
    keep_discovery_local()
    given = context.launch_configurations
    options = read_options(Options, {name: given[name] for name in ("namespace", "robot")})
    use_sim_time = launching.is_true(given["use_sim_time"])
    actions = [launching.rviz(options.namespace, use_sim_time, essential=True)]
    if launching.is_true(given["state_publisher"]):
        actions.append(launching.state_publisher(options.robot, options.namespace, use_sim_time))
    return actions


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            *map(launching.declare, ("namespace", "robot")),
            DeclareLaunchArgument(
                "use_sim_time", default_value="true", description="Follow /clock; false for a real robot"
            ),
            DeclareLaunchArgument(
                "state_publisher",
                default_value="true",
                description="Also publish the model and its TF; needed beside `mochi sim`, not beside sim.launch.py",
            ),
            OpaqueFunction(function=_start),
        ]
    )
