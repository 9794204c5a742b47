"""A command's own node, for talking to a Mochi that is running."""

import contextlib
import time
from collections.abc import Callable
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor

from mochi_core.errors import MochiError
from mochi_core.ros.leaving import stop_discovery_callbacks
from mochi_core.ros.middleware import start_ros, start_up_errors

FINDS_WITHIN_S = ANSWERS_WITHIN_S = 5.0
LOOK_ELSEWHERE = "Start it, or check --namespace and ROS_DOMAIN_ID"


class Client(contextlib.ExitStack):
    """It has a ROS context to itself. A name with an underscore first is hidden from `ros2 node list`."""

    def __init__(self, namespace: str, name: str = "_mochi_cli", executor: type = SingleThreadedExecutor) -> None:
        super().__init__()
        start_ros(context := rclpy.Context())
        self.callback(context.try_shutdown)
        with start_up_errors():
            self.node = rclpy.create_node(
                name,
                context=context,
                namespace=namespace.strip("/"),
                enable_rosout=False,
                start_parameter_services=False,
            )
        self.callback(self.node.destroy_node)
        self.callback(stop_discovery_callbacks, self.node)
        self.executor = executor(context=context)
        self.executor.add_node(self.node)
        self.callback(self.executor.shutdown)

    def wait_until(self, condition: Callable[[], object], timeout_s: float | None = None) -> bool:
        """Serves callbacks meanwhile. Returns whether it came true."""
        give_up_at_s = time.monotonic() + (timeout_s or FINDS_WITHIN_S)
        while not condition():
            if time.monotonic() > give_up_at_s:
                return False
            self.executor.spin_once(timeout_sec=0.05)
        return True

    def answer(self, request: Any, complaint: str) -> Any:
        """The response to a request that was sent. None is sent twice."""
        if not self.wait_until(request.done, ANSWERS_WITHIN_S):
            raise MochiError(complaint)
        return request.result()

    def count_publishers(self, topic_name: str) -> int:
        return self.node.count_publishers(self.node.resolve_topic_name(topic_name))
