"""Publishes what the controller reports about each cycle."""

import importlib.util
import json

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import TransformStamped
from nav_msgs.msg import Odometry
from rclpy.duration import Duration
from rclpy.node import Node
from std_msgs.msg import Float32MultiArray, MultiArrayDimension, String

from mochi_control.choices import ControllerChoice
from mochi_control.controller import Controller
from mochi_control.modes import Mode
from mochi_control.observation import ACTION_SIZE, LAYOUT
from mochi_control.policy import PolicyWalker
from mochi_core import rotations
from mochi_core.joints import LEGS
from mochi_core.ros import messages, topics
from mochi_core.state import BodyState, JointCommand

INFO_FORMAT = 1


class Outputs:
    def __init__(self, node: Node, choice: ControllerChoice) -> None:
        self._stand_rad = choice.robot.stand_pose_rad
        self._odom, self._mode = topics.ODOM.publisher(node), topics.CONTROLLER_MODE.publisher(node)
        self._cmd_vel, self._trace = topics.CONTROLLER_CMD_VEL.publisher(node), topics.CONTROLLER_TRACE.publisher(node)
        self._tf = None
        if importlib.util.find_spec("tf2_msgs"):  # ROS from wheels has none
            from tf2_msgs.msg import TFMessage

            self._tf = topics.Topic("tf", TFMessage, topics.STREAM).publisher(node)
        info = {"format": INFO_FORMAT, "model_hash": choice.robot.model_hash, **choice.identity}
        topics.CONTROLLER_INFO.publisher(node).publish(String(data=json.dumps(info)))
        self._published_mode: Mode | None = None
        self.publish_mode(Mode.LIMP)
        self._driver, self._published_driver = topics.CONTROLLER_DRIVER.publisher(node), ""
        self._last_cycle: tuple[Controller, BodyState, Time] | None = None

    def publish_driver(self, driver: str) -> None:
        if driver != self._published_driver:
            self._published_driver = driver
            self._driver.publish(String(data=driver))

    def publish_odom(self) -> None:
        """The last cycle's. Nothing is built for nobody: a message costs more than the odometry does."""
        if self._last_cycle is None or not (self._tf or self._odom.get_subscription_count()):
            return
        controller, state, stamp = self._last_cycle
        odometry, orientation_wxyz = controller.odometry, state.orientation_wxyz
        in_odom_m_s = np.append(rotations.rotate_xy(odometry.velocity_m_s, odometry.yaw_rad), 0)
        in_base_m_s = in_odom_m_s @ rotations.to_matrix(orientation_wxyz)[0]
        odom = messages.odometry(
            stamp, messages.ODOM_FRAME, odometry.position_m[0], orientation_wxyz[0], in_base_m_s, state.gyro_rad_s[0]
        )
        self._odom.publish(odom)
        if self._tf:
            self._tf.publish(self._tf.msg_type(transforms=[_transform(odom)]))

    def publish_mode(self, mode: Mode) -> None:
        if mode != self._published_mode:
            self._published_mode = mode
            self._mode.publish(String(data=mode.name.lower()))

    def wait_until_heard(self) -> None:
        self._mode.wait_for_all_acked(Duration(seconds=0.2))

    def publish(self, controller: Controller, state: BodyState, command: JointCommand, stamp: Time) -> None:
        self.publish_mode(Mode(controller.supervisor.mode[0]))
        self._last_cycle = controller, state, stamp
        self.publish_odom()
        if self._cmd_vel.get_subscription_count():
            self._cmd_vel.publish(messages.from_velocity(controller.steering.in_force[0], stamp))
        if self._trace.get_subscription_count():
            self._trace.publish(self._trace_of(controller, command))

    def _trace_of(self, controller: Controller, command: JointCommand) -> Float32MultiArray:
        """The policy's input and output while it has the legs; otherwise only the targets, as an action."""
        walker, terms = controller.walker, [("action", ACTION_SIZE)]
        values = (command.position_rad - self._stand_rad)[0, LEGS]
        if isinstance(walker, PolicyWalker) and controller.supervisor.balancing[0]:
            values, terms = np.append(walker.observation, walker.action_rad), [*LAYOUT, *terms]
        message = Float32MultiArray(data=values.tolist())
        message.layout.dim = [MultiArrayDimension(label=name, size=size, stride=size) for name, size in terms]
        return message


def _transform(odom: Odometry) -> TransformStamped:
    message = TransformStamped(header=odom.header, child_frame_id=odom.child_frame_id)
    translation = message.transform.translation
    translation.x, translation.y, translation.z = messages.xyz(odom.pose.pose.position)
    message.transform.rotation = odom.pose.pose.orientation
    return message
