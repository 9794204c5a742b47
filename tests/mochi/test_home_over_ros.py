"""Perception, goals and the drop guard, over real topics."""

import json
from contextlib import closing

import numpy as np
import pytest
from geometry_msgs.msg import PointStamped, PoseStamped
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from std_msgs.msg import String
from std_srvs.srv import Trigger

from mochi_behaviour.growth.evidence import Evidence
from mochi_core.ranging import Scan
from mochi_core.ros import range_messages, topics
from support.commands import MOCHI
from support.ros import Diagnostics, Watch

pytestmark = pytest.mark.slow
SIM = (*MOCHI, "sim", "--headless", "--real-time-factor", "max")
EDGE = "format: 1\ndrops: [{at_m: [2.0, 0.0], size_m: [2.0, 4.0], depth_m: 0.06}]\n"
DOOR = """format: 1
walls: [{from_m: [1.4, 0.4], to_m: [1.4, 3.0]}, {from_m: [1.4, -0.4], to_m: [1.4, -3.0]}]
people: [{owner: true, start_s: 3.5, speed_m_s: 1.2, route_m: [[0.7, 0.0], [2.1, 0.0], [2.1, 1.5]]}]
"""


def cell_at(grid, x_m, y_m):
    origin, size_m = grid.info.origin.position, grid.info.resolution
    return grid.data[int((y_m - origin.y) / size_m) * grid.info.width + int((x_m - origin.x) / size_m)]


def test_driven_at_a_drop_it_stops_and_maps_it_and_goes_over_only_with_the_guard_off(ros, tmp_path):
    (scene := tmp_path / "edge.yaml").write_text(EDGE)
    watch, health, maps = Watch(ros), Diagnostics(ros), ros.listen(topics.LOCAL_MAP)
    ros.start(*MOCHI, "sim", "--headless", "--no-behaviour", "--scene", scene, "--drive", 0.5, 0, 0)
    health.until("controller", "the drop guard has stopped Mochi")
    ros.wait_until(lambda: maps and 100 in [cell_at(maps[-1], x_m, 0.02) for x_m in np.arange(1, 1.3, 0.05)])
    assert 0.6 < max(one.pose.pose.position.x for one in watch.truth) < 0.93 and maps[-1].header.frame_id == "odom"
    request = [Parameter("drop_guard", value=False).to_parameter_msg()]
    assert ros.call("controller/set_parameters", SetParameters, parameters=request).results[0].successful
    ros.wait_until(lambda: watch.position.x > 1.0)


def test_it_follows_through_a_door_with_no_band_goes_where_it_is_sent_and_feels_a_pat(ros, robot, tmp_path):
    (scene := tmp_path / "door.yaml").write_text(DOOR)
    watch, states, people = Watch(ros), ros.listen(topics.BEHAVIOUR_STATE), ros.listen(topics.PEOPLE)
    goals, statuses, maps = map(ros.listen, (topics.GOAL_STATUS, topics.BEHAVIOUR_STATUS, topics.LOCAL_MAP))
    health = ros.listen(topics.DIAGNOSTICS)
    ros.start(*SIM, "--grown", "--scene", scene)
    sent, moods, points = map(ros.publisher, (topics.GOAL_POSE, topics.BEHAVIOUR_MOOD, topics.BEHAVIOUR_LOOK_AT))
    ros.wait_until(lambda: watch.truth and abs(complex(watch.position.x, watch.position.y) - (2.1 + 1.5j)) < 0.9)
    ros.wait_until(lambda: people and [marker.text for marker in people[-1].markers] == ["owner"])
    assert any((pair.key, pair.value) == ("sight", "camera") for one in health for pair in one.status[0].values)
    assert "searching" in [state.data for state in states] and "fallen" not in watch.modes
    assert cell_at(maps[-1], 1.4, 0) == 0 and 100 in [cell_at(maps[-1], x_m, 0.7) for x_m in np.arange(1.2, 1.6, 0.05)]

    goal = PoseStamped()
    goal.pose.position.x, goal.pose.position.y = 2.3, 0.2
    for goal.header.frame_id, outcome in (("map", "refused"), ("odom", "reached")):
        sent.publish(goal)
        ros.wait_until(lambda outcome=outcome: goals and json.loads(goals[-1].data)["state"] == outcome)
    assert abs(complex(watch.position.x, watch.position.y) - (2.3 + 0.2j)) < 0.3

    watch.for_sim_seconds(2.5)
    assert ros.call("sim/pat", Trigger).success
    ros.wait_until(lambda: "patted" in [state.data for state in states])
    moods.publish(String(data="proud"))
    ros.wait_until(lambda: json.loads(statuses[-1].data)["mood"] == "proud")
    behind = PointStamped()
    behind.header.frame_id, behind.point.x = "base_link", -1.0
    points.publish(behind)
    ros.wait_until(lambda: "where it was told" in json.loads(statuses[-1].data)["doing"])
    with closing(Evidence(robot, pytest.fail)) as evidence:
        assert evidence.revision() == (0, 0)


def test_a_scan_in_another_frame_or_with_too_many_rays_is_refused_by_name(ros):
    health = Diagnostics(ros)
    ros.start_node("mochi_perception")
    scans, scan = ros.publisher(topics.SCAN), range_messages.from_scan(Scan(1.0, np.ones(4001)))
    ros.node.create_timer(0.1, lambda: scans.publish(scan))
    health.until("perception", "scan refused: it has 4001 rays, and the limit is 4000")
    scan.header.frame_id = "laser"
    health.until("perception", "scan refused: its frame is 'laser', not lidar_link")
