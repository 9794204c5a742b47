"""`mochi people` on bags of a known walk, from scanners that stand, ride and rock."""

import json

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from mochi.cli.people import people
from mochi_core.description import load_robot
from mochi_core.errors import InputError
from mochi_records.bags.storage.cdr import ROBOT_TOPIC, STRING, Message, encode, new
from support.bags import write_humble, write_mcap
from support.legs import ROOM, Walker, box, chair, scan_of

WALKER = Walker([(0, 2.2 - 1.8j), (4, 2.2 + 1.8j)])
WALLS, POSTS = [*ROOM, *box(-1 + 1j, 0.5 + 1.6j)], [*chair(1 - 1.2j), (3 + 1j, 0.05), (3.2 + 1j, 0.05)]
TIMES_S = np.arange(40) / 10
EPOCH_S = 1_700_000_000


def header(time_s, frame):
    stamp = new("builtin_interfaces/msg/Time", *divmod(round((EPOCH_S + time_s) * 1e9), 10**9))
    return new("std_msgs/msg/Header", stamp, frame)


def message(topic, kind, time_s, *fields):
    log_ns = round((EPOCH_S + time_s) * 1e9)
    return Message(topic, kind, log_ns, log_ns, encode(kind, *fields))


def laser(time_s, ranges_m, topic="/scan", frame="laser", step_rad=2 * np.pi / 450):
    ranges_m = np.where(np.isfinite(ranges_m), ranges_m, 0).astype(np.float32)  # as many drivers have it
    fields = -np.pi, np.pi, step_rad, 0.0, 0.1, 0.02, 12.0, ranges_m, np.zeros(0, np.float32)
    return message(topic, "sensor_msgs/msg/LaserScan", time_s, header(time_s, frame), *fields)


def odometry(time_s, xyz_m, turn, topic="/odom"):
    pose = new(
        "geometry_msgs/msg/Pose",
        new("geometry_msgs/msg/Point", *xyz_m),
        new("geometry_msgs/msg/Quaternion", *turn.as_quat()),
    )
    still = new("geometry_msgs/msg/Twist", *[new("geometry_msgs/msg/Vector3", 0, 0, 0)] * 2)
    pose = new("geometry_msgs/msg/PoseWithCovariance", pose, np.zeros(36))
    twist = new("geometry_msgs/msg/TwistWithCovariance", still, np.zeros(36))
    return message(topic, "nav_msgs/msg/Odometry", time_s, header(time_s, "odom"), "base_link", pose, twist)


def tf(topic, time_s, parent, child, xyz_m, turn):
    shift, turn = new("geometry_msgs/msg/Vector3", *xyz_m), new("geometry_msgs/msg/Quaternion", *turn.as_quat())
    transform = new("geometry_msgs/msg/Transform", shift, turn)
    stamped = new("geometry_msgs/msg/TransformStamped", header(time_s, parent), child, transform)
    return message(topic, "tf2_msgs/msg/TFMessage", time_s, [stamped])


def ranges_at(time_s, position_m=0j, yaw_rad=0.0, posts=()):
    rng = np.random.default_rng(round(time_s * 10))
    return scan_of(time_s, WALLS, [*POSTS, *WALKER.legs(time_s), *posts], rng, position_m, yaw_rad).ranges_m


def run(capsys, bag, **options):
    people(bag, as_json=True, **options)
    printed = capsys.readouterr()
    return json.loads(printed.out), printed.err


def check(result, frame, truth=WALKER.at):
    assert (result["format"], result["frame"]) == (1, frame)
    assert [scan["time_s"] for scan in result["scans"]] == pytest.approx(TIMES_S, abs=1e-5)
    assert len({person["id"] for scan in result["scans"] for person in scan["people"]}) == 1
    for scan in result["scans"][15:]:
        (person,) = scan["people"]
        assert abs(complex(person["x_m"], person["y_m"]) - truth(scan["time_s"])) < 0.2


def test_a_still_scanner_on_any_topic_in_either_storage(tmp_path, capsys):
    recorded = [laser(time_s, ranges_at(time_s), "/front/ranges") for time_s in TIMES_S]
    result, notes = run(capsys, write_mcap(tmp_path / "a.mcap", recorded))
    check(result, "laser")
    assert not notes
    assert run(capsys, write_humble(tmp_path / "a.db3", recorded))[0] == result
    people(tmp_path / "a.db3")
    assert "People in 40 scans on /front/ranges" in capsys.readouterr().out


@pytest.mark.parametrize("source", ["odom", "tf"])
def test_a_scanner_mounted_upside_down_and_askew_on_a_wheeled_robot(tmp_path, capsys, source):
    recorded = [tf("/tf_static", 0, "base_link", "laser", (0.3, 0, 0.05), Rotation.from_euler("xz", [np.pi, 1]))]
    for time_s in TIMES_S:
        yaw_rad, xyz_m = 0.4 * time_s, (0.2 * time_s, 0, 0)
        turn = Rotation.from_euler("z", yaw_rad)
        ranges_m = ranges_at(time_s, xyz_m[0] + 0.3 * np.exp(1j * yaw_rad), yaw_rad + 1)
        by_tf = tf("/tf", time_s, "odom", "base_link", xyz_m, turn)
        recorded += [odometry(time_s, xyz_m, turn) if source == "odom" else by_tf]
        recorded += [laser(time_s, np.roll(ranges_m[::-1], 1))]
    result, notes = run(capsys, write_mcap(tmp_path / "a.mcap", recorded))
    check(result, "odom")
    assert not notes


