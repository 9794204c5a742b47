#!/usr/bin/env bash
set -e
range=$ROS_AUTOMATIC_DISCOVERY_RANGE  # ROS's own setup may widen it
source /opt/mochi/install/setup.bash
export ROS_AUTOMATIC_DISCOVERY_RANGE=$range
exec "$@"
