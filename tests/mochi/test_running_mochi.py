"""`mochi status`, `arm`, `stop` and `param`, and the parameters that docs/topics.md promises, on running nodes."""

import json
import re
import sys

import pytest
from geometry_msgs.msg import Twist
from rcl_interfaces.srv import DescribeParameters, ListParameters
from rclpy.parameter import Parameter
from std_srvs.srv import SetBool

from mochi import client
from mochi.cli.status import Heard, why_not_moving
from mochi_core.ros import topics
from mochi_hardware.firmware_build import host_library
from support.commands import MOCHI, ROOT
from support.release import command
from support.ros import Watch

PAGE = (ROOT / "docs/topics.md").read_text()
LIMIT = "steering.limits.forward_m_s"


@pytest.fixture
def mochi(ros, monkeypatch):
    """Runs a command in this process, and gives its output or its refusal."""
    monkeypatch.setenv("ROS_DOMAIN_ID", ros.variables["ROS_DOMAIN_ID"])

    def run(line, status=0):
        done = command(*line.split(), status=(status,))
        return done.stdout + done.refusal

    return run


def documented_parameters():
    """For each node, each parameter's type, whether it is live, and its description."""
    return {
        node: {
            name: (kind, "live" in ways, description)
            for name, kind, ways, description in re.findall(r"(?m)^\| `(.+?)` \| (.+?) \|.*\|(.*?)\| (.+?) \|$", table)
        }
        for node, table in re.findall(r"(?ms)^### `(\w+)`$(.*?)(?=^#|\Z)", PAGE)
    }


def described_parameters(ros, node):
    names = ros.call(f"{node}/list_parameters", ListParameters).result.names
    names = [name for name in names if name not in ("use_sim_time", "start_type_description_service")]
    return {
        one.name: (Parameter.Type(one.type).name.lower().replace("_array", "[]"), not one.read_only, one.description)
        for one in ros.call(f"{node}/describe_parameters", DescribeParameters, names=names).descriptors
    }


@pytest.mark.slow
def test_every_documented_parameter_is_listed_and_described_by_its_running_node(ros, mochi, tmp_path):
    def start(module, *parameters, namespace="/"):
        words = [word for parameter in parameters for word in ("-p", parameter)]
        ros.start(sys.executable, "-P", "-m", module, "--ros-args", "-r", f"__ns:={namespace}", *words)

    # With no clock, the trials node waits. With no port, so does the bridge.
    start("mochi.growth.node", "use_sim_time:=true", namespace="/shed")
    start("mochi_hardware.node", f"port:={tmp_path / 'absent'}", "wait_for_port_s:=600.0", namespace="/shed")
    for sensor in ("lidar", "depth"):  # with no clock, they open nothing
        start(f"mochi_hardware.sensors.{sensor}_node", "use_sim_time:=true", namespace="/shed")
    start("mochi_perception.node", namespace="/shed")
    board = f"firmware:={host_library()}", f"port:={tmp_path / 'port'}", "headless:=true", "sight:=stand-in"
    start("mochi_sim.board.node", *board, namespace="/hall")
    ros.start(sys.executable, "-P", ROOT / "tests/support/eye_panels.py", "--ros-args", "-r", "__ns:=/hall")
    flags = "--drive", 0, 0, 0, "--dashboard", "--dashboard-port", 0, "--gamepad", "--record", tmp_path / "bag"
    ros.start(*MOCHI, "sim", "--headless", "--real-time-factor", 0.1, *flags)

    documented = documented_parameters()
    elsewhere = {"trials": "/shed", "bridge": "/shed", "virtual_board": "/hall", "eyes": "/hall"}
    elsewhere |= {"lidar": "/shed", "depth": "/shed", "perception": "/shed"}
    assert len(documented) == 13 and documented["controller"][LIMIT][:2] == ("double", True)
    for node, parameters in documented.items():
        assert described_parameters(ros, f"{elsewhere.get(node, '')}/{node}") == parameters
    listed = json.loads(mochi("param list --json"))["nodes"]
    assert listed.keys() >= documented.keys() - elsewhere.keys()
    assert listed["controller"]["drive"]["value"] == [0, 0, 0] and listed["sim"]["duration"]["value"] is None
    assert "the body has a fault (not connected)" in mochi("status --namespace shed")
    assert "refused: fault: not connected" in mochi("arm --namespace shed", 1)


