"""What the robot's computer must carry: the bridge's and controller's CPU and memory while Mochi walks.

.venv/bin/python benchmarks/robot_load.py
"""

import re
import subprocess
import sys
import time

import psutil

SETTLE_S, MEASURED_S = 10, 20
command = [sys.executable, "-P", "-m", "mochi", "robot", "--emulate", "--headless", "--drive", "0.2", "0", "0"]

with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
    assert run.stdout
    times_s = (float(found[1]) for line in run.stdout if (found := re.match(r"t ([\d.]+) s  torque on", line)))
    began_s = next(time_s for time_s in times_s if time_s > SETTLE_S)
    modules = {"bridge": "mochi_hardware.node", "controller": "mochi_control.node"}
    children = psutil.Process(run.pid).children()
    nodes = {name: next(child for child in children if module in child.cmdline()) for name, module in modules.items()}
    cpu_before_s, wall_before_s = {name: sum(node.cpu_times()[:2]) for name, node in nodes.items()}, time.monotonic()
    walked_s = next(time_s for time_s in times_s if time_s > began_s + MEASURED_S) - began_s
    print(f"over {walked_s:.0f} s of walking, at {walked_s / (time.monotonic() - wall_before_s):.2f}x real time:")
    for name, node in nodes.items():
        # Per second of the robot's time, so that a slow emulator does not flatter it.
        share = (sum(node.cpu_times()[:2]) - cpu_before_s[name]) / walked_s
        heavy = {word for word in ("mujoco", "torch") for mapped in node.memory_maps() if f"/{word}/" in mapped.path}
        memory_mb = node.memory_info().rss / 1e6
        print(f"{name}: {share:.1%} of a core, {memory_mb:.0f} MB, loads {heavy or 'no MuJoCo or torch'}")
    run.terminate()
    run.communicate()
