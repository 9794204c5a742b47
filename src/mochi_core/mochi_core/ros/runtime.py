"""Starts and stops a node: parameters, signals, diagnostics and exit status."""

import contextlib
import os
import signal
import sys
import time
from collections.abc import Callable
from typing import Any

import rclpy
from diagnostic_msgs.msg import DiagnosticStatus
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.publisher import Publisher

from mochi_core.environment import RELEASE_PIPE, on_stop_signals, wait_until_released
from mochi_core.errors import MochiError
from mochi_core.output import nonblocking_output
from mochi_core.ros import graph, messages, parameters, topics
from mochi_core.ros.leaving import stop_discovery_callbacks
from mochi_core.ros.middleware import start_ros, start_up_errors

try:
    # About half the CPU and latency of the default executor. Early Jazzy releases lack it.
    from rclpy.experimental import EventsExecutor as Executor
except ImportError:
    Executor = SingleThreadedExecutor

DIAGNOSTICS_PERIOD_S = 1.0
WARNING_LASTS_S, MOST_WARNINGS, LONGEST_WARNING = 5.0, 4, 400


class MochiNode(Node):
    """Runs its own loop over `spin_once`, and only notes a signal, so that it can sit the robot down first."""

    def __init__(self, name: str) -> None:
        with start_up_errors():
            super().__init__(name, automatically_declare_parameters_from_overrides=True)
        # The command that released a node has looked for rivals already.
        self._graph_known_at_s = time.monotonic() + graph.DISCOVERY_S * (RELEASE_PIPE not in os.environ)
        self.stop_requested = False
        self._warned_at_s: dict[str, float] = {}
        self._spinner = Executor()
        self._spinner.add_node(self)
        self._diagnostics = topics.DIAGNOSTICS.publisher(self)
        # On the steady clock, so that a paused or waiting sim can still say so.
        self.create_timer(
            DIAGNOSTICS_PERIOD_S, self._publish_diagnostics, clock=Clock(clock_type=ClockType.STEADY_TIME)
        )

    read_parameters = parameters.declare

    def create_publisher(self, msg_type: type, topic: str, *more: Any, **options: Any) -> Publisher:
        """Refuses to become a second body, controller or behaviour."""
        if topic in topics.ROLES:
            time.sleep(max(self._graph_known_at_s - time.monotonic(), 0))
            graph.refuse_rival(self, topic)
        return super().create_publisher(msg_type, topic, *more, **options)

    def warn(self, cause: str) -> None:
        """Something was refused, lost or ignored. It is logged, and stands in the diagnostics for a few seconds."""
        cause, now_s = cause[:LONGEST_WARNING], time.monotonic()
        warned_at_s = self._recent_warnings()
        if cause not in warned_at_s and len(warned_at_s) < MOST_WARNINGS:  # a flood of causes is not logged
            self.get_logger().warning(cause)
        warned_at_s.pop(cause, None)
        self._warned_at_s = dict([*warned_at_s.items(), (cause, now_s)][-MOST_WARNINGS:])

    def spin_once(self, timeout_s: float) -> None:
        self._spinner.spin_once(timeout_sec=max(timeout_s, 0.0))

    def run(self) -> None:
        raise NotImplementedError

    def diagnose(self) -> DiagnosticStatus | None:
        raise NotImplementedError

    def close(self) -> None:
        self._spinner.shutdown()
        self.destroy_node()

    def _recent_warnings(self) -> dict[str, float]:
        since_s = time.monotonic() - WARNING_LASTS_S
        return {cause: at_s for cause, at_s in self._warned_at_s.items() if at_s > since_s}

    def _publish_diagnostics(self) -> None:
        if not (status := self.diagnose()):
            return
        for problem in graph.input_problems(self):
            self.warn(problem)
        if warnings := [cause for cause in self._recent_warnings() if cause not in status.message]:
            own_problem = [] if status.level == DiagnosticStatus.OK else [status.message]
            status.level, status.message = max(status.level, DiagnosticStatus.WARN), "; ".join(own_problem + warnings)
        self._diagnostics.publish(messages.statuses([status], self.get_clock().now().to_msg()))


def run_node(name: str, make_node: Callable[[], MochiNode]) -> int:
    """An executable's main function. Returns its exit status."""
    signalled: list[int] = []
    node: MochiNode | None = None

    def on_signal(number: int, _: object) -> None:
        signalled.append(number)
        if node is not None:
            node.stop_requested = True

    if not wait_until_released():
        return 0
    on_stop_signals(on_signal)
    with contextlib.ExitStack() as output:
        output.enter_context(nonblocking_output())
        try:
            start_ros()
            node = make_node()
            if not signalled:
                node.run()
        except MochiError as error:
            print(f"{name}: {error}", file=sys.stderr)
            if node is None:
                # A half-built node cannot be closed, and its threads can crash Python's own clean-up.
                output.close()
                os._exit(error.exit_status)
            return error.exit_status
        finally:
            # Python restores the default handlers as it exits, and a second signal would then look like a crash.
            on_stop_signals(signal.SIG_IGN)
            leave_ros(node)
    return 0


def leave_ros(node: MochiNode | None) -> None:
    """Closes a process's one node, and tells the others that it has gone."""
    if node is not None:
        stop_discovery_callbacks(node)
        node.close()
    rclpy.try_shutdown()
