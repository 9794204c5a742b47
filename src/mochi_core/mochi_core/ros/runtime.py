"""Starts and stops a node: parameters, signals, diagnostics and exit status."""

import os
import signal
import sys
from collections.abc import Callable
from typing import TypeVar

import rclpy
from diagnostic_msgs.msg import DiagnosticStatus
from rcl_interfaces.msg import SetParametersResult
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from mochi_core import files
from mochi_core.environment import keep_discovery_local, on_stop_signals
from mochi_core.errors import MochiError
from mochi_core.paths import CONFIG_DIR
from mochi_core.ros import messages, topics

try:
    # About half the CPU and latency of the default executor. Early Jazzy releases lack it.
    from rclpy.experimental import EventsExecutor as Executor
except ImportError:
    Executor = SingleThreadedExecutor

DIAGNOSTICS_PERIOD_S = 1.0
ParametersT = TypeVar("ParametersT", bound=files.Section)


class MochiNode(Node):
    """Runs its own loop over `spin_once`, and only notes a signal, so that it can sit the robot down first."""

    def __init__(self, name: str) -> None:
        super().__init__(name, automatically_declare_parameters_from_overrides=True)
        self.stop_requested = False
        self._spinner = Executor()
        self._spinner.add_node(self)
        self._diagnostics = topics.DIAGNOSTICS.publisher(self)
        # On the steady clock, so that a paused or waiting sim can still say so.
        self.create_timer(
            DIAGNOSTICS_PERIOD_S, self._publish_diagnostics, clock=Clock(clock_type=ClockType.STEADY_TIME)
        )
        self.add_on_set_parameters_callback(self._refuse_changes)

    def read_parameters(self, kind: type[ParametersT]) -> ParametersT:
        given = {name: parameter.value for name, parameter in self.get_parameters_by_prefix("").items()}
        ours = {name: value for name, value in given.items() if name not in _ROS_PARAMETERS and "." not in name}
        return files.check(kind, ours, "parameters", strict=False)

    def spin_once(self, timeout_s: float) -> None:
        self._spinner.spin_once(timeout_sec=max(timeout_s, 0.0))

    def run(self) -> None:
        raise NotImplementedError

    def diagnose(self) -> DiagnosticStatus | None:
        raise NotImplementedError

    def close(self) -> None:
        self._spinner.shutdown()
        self.destroy_node()

    def _publish_diagnostics(self) -> None:
        if status := self.diagnose():
            self._diagnostics.publish(messages.statuses([status], self.get_clock().now().to_msg()))

    def _refuse_changes(self, _: object) -> SetParametersResult:
        return SetParametersResult(successful=False, reason="parameters are read at start; restart the node")


_ROS_PARAMETERS = ("use_sim_time", "start_type_description_service")


def start_ros() -> None:
    """Signals are left to the caller. The user's own Fast DDS profile wins."""
    keep_discovery_local()
    os.environ.setdefault("FASTRTPS_DEFAULT_PROFILES_FILE", str(CONFIG_DIR / "fastdds.xml"))
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)


def run_node(name: str, make_node: Callable[[], MochiNode]) -> int:
    """An executable's main function. Returns its exit status."""
    signalled: list[int] = []
    node: MochiNode | None = None

    def on_signal(number: int, _: object) -> None:
        signalled.append(number)
        if node is not None:
            node.stop_requested = True

    on_stop_signals(on_signal)
    start_ros()
    try:
        node = make_node()
        if not signalled:
            node.run()
    except MochiError as error:
        print(f"{name}: {error}", file=sys.stderr, flush=True)
        if node is None:
            # A half-built node cannot be closed, and its threads can crash Python's own clean-up.
            os._exit(error.exit_status)
        return error.exit_status
    finally:
        # Python restores the default handlers as it exits, and a second signal would then look like a crash.
        on_stop_signals(signal.SIG_IGN)
        if node is not None:
            node.close()
        rclpy.try_shutdown()
    return 0