def test_mochis_own_bag_with_rays_that_meet_the_floor_and_no_tf(tmp_path, capsys):
    robot, angles_rad = load_robot(), np.linspace(-np.pi, np.pi, 450, endpoint=False)
    recorded = [message(f"/a/{ROBOT_TOPIC}", STRING, 0, robot.model_dump_json())]
    for time_s in TIMES_S:
        turn, xyz_m = Rotation.from_euler("x", 0.11 * np.sin(17 * time_s)), (0.15 * time_s, 0, 0.16 + time_s / 1e3)
        x_m, y_m, z_m = xyz_m + turn.apply(robot.lidar.position_m)
        falls = -turn.apply(np.column_stack([np.cos(angles_rad), np.sin(angles_rad), 0 * angles_rad]))[:, 2]
        ranges_m = np.minimum(ranges_at(time_s, complex(x_m, y_m)), z_m / np.maximum(falls, 1e-9))
        recorded += [odometry(time_s, xyz_m, turn, "/a/odom"), laser(time_s, ranges_m, "/a/scan", "lidar_link")]
        recorded += [odometry(time_s, (9, 9, 0), turn, "/b/odom")]
    result, notes = run(capsys, write_mcap(tmp_path / "a.mcap", recorded))
    check(result, "odom")
    assert not notes


def test_a_moving_scanner_with_no_odometry_takes_neither_furniture_nor_its_own_wheel_for_a_person(tmp_path, capsys):
    recorded = []
    for time_s in TIMES_S:
        position_m, yaw_rad = -1 + 0.5 * time_s, 0.3 * time_s
        wheel = position_m - 0.5 * np.exp(1j * yaw_rad), 0.06
        recorded.append(laser(time_s, ranges_at(time_s, position_m, yaw_rad, [wheel])))
    result, _ = run(capsys, write_mcap(tmp_path / "a.mcap", recorded))
    check(result, "laser", lambda time_s: (WALKER.at(time_s) + 1 - 0.5 * time_s) * np.exp(-0.3j * time_s))


def test_what_is_wrong_with_a_bag_is_named(tmp_path, capsys):
    ranges_m = ranges_at(0)
    with pytest.raises(InputError, match="does not exist"):
        people(tmp_path / "none")
    with pytest.raises(InputError, match="no usable LaserScan; it holds /odom"):
        people(write_mcap(tmp_path / "a.mcap", [odometry(0, (0, 0, 0), Rotation.identity())]))
    recorded = [laser(0, ranges_m, "/left"), laser(0, ranges_m, "/right")]
    recorded += [laser(0.1, ranges_m, "/left", step_rad=np.nan), recorded[0]._replace(content=b"\0\1\0\0cut")]
    two = write_mcap(tmp_path / "b.mcap", recorded)
    with pytest.raises(InputError, match="several scanners; choose with --topic: /left, /right"):
        people(two)
    with pytest.raises(InputError, match="no scans on 'rear'"):
        people(two, topic="rear")
    result, notes = run(capsys, two, topic="left")
    assert result["scans"] == [{"time_s": 0, "people": []}, {"time_s": 0.1, "people": []}]
    assert "2 messages on /left were unusable" in notes


def test_a_second_scanner_on_the_topic_is_named_and_left_out(tmp_path, capsys):
    recorded = [laser(time_s, ranges_at(time_s)) for time_s in TIMES_S]
    recorded += [laser(time_s - 0.03, ranges_at(time_s, 1j, 2.0), frame="rear") for time_s in TIMES_S[::2]]
    result, notes = run(capsys, write_mcap(tmp_path / "a.mcap", sorted(recorded, key=lambda one: one.log_ns)))
    check(result, "laser")
    assert "second publisher" in notes and "20 scans in 'rear' were left out" in " ".join(notes.split())


@pytest.mark.parametrize("doubled", ["/scan", "/odom"])
def test_a_second_publisher_in_the_same_frame_is_named(tmp_path, capsys, doubled):
    recorded, level = [tf("/tf_static", 0, "base_link", "laser", (0, 0, 0), Rotation.identity())], Rotation.identity()
    for time_s in TIMES_S:
        recorded += [odometry(time_s, (0, 0, 0), level), laser(time_s, ranges_at(time_s))]
        other_s = time_s + 0.02
        recorded += [
            laser(other_s, ranges_at(time_s, 1j)) if doubled == "/scan" else odometry(other_s, (3, 0, 0), level)
        ]
    _, notes = run(capsys, write_mcap(tmp_path / "a.mcap", recorded))
    assert f"{doubled} has a second publisher" in notes and notes.count("note:") == 1
