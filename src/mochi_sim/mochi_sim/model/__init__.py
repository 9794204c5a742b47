"""Builds the robot from its description, as an MjSpec, MJCF and URDF."""
