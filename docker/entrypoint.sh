#!/usr/bin/env bash
set -e
source /opt/mochi/install/setup.bash
exec "$@"
