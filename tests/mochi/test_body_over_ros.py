"""The body's topics, services and safety rules, end to end."""

import json
import os
import signal

import numpy as np
import psutil
import pytest
import yaml
from geometry_msgs.msg import Vector3
from rclpy.qos import DurabilityPolicy, ReliabilityPolicy
from sensor_msgs.msg import JointState
from std_srvs.srv import SetBool, Trigger

from mochi_core.joints import JOINT_NAMES
from mochi_core.paths import CONFIG_DIR
from mochi_core.ros import messages, topics
from support.ros import ON_ITS_FEET_M, Diagnostics, Watch


def stamps_s(heard):
    return [round(messages.to_seconds(message.header.stamp), 6) for message in heard]


def test_the_sim_alone_waits_for_nobody_and_offers_the_body_topics(ros, robot):
    wanted = (topics.JOINT_STATES, topics.IMU, topics.BATTERY, topics.SERVO_STATUS, topics.CAMERA_INFO, topics.CLOCK)
    joints, imu, battery, servos, camera, clock = heard = [ros.listen(topic) for topic in wanted]
    ros.start_node("mochi_sim")
    ros.wait_until(lambda: all(heard) and len(joints) > 60)
    assert np.diff(stamps_s(joints)[-30:]) == pytest.approx(0.02) and set(stamps_s(joints)[-30:-10]) <= set(
        stamps_s(imu)
    )
    assert messages.to_seconds(clock[-1].clock) == pytest.approx(stamps_s(joints)[-1], abs=0.5)
    assert list(joints[-1].name) == [servo.name for servo in servos[-1].status] == list(JOINT_NAMES)
    assert {pair.key for pair in servos[-1].status[0].values} == {"current_a", "voltage_v", "temperature_c", "errors"}
    assert imu[-1].header.frame_id == "imu_link" and imu[-1].linear_acceleration.z == pytest.approx(9.81, abs=1)
    assert 0.99 < battery[-1].percentage < 1 and battery[-1].current < 0 and camera[-1].k[0] > 100
    # 22 Wh of two lithium cells, 7.4 V nominal.
    assert battery[-1].design_capacity == pytest.approx(22 / 7.4) and 0 < battery[-1].charge < 22 / 7.4
    assert battery[-1].power_supply_technology == battery[-1].POWER_SUPPLY_TECHNOLOGY_LION
    # Latched topics reach a late subscriber.
    info, state = ros.listen(topics.BODY_INFO), ros.listen(topics.BODY_STATE)
    ros.wait_until(lambda: info and state)
    assert state[0].data == "armed"
    assert json.loads(info[0].data).items() >= {"kind": "sim", "model_hash": robot.model_hash}.items()


@pytest.mark.slow
def test_the_camera_shows_sky_above_floor(ros):
    images = ros.listen(topics.CAMERA_IMAGE)
    ros.start_sim()
    ros.wait_until(lambda: len(images) > 2)
    image = images[-1]
    assert (image.width, image.height, image.encoding, image.header.frame_id) == (
        320,
        240,
        "rgb8",
        "camera_optical_frame",
    )
    pixels = np.array(image.data, np.uint8).reshape(240, 320, 3)
    assert pixels[:40].mean() > pixels[-40:].mean() + 40 and pixels[-40:].std() > 2


def test_estop_cuts_torque_latches_and_ends_disarmed(ros):
    watch, commands = Watch(ros), ros.listen(topics.JOINT_COMMANDS)
    ros.start_sim("--real-time-factor", 2)
    watch.until_mode("standing")
    ros.wait_until(lambda: watch.body_states)
    assert ros.call("estop", SetBool, data=True).success
    watch.until_mode("limp")
    refusal = ros.call("arm", SetBool, data=True)
    assert not refusal.success and "release estop" in refusal.message
    ros.call("estop", SetBool, data=False)
    watch.for_sim_seconds(1.5)
    assert watch.body_states == ["armed", "estopped", "disarmed"]
    assert watch.position.z < ON_ITS_FEET_M and not commands[-1].position
    assert ros.call("arm", SetBool, data=True).success
    watch.until_mode("standing")
    assert watch.position.z > ON_ITS_FEET_M


@pytest.mark.slow
def test_pause_step_and_reset(ros):
    watch, odom = Watch(ros), ros.listen(topics.ODOM)
    ros.start_sim("--drive", 0.2, 0, 0)
    watch.for_sim_seconds(2.5)
    assert not ros.call("sim/step", Trigger).success
    ros.call("sim/pause", SetBool, data=True)
    ros.wait_wall(0.5)
    paused_at_s = watch.time_s
    for _ in range(3):
        assert ros.call("sim/step", Trigger).success
    ros.wait_until(lambda: watch.time_s > paused_at_s + 0.05)
    ros.wait_wall(0.3)
    assert watch.time_s == pytest.approx(paused_at_s + 0.06) and watch.position.x > 0.25
    ros.call("sim/reset", Trigger)
    ros.call("sim/pause", SetBool, data=False)
    watch.for_sim_seconds(0.3)
    assert abs(watch.position.x) < 0.1 and abs(odom[-1].pose.pose.position.x) < 0.1


