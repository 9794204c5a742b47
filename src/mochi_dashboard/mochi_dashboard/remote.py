"""Carries a person's wishes to the topics and services that serve them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from rclpy.node import Node
from std_msgs.msg import String
from std_srvs.srv import SetBool

from mochi_core.ros import messages, topics
from mochi_core.state import Velocity
from mochi_dashboard.actions import SERVICE_CALLS, Action

ANSWER_WITHIN_S = 3.0
# Given whether it was done, and words for the person.
Reply = Callable[[bool, str], None]


@dataclass
class _Call:
    service: str
    future: Any
    reply: Reply
    give_up_at_s: float


class Remote:
    def __init__(self, node: Node, *, stamped: bool) -> None:
        self._node, self._stamped = node, stamped
        cmd_vel = topics.CMD_VEL_STAMPED if stamped else topics.CMD_VEL
        # Reliable, so that a multiplexer or a recorder hears it too.
        self._cmd_vel = replace(cmd_vel, qos=topics.STREAM).publisher(node)
        self._feedback = topics.OWNER_FEEDBACK.publisher(node)
        services = {service for service, _ in SERVICE_CALLS.values()}
        self._clients = {service: node.create_client(SetBool, service) for service in services}
        self._calls: list[_Call] = []

    def drive(self, velocity: Velocity) -> None:
        message = messages.from_velocity(np.array(velocity), self._node.get_clock().now().to_msg())
        self._cmd_vel.publish(message if self._stamped else message.twist)

    def act(self, action: Action, reply: Reply) -> None:
        if action not in SERVICE_CALLS:
            self._feedback.publish(String(data=action.value))
            heard = self._feedback.get_subscription_count() > 0
            reply(heard, f"sent: {action.value}" if heard else "nothing listens to owner/feedback")
            return
        service, data = SERVICE_CALLS[action]
        # Never kept for later: an `arm` that reached a body long after the press would surprise whoever holds it.
        if not self._clients[service].service_is_ready():
            reply(False, f"not done: nothing offers the service {service}")
            return
        future = self._clients[service].call_async(SetBool.Request(data=data))
        self._calls.append(_Call(service, future, reply, time.monotonic() + ANSWER_WITHIN_S))

    def collect_answers(self) -> None:
        waiting = []
        for call in self._calls:
            if call.future.done():
                answer = call.future.result()
                call.reply(answer.success, answer.message if answer.success else f"refused: {answer.message}")
            elif time.monotonic() > call.give_up_at_s:
                self._clients[call.service].remove_pending_request(call.future)
                call.reply(False, f"the service {call.service} did not answer")
            else:
                waiting.append(call)
        self._calls = waiting