@pytest.mark.slow
def test_a_running_mochi_is_tuned_stopped_and_armed_and_says_why_it_stands(ros, mochi, tmp_path):
    (tmp_path / "mine.yaml").write_text(f"controller: {{ros__parameters: {{{LIMIT}: 0.15}}}}")
    watch, info = Watch(ros), ros.listen(topics.CONTROLLER_INFO)
    ros.start_sim("--params-file", tmp_path / "mine.yaml", "--drive", 0.3, 0, 0)
    watch.until_mode("walking")

    def cause():
        return json.loads(mochi("status --json"))["cause"]

    assert mochi("status").startswith("Mochi is walking. The person's command in force is 0.15 m/s forwards")
    assert mochi(f"param set controller {LIMIT} 1") == f"{LIMIT} is now 1\n"
    assert mochi(f"param get controller {LIMIT}") == "1.0\n"
    ros.wait_until(lambda: len(info) == 2)
    for words, complaint in [
        (f"controller {LIMIT} -0.1", "out of range"),
        (f"controller {LIMIT} fast", "Wrong parameter type"),
        ("controller steering.limits.forwards_m_s 0.1", f"did you mean '{LIMIT}'"),
        ("controler seed 1", "did you mean 'controller'"),
        ("sim real_time_factor 0", "a positive number, or max"),
        ("sim seed 1", "seed is read-only"),
    ]:
        assert complaint in mochi(f"param set {words}", 2)
    assert mochi("param set sim real_time_factor 1.5")
    assert re.search(r"real_time_factor +1.5 +live +Simulated seconds", mochi("param list sim"))

    person = ros.publisher(topics.CMD_VEL)
    teleop = ros.node.create_timer(0.05, lambda: person.publish(Twist()))
    watch.until_mode("standing")
    teleop.cancel()
    watch.for_sim_seconds(1)
    assert cause() == "no_command" and len(info) == 2
    assert "`mochi stop --release`" in mochi("stop") and cause() == "stopped"
    assert "Mochi is stopped, so it was not armed" in mochi("arm", 1)
    assert "released (disarmed)" in mochi("stop --release") and cause() == "disarmed"
    assert mochi("arm") == "Mochi is armed.\n" and mochi("arm --off") == "Torque is off (disarmed).\n"
    ros.wait_until(lambda: watch.body_states[-4:] == ["estopped", "disarmed", "armed", "disarmed"])
    assert mochi("arm") and ros.call("sim/pause", SetBool, data=True).success and cause() == "paused"


def test_with_no_mochi_each_command_says_so(mochi, monkeypatch):
    monkeypatch.setattr(client, "FINDS_WITHIN_S", 0.1)
    assert json.loads(mochi("status --json --namespace den", 1))["cause"] == "no_body"
    for line in ("arm", "stop", "param list"):
        assert "no Mochi was found" in mochi(f"{line} --namespace den", 1)
    assert "namespace" in mochi("arm --namespace 2fast", 2)


def test_arm_refuses_two_bodies_and_never_repeats_a_request(ros, mochi, monkeypatch):
    """The test's node offers the service, and is not spun while a command waits."""
    monkeypatch.setattr(client, "ANSWERS_WITHIN_S", 0.5)
    requests = []
    ros.node.create_service(SetBool, "arm", lambda request, response: requests.append(request) or response)
    assert "/arm did not answer" in mochi("arm", 1)
    ros.node.create_service(SetBool, "arm", lambda request, response: requests.append(request) or response)
    assert "neither was armed" in mochi("arm", 1)
    ros.wait_wall(0.2)
    assert len(requests) == 1


@pytest.mark.parametrize(
    ("heard", "reports", "cause", "words"),
    [
        ({"body": "fault"}, {"bridge": "fault: left_knee is overheating"}, "fault", "(left_knee is overheating)"),
        ({"body": "disarmed"}, {"bridge": "disarmed: no commands"}, "disarmed", "(no commands). `mochi arm`"),
        ({"body": "disarmed", "command": None}, {"controller": None}, "no_controller", "no controller"),
        ({"command": None}, {"sim": "waiting for the behaviour"}, "no_behaviour", "waiting for the behaviour"),
        ({"command": None}, {"controller": "no imu/data"}, "no_readings", "no imu/data"),
        (
            {"mode": "resting"},
            {"controller": "resting: a servo is hot (left_knee)"},
            "resting",
            "because a servo is hot",
        ),
        ({"mode": "sitting"}, {"controller": "resting: the battery is low"}, "resting", "because the battery is low"),
        ({"mode": "fallen"}, {}, "fallen", "fallen"),
        ({"mode": "lifted"}, {}, "lifted", "Put it down"),
        ({"driver": "person"}, {"behaviour": "manual"}, "no_command", "behaviour/enable"),
        (
            {"behaviour": "following"},
            {"controller": "standing still: the behaviour has gone silent"},
            "no_behaviour",
            "",
        ),
        ({"behaviour": "locked"}, {}, "locked", "`mochi growth`"),
        ({"behaviour": "waiting"}, {}, "no_owner", "sees no owner"),
        ({"behaviour": "following"}, {}, "owner_near", "as near"),
        ({"behaviour": "stuck"}, {}, "stuck", "in its way"),
        ({"mode": "performing"}, {}, None, "a trick"),
    ],
)
def test_status_names_the_first_cause(heard, reports, cause, words):
    standing = {"body": "armed", "mode": "standing", "driver": "behaviour", "command": (0, 0, 0)}
    nodes = {name: {"message": text} for name, text in ({"controller": "standing"} | reports).items() if text}
    found, why = why_not_moving(Heard(**standing | heard, nodes=nodes))
    assert found == cause and words in why and (not cause or f"`{cause}`" in PAGE)


def test_every_topic_is_in_the_docs_with_its_type():
    for topic in (one for one in vars(topics).values() if isinstance(one, topics.Topic)):
        row = re.search(rf"(?m)^\|[^|]*`/?{topic.name}`[^|]*\|(.*)", PAGE)
        assert row and topic.message_type.__name__ in row[1], topic.name
        assert ("latched" in row[1].partition("|")[0]) == (topic.qos is topics.LATCHED), topic.name
