"""Bags of real runs with no nodes: the recorder's own writer, fed with the nodes' own messages."""

import json

import numpy as np
from rclpy.serialization import serialize_message
from std_msgs.msg import String

from mochi_control.controller import Controller
from mochi_control.modes import Mode
from mochi_core.kinematics import stand_height_m
from mochi_core.ros import messages, topics
from mochi_core.state import GRAVITY_M_S2
from mochi_records.bags.recorded_topics import type_name
from mochi_records.bags.recording import Recording, shipped_urdf
from mochi_records.bags.stretches import RULES
from mochi_records.measures import MEASURES
from mochi_records.trajectories import Trajectories
from support.station import Station, inject


class Tape:
    """Takes a controller's place: it records each cycle, and keeps what a suite would of the truth."""

    def __init__(self, folder, choice, world, kind="sim", namespace=""):
        self.folder, self._world, self._robot, self._controller = folder, world, choice.robot, Controller(choice)
        self._recording = Recording(folder, choice.robot, shipped_urdf(choice.robot), namespace)
        self._mode, self._samples = None, []
        self._add(topics.BODY_INFO, String(data=json.dumps({"kind": kind})), 0)

    def step(self, state, health, velocity):
        controller, world, time_s = self._controller, self._world, state.time_s
        command, stamp = controller.step(state, health, velocity), messages.to_stamp(time_s)
        joints, imu = messages.from_body_state(state, self._robot.imu)
        truth, still = world.truth, np.zeros(3)
        true_pose = truth.position_m[0], truth.orientation_wxyz[0]
        believed_pose = controller.odometry.position_m[0], state.orientation_wxyz[0]
        for topic, message in {
            "JOINT_STATES": joints,
            "IMU": imu,
            "GROUND_TRUTH": messages.odometry(stamp, "world", *true_pose, still, still),
            "JOINT_COMMANDS": messages.from_joint_command(command, stamp),
            "ODOM": messages.odometry(stamp, "odom", *believed_pose, still, still),
            "CONTROLLER_CMD_VEL": messages.from_velocity(controller.steering.in_force[0], stamp),
        }.items():
            self._add(getattr(topics, topic), message, time_s)
        if (mode := Mode(controller.supervisor.mode[0])) != self._mode:
            self._mode = mode
            self._add(topics.CONTROLLER_MODE, String(data=mode.name.lower()), time_s)
        if world.cycle:
            self._samples.append((time_s, self._sample()))
        return command

    def run(self, seconds, velocity=(0, 0, 0)):
        world = self._world
        for _ in range(round(seconds / world.robot.period_s)):
            world.step(self.step(world.state, world.health, np.array([velocity], float)))

    def close(self):
        self._recording.writer.close()
        return self.folder

    def live(self, measure, start_s, end_s, command):
        """A suite's measure of that time, from the physics and not from the bag."""
        samples = [sample for time_s, sample in self._samples if start_s - 1e-6 < time_s < end_s + 1e-6]
        robot = self._robot
        arrays = {name: np.stack([sample[name] for sample in samples]) for name in samples[0]}
        constants = robot.period_s, 0.0, robot.mass_kg * GRAVITY_M_S2, stand_height_m(robot)
        return MEASURES[measure](Trajectories(*constants, np.array([command], float), **arrays))[0]

    def _sample(self):
        world, odometry = self._world, self._controller.odometry
        from_truth = ("position_m", "yaw_rad", "tilt_rad", "fallen", "foot_height_m", "foot_contact")
        return {name: getattr(world.truth, name) for name in from_truth} | {
            "odometry_position_m": odometry.position_m,
            "odometry_yaw_rad": odometry.yaw_rad,
            "mean_square_current_a2": (world.substeps.current_a**2).mean(axis=1),
            "saturated_share": world.substeps.saturated.mean(axis=1),
            "servo_power_w": world.power.servo_power_w,
        }

    def _add(self, topic, message, time_s):
        time_ns = round(time_s * 1e9)
        self._recording.add(topic.name, type_name(topic), serialize_message(message), time_ns, time_ns)


def against_live(report, tape):
    """For each metric of each stretch: its name, the bag's value, and the live run's.

    The controller calls a fall a moment before it lands.
    """
    return [
        (name, value, tape.live(RULES[name].measure, row.start_s, row.end_s + 0.1 * (name == "fall_rate"), row.command))
        for row in report.stretches
        for name, value in row.values.items()
        if value is not None
    ]


def board_bag(folder, virtual, choice, seconds, velocity, *faults, after_s=0.0):
    """A walk on the virtual board, through the real firmware and bridge."""
    station = Station(virtual, choice)
    station.controller = tape = Tape(folder, choice, virtual.world, "emulated")
    station.run(after_s, velocity)
    inject(virtual, *faults)
    station.run(seconds - after_s, velocity)
    return tape.close()
