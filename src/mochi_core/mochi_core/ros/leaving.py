"""Keeps the Fast DDS of the ROS wheels from hanging as a process leaves ROS.

Destroying a context's last node waits, with no time limit, for discovery callbacks that are under way. In that build
"no limit" overflows the clock, and the wait spins for ever with the lock that the callback needs. A limited wait works.
"""

import ctypes
import os
import sys
from ctypes import c_int64, c_void_p

from rclpy.node import Node

WAIT_S = 5
# rmw_fastrtps_cpp::get_domain_participant(node) and DomainParticipant::set_listener(listener, timeout)
_GET_PARTICIPANT = "_ZN16rmw_fastrtps_cpp22get_domain_participantEP10rmw_node_s"
_SET_LISTENER = (
    "_ZN8eprosima7fastdds3dds17DomainParticipant12set_listener"
    "EPNS1_25DomainParticipantListenerENSt6chrono8durationIlSt5ratioILl1ELl1EEEE"
)


def stop_discovery_callbacks(node: Node) -> None:
    """Call before a context's last node is destroyed. Its view of the graph no longer changes; messages still flow."""
    try:
        rcl, rmw = (
            ctypes.CDLL(f"{sys.prefix}/lib/lib{name}.so", os.RTLD_NOLOAD) for name in ("rcl", "rmw_fastrtps_cpp")
        )
    except OSError:
        return  # another build of ROS, or another middleware
    rmw_node = ctypes.CFUNCTYPE(c_void_p, c_void_p)(("rcl_node_get_rmw_handle", rcl))(node.handle.pointer)
    if participant := ctypes.CFUNCTYPE(c_void_p, c_void_p)((_GET_PARTICIPANT, rmw))(rmw_node):
        ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_int64)((_SET_LISTENER, rmw))(participant, None, WAIT_S)
