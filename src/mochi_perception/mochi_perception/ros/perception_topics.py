"""Runs one `Perception` on a node's topics."""

import math
from dataclasses import replace

import numpy as np
from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan, PointCloud2

from mochi_core import rotations
from mochi_core.description import Robot
from mochi_core.plane import Pose
from mochi_core.ranging import DEPTH_PERIOD_S, SCAN_PERIOD_S
from mochi_core.ros import messages, range_messages, topics
from mochi_core.ros.runtime import MochiNode
from mochi_perception.perception import Perception
from mochi_perception.ros.camera_input import CameraInput
from mochi_perception.ros.outputs import PerceptionOutputs

MOST_RAYS = 4000  # the work grows faster than the count, and the behaviour waits for it


class PerceptionTopics:
    """The node passes on each `odom`. `lossless` asks for every reading, as lock-step must."""

    def __init__(self, node: MochiNode, robot: Robot, badge: int, *, by_camera: bool, lossless: bool) -> None:
        self._warn, self._robot = node.warn, robot
        pictures = topics.CAMERA_IMAGE if lossless else replace(topics.CAMERA_IMAGE, qos=topics.FROM_ANYONE)
        self.camera, self._outputs = (
            CameraInput(node, robot.camera, pictures if by_camera else None),
            PerceptionOutputs(node),
        )
        self.restart(badge)
        qos = topics.STREAM if lossless else topics.SENSOR
        if robot.lidar:
            replace(topics.SCAN, qos=qos).subscribe(node, self._on_scan)
        if robot.depth:
            replace(topics.DEPTH_POINTS, qos=qos).subscribe(node, self._on_depth)

    @property
    def problem(self) -> str:
        return "; ".join(filter(None, (self.perception.problem, self.camera.problem)))

    def restart(self, badge: int) -> None:
        self.perception = Perception(self._robot, badge)
        self._scan_s = self._depth_s = -math.inf

    def has_readings_before(self, time_s: float) -> bool:
        """All that a simulated body has sent by the cycle before."""
        sensors = ((self._robot.lidar, self._scan_s, SCAN_PERIOD_S), (self._robot.depth, self._depth_s, DEPTH_PERIOD_S))
        until_s = time_s - 2 * self._robot.period_s
        return all(max(latest_s, 0) + period_s > until_s for sensor, latest_s, period_s in sensors if sensor)

    def add_odom(self, odom: Odometry) -> None:
        time_s, values = messages.to_seconds(odom.header.stamp), messages.pose_values(odom.pose.pose)
        self.perception.poses.add(time_s, values[:3], values[3:])
        self.camera.note_odom(time_s)

    def pose_of(self, odom: Odometry) -> Pose:
        x_m, y_m, _, *orientation_wxyz = messages.pose_values(odom.pose.pose)
        return Pose(complex(x_m, y_m), float(rotations.yaw_rad(np.array(orientation_wxyz))))

    def publish(self, time_s: float) -> None:
        self._outputs.publish(self.perception, time_s)

    def _on_scan(self, message: LaserScan) -> None:
        try:
            if message.header.frame_id != range_messages.LIDAR_FRAME:
                raise ValueError(f"its frame is {message.header.frame_id[:40]!r}, not {range_messages.LIDAR_FRAME}")
            if len(message.ranges) > MOST_RAYS:
                raise ValueError(f"it has {len(message.ranges)} rays, and the limit is {MOST_RAYS}")
            scan = range_messages.to_scan(message)
        except ValueError as error:
            self._warn(f"scan refused: {error}")
            return
        if scan.end_s != self._scan_s or self.perception.problem:  # lock-step sends the last one again
            self._scan_s = scan.end_s
            self.perception.add_scan(scan)

    def _on_depth(self, message: PointCloud2) -> None:
        try:
            frame = range_messages.to_depth_frame(message)
        except ValueError as error:
            self._warn(f"depth/points refused: {error}")
            return
        if frame.time_s != self._depth_s or self.perception.problem:
            self._depth_s = frame.time_s
            self.perception.add_depth(frame)
