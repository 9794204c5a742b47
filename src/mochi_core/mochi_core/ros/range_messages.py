"""Between scans and depth frames, and their ROS messages."""

import numpy as np
from sensor_msgs.msg import LaserScan, PointCloud2, PointField

from mochi_core.ranging import DEPTH_ZONES, SCAN_RANGE_M, DepthFrame, Scan
from mochi_core.ros.messages import stamped, to_seconds, to_stamp
from mochi_core.state import Floats

LIDAR_FRAME, DEPTH_FRAME = "lidar_link", "depth_link"
_FIELDS = [PointField(name=name, offset=4 * i, datatype=PointField.FLOAT32, count=1) for i, name in enumerate("xyz")]
_POINT_BYTES = 12


def from_scan(scan: Scan) -> LaserScan:
    message = LaserScan(
        angle_min=scan.first_rad,
        angle_max=float(scan.angles_rad[-1]),
        angle_increment=scan.step_rad,
        time_increment=scan.ray_period_s,
        scan_time=scan.ray_period_s * len(scan.ranges_m),
        range_min=SCAN_RANGE_M[0],
        range_max=SCAN_RANGE_M[1],
    )
    message.ranges.frombytes(scan.ranges_m.astype(np.float32).tobytes())
    return stamped(message, to_stamp(scan.time_s), LIDAR_FRAME)


def to_scan(message: LaserScan) -> Scan:
    """Raises ValueError, saying why, for a scan that cannot be placed."""
    geometry = message.angle_min, message.angle_increment, message.time_increment
    if not (len(message.ranges) and np.isfinite(geometry).all() and message.angle_increment):
        raise ValueError("it needs ranges, and finite angles and times")
    ranges_m = np.array(message.ranges, float)
    ranges_m[ranges_m > message.range_max] = np.inf
    ranges_m[ranges_m < message.range_min] = -np.inf
    return Scan(to_seconds(message.header.stamp), ranges_m, *geometry)


def from_points(points_m: Floats, time_s: float, frame: str) -> PointCloud2:
    """`points_m` is (rows, columns, 3)."""
    height, width, _ = points_m.shape
    message = PointCloud2(height=height, width=width, fields=_FIELDS, point_step=_POINT_BYTES)
    message.row_step, message.is_dense = width * _POINT_BYTES, bool(np.isfinite(points_m).all())
    message.data.frombytes(points_m.astype("<f4").tobytes())
    return stamped(message, to_stamp(time_s), frame)


def from_depth_frame(frame: DepthFrame) -> PointCloud2:
    return from_points(frame.points_m, frame.time_s, DEPTH_FRAME)


def to_depth_frame(message: PointCloud2) -> DepthFrame:
    """Raises ValueError for another frame or layout than Mochi's own."""
    if message.header.frame_id != DEPTH_FRAME:
        raise ValueError(f"its frame is {message.header.frame_id[:40]!r}, not {DEPTH_FRAME}")
    layout = message.height, message.width, list(message.fields), message.is_bigendian, len(message.data)
    if layout != (DEPTH_ZONES, DEPTH_ZONES, _FIELDS, False, DEPTH_ZONES**2 * _POINT_BYTES):
        raise ValueError(f"it must be {DEPTH_ZONES} x {DEPTH_ZONES} points of x, y and z as little-endian float32")
    points_m = np.frombuffer(message.data, "<f4").reshape(DEPTH_ZONES, DEPTH_ZONES, 3)
    return DepthFrame(to_seconds(message.header.stamp), points_m.astype(float))
