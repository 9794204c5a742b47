"""Starts the node of first_trials.py, behind the robot on show from its first import on."""

import os
import sys


def main() -> int:
    os.nice(5)
    from mochi.first_trials import TrialsNode
    from mochi_core.ros.runtime import run_node

    return run_node("trials", TrialsNode)


if __name__ == "__main__":
    sys.exit(main())
