"""Mochi on its servo board: the nodes of `mochi robot`, with TF, the camera driver and, on request, rviz.

`-s` lists its arguments. They and its nodes come from mochi/launch_plan.py.
"""

from launch import LaunchDescription

from mochi import launching


def generate_launch_description() -> LaunchDescription:
    return launching.describe("robot")
