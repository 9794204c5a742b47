"""Real nodes in their own processes, and a real node to watch them from."""

import contextlib
import fcntl
import itertools
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import QoSProfile

from mochi_core.ros import messages, topics
from mochi_core.ros.leaving import stop_discovery_callbacks
from mochi_core.ros.runtime import start_ros
from support.commands import MOCHI, ROOT

PATIENCE_S = 60
ON_ITS_FEET_M = 0.12  # base_link is 0.16 m up when Mochi stands, and 0.07 to 0.09 m however it lies
_turns = itertools.count(os.getpid())


class RosDomain(contextlib.ExitStack):
    def __init__(self):
        super().__init__()
        domain_id = self._claim_domain()
        self.variables = {"ROS_DOMAIN_ID": str(domain_id)}
        context = rclpy.Context()
        start_ros(context, domain_id)
        self.callback(context.shutdown)
        self.node = rclpy.create_node("probe", context=context, start_parameter_services=False)
        self.callback(self.node.destroy_node)
        self.callback(stop_discovery_callbacks, self.node)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self.node)
        self.callback(self._executor.shutdown)
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._logs = {}

    def _claim_domain(self):
        """By a lock, since several runs of pytest go on at once."""
        for turn in _turns:
            domain_id = 1 + turn % 100
            path = Path(tempfile.gettempdir()) / f"mochi-tests-{os.getuid()}-{domain_id}"
            lock = self.enter_context(path.open("w"))
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return domain_id
        return None

    def start(self, *command, env=None, cwd=ROOT, terminal=None):
        log = self._folder / f"{len(self._logs)}.log"
        with log.open("w") as file:
            process = subprocess.Popen(
                list(map(str, command)),
                stdout=file if terminal is None else terminal,
                stderr=subprocess.STDOUT,
                env=dict(env or os.environ) | self.variables,
                cwd=cwd,
                start_new_session=True,
                # As from a terminal: a shell's background jobs ignore Ctrl-C, and hand that on.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        self._logs[process] = log
        self.callback(self._kill, process)
        return process

    def start_sim(self, *flags, **options):
        return self.start(*MOCHI, "sim", "--headless", "--no-behaviour", *flags, **options)

    def start_node(self, package, *ros_arguments):
        return self.start(sys.executable, "-P", "-m", f"{package}.node", "--ros-args", *ros_arguments)

    def output(self, process):
        return self._logs[process].read_text()

    def finish(self, process, status=0):
        self.wait_until(lambda: process.poll() is not None)
        output = self.output(process)
        assert process.returncode == status, output
        assert "Traceback" not in output, output
        return output

    def listen(self, topic, namespace=""):
        """A list that grows as messages arrive."""
        heard = []
        qos = QoSProfile(depth=5000, durability=topic.qos.durability)
        self.node.create_subscription(topic.message_type, f"{namespace}/{topic.name}", heard.append, qos)
        return heard

    def publisher(self, topic):
        """With stock tools' QoS, once a node listens. A best-effort listener may miss the first message."""
        publisher = self.node.create_publisher(topic.message_type, topic.name, 10)
        self.wait_until(publisher.get_subscription_count)
        return publisher

    def call(self, name, kind, **request):
        client = self.node.create_client(kind, name)
        self.wait_until(client.service_is_ready)
        future = client.call_async(kind.Request(**request))
        self.wait_until(future.done)
        self.node.destroy_client(client)
        return future.result()

    def wait_until(self, condition):
        give_up_at_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < give_up_at_s, "\n".join(["timed out", *map(self.output, self._logs)])
            self._executor.spin_once(0.02)

    def wait_wall(self, seconds):
        until_s = time.monotonic() + seconds
        self.wait_until(lambda: time.monotonic() > until_s)

    @staticmethod
    def node_process(command, module):
        """The node that a `mochi` command started."""
        return next(child for child in psutil.Process(command.pid).children() if module in child.cmdline())

    @staticmethod
    def _kill(process):
        if process.poll() is None:
            for member in [process, *psutil.Process(process.pid).children(recursive=True)]:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(member.pid, signal.SIGKILL)
        process.wait()


class Diagnostics:
    def __init__(self, ros):
        self._ros, self._heard = ros, ros.listen(topics.DIAGNOSTICS)

    def until(self, node, words="", *, ok=False):
        """Waits for a new status of that node with these words, that is OK or else is not. Returns its message."""

        def found():
            statuses = (status for array in self._heard for status in array.status if status.name == node)
            return [one.message for one in statuses if words in one.message and ok == (one.level == one.OK)]

        self._heard.clear()
        self._ros.wait_until(found)
        return found()[0]


class Watch:
    """Ground truth, mode and arming of one running Mochi."""

    def __init__(self, ros, namespace=""):
        self._ros = ros
        self.truth = ros.listen(topics.GROUND_TRUTH, namespace)
        self._modes = ros.listen(topics.CONTROLLER_MODE, namespace)
        self._body_states = ros.listen(topics.BODY_STATE, namespace)

    @property
    def modes(self):
        return [message.data for message in self._modes]

    @property
    def body_states(self):
        return [message.data for message in self._body_states]

    @property
    def time_s(self):
        return messages.to_seconds(self.truth[-1].header.stamp)

    @property
    def position(self):
        return self.truth[-1].pose.pose.position

    def until_mode(self, mode):
        # Each topic connects in its own time, and callers go on to read all three.
        self._ros.wait_until(lambda: self.truth and self._body_states and self.modes[-1:] == [mode])

    def for_sim_seconds(self, seconds):
        self._ros.wait_until(lambda: self.truth)
        until_s = self.time_s + seconds
        self._ros.wait_until(lambda: self.time_s >= until_s)
