"""What the launch files are told to start. tests/workspace runs them, where there is a `ros2 launch`."""

import pytest

from mochi import launch_plan
from mochi_core.errors import InputError
from support.commands import edited_config


def plan(mode, **given):
    defaults = {name: default for name, default, _ in launch_plan.arguments(mode)}
    return {node.name: node for node in launch_plan.nodes(mode, defaults | given)}


@pytest.mark.parametrize(
    ("mode", "given", "names", "simulated"),
    [
        ("sim", {"rviz": "true"}, {"sim", "controller", "robot_state_publisher", "rviz"}, True),
        ("robot", {"port": "a port"}, {"bridge", "controller", "robot_state_publisher", "camera"}, False),
        ("robot", {"emulate": "true"}, {"virtual_board", "bridge", "controller", "robot_state_publisher"}, True),
        ("view", {"state_publisher": "false"}, {"rviz"}, True),
    ],
)
def test_each_mode_starts_its_nodes_on_one_clock(mode, given, names, simulated):
    nodes = plan(mode, **given)
    assert nodes.keys() == names
    assert {node.parameters.get("use_sim_time", False) for node in nodes.values()} == {simulated}


def test_text_arguments_become_typed_parameters_and_a_users_robot_reaches_rviz(tmp_path):
    robot = edited_config("robot.yaml", tmp_path, lambda description: description.update(name="other"))
    nodes = plan("sim", drive="0.2 0 0", seed="3", robot=str(robot))
    assert (nodes["controller"].parameters["drive"], nodes["sim"].parameters["seed"]) == ([0.2, 0, 0], 3)
    assert '<robot name="other">' in nodes["robot_state_publisher"].parameters["robot_description"]
    with pytest.raises(InputError, match="seed"):
        plan("sim", seed="three")
