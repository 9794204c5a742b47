"""Mochi in simulation: the nodes of `mochi sim`, with TF and, on request, rviz.

`-s` lists its arguments. They and its nodes come from mochi/launch_plan.py.
"""

from launch import LaunchDescription

from mochi import launching


def generate_launch_description() -> LaunchDescription:
    return launching.describe("sim")