def test_an_impossible_push_is_refused(ros):
    watch, process = Watch(ros), ros.start_sim()
    publisher = ros.publisher(topics.PUSH)
    ros.node.create_timer(0.1, lambda: publisher.publish(Vector3(x=float("nan"))))
    ros.wait_until(lambda: "sim/push ignored" in ros.output(process))
    watch.for_sim_seconds(0.5)
    assert watch.position.z > ON_ITS_FEET_M


@pytest.mark.slow
def test_on_low_battery_it_rests_and_the_diagnostics_say_why(ros):
    watch, diagnostics = Watch(ros), ros.listen(topics.DIAGNOSTICS)
    ros.start_node("mochi_sim", "-p", "battery_fraction:=0.1003", "-p", "wait_for:=[controller]")
    ros.start_node("mochi_control")
    watch.until_mode("resting")
    assert "sitting" in watch.modes
    ros.wait_until(lambda: any("battery is low" in status.message for array in diagnostics for status in array.status))


@pytest.mark.slow
def test_when_the_controller_dies_the_body_relaxes_and_a_new_one_rejoins(ros):
    watch = Watch(ros)
    ros.start_node("mochi_sim")
    controller = ros.start_node("mochi_control")
    watch.until_mode("standing")
    assert watch.body_states == ["armed"]
    controller.kill()
    ros.wait_until(lambda: watch.body_states[-1] == "disarmed")
    ros.start_node("mochi_control")
    watch.until_mode("limp")
    ros.call("arm", SetBool, data=True)
    watch.until_mode("standing")


@pytest.mark.slow
@pytest.mark.parametrize(
    "stop",
    [
        lambda pid: os.killpg(pid, signal.SIGINT),
        lambda pid: os.kill(pid, signal.SIGINT),
        lambda pid: os.kill(pid, signal.SIGKILL),
    ],
    ids=["ctrl-c", "sigint", "sigkill"],
)
def test_stopping_sits_it_down_disarms_and_leaves_no_process(ros, stop):
    watch, images = Watch(ros), ros.listen(topics.CAMERA_IMAGE)
    process = ros.start_sim("--drive", 0.1, 0, 0)
    watch.until_mode("walking")
    ros.wait_until(lambda: images)
    family = psutil.Process(process.pid).children(recursive=True)
    assert len(family) == 3  # two nodes and the renderer
    stop(process.pid)
    ros.wait_until(lambda: not any(map(is_running, family)) and process.poll() is not None)
    ros.wait_wall(0.3)
    assert watch.modes[-2:] == ["sitting", "resting"] and watch.body_states[-1] == "disarmed"
    assert process.returncode in (0, -signal.SIGKILL) and "Traceback" not in ros.output(process)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_everything_moves_into_a_namespace(ros):
    watch = Watch(ros, "/den")
    ros.start_sim("--namespace", "den")
    watch.until_mode("standing")
    ros.wait_until(lambda: ros.node.count_subscribers("/den/clock") == 2)
    names = {name for name, _ in ros.node.get_topic_names_and_types()}
    assert {name for name in names if not name.startswith("/den/")} <= {"/rosout", "/parameter_events"}
    assert "/den/diagnostics" in names


def test_the_rviz_layout_asks_for_what_the_publishers_offer(ros):
    displays = yaml.safe_load((CONFIG_DIR / "mochi.rviz").read_text())["Visualization Manager"]["Displays"]
    assert {"RobotModel", "TF", "Odometry"} <= {
        display["Class"].split("/")[1] for display in displays if display["Enabled"]
    }
    # robot_state_publisher sends the model once, and keeps it.
    (model,) = (display["Description Topic"] for display in displays if "Description Topic" in display)
    assert (model["Value"], model["Durability Policy"]) == ("robot_description", "Transient Local")
    ros.start_sim()
    ros.start_node("mochi_behaviour")
    for asked in (display["Topic"] for display in displays if "Topic" in display):
        ros.wait_until(lambda asked=asked: ros.node.count_publishers(asked["Value"]))
        offered = ros.node.get_publishers_info_by_topic(asked["Value"])[0].qos_profile
        assert offered.reliability == ReliabilityPolicy.RELIABLE or asked["Reliability Policy"] == "Best Effort"
        assert offered.durability == DurabilityPolicy.TRANSIENT_LOCAL or asked["Durability Policy"] == "Volatile"


def test_refused_joint_commands_are_said_on_the_terminal_once(ros):
    sim = ros.start_node("mochi_sim", "-p", "wait_for:=[controller]")
    states, commands = ros.listen(topics.JOINT_STATES), ros.publisher(topics.JOINT_COMMANDS)
    diagnostics = Diagnostics(ros)
    ros.wait_until(lambda: states)
    wrong = {"name": ["elbow"], "position": [0.0]}
    ros.node.create_timer(0.05, lambda: commands.publish(JointState(header=states[-1].header, **wrong)))
    for _ in range(2):
        diagnostics.until("sim", "joint_commands refused")
    ros.wait_until(lambda: "joint_commands refused" in ros.output(sim))
    assert ros.output(sim).count("[sim]: joint_commands refused") == 1
