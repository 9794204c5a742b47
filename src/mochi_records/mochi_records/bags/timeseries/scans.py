"""The laser scans in any robot's bag, and where the scanner was for each."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import zstandard

from mochi_core import files, rotations
from mochi_core.description import Robot, load_robot
from mochi_core.errors import InputError
from mochi_core.ranging import Scan
from mochi_core.state import Floats
from mochi_records.bags.recorder.marks import MARKS_TOPIC, Mark
from mochi_records.bags.recorder.transforms import TF
from mochi_records.bags.storage.cdr import ROBOT_TOPIC, STRING, UNDECODABLE, Message, decode
from mochi_records.bags.storage.decompression import Decompressor
from mochi_records.bags.storage.reader import read_messages
from mochi_records.bags.timeseries.arrivals import Arrivals
from mochi_records.bags.timeseries.decoding import NUMERIC
from mochi_records.bags.timeseries.frames import Frames, pose_of

LASER_SCAN, ODOMETRY = "sensor_msgs/msg/LaserScan", "nav_msgs/msg/Odometry"
MOST_RAYS = 20_000
POSES_A_SCAN = 9
LONGEST_GAP_S = 0.5
MOCHIS_LIDAR = "lidar_link"


class ScanBag:
    """`poses` has, for each scan, rows of a time and the scanner's pose in `odom`. It is None without odometry."""

    def __init__(self, path: Path, topic: str | None = None) -> None:
        self._path = path
        self.notes: list[str] = []
        self._topics: set[str] = set()
        self._broken: Counter[str] = Counter()
        self._frames, self._arrivals = Frames(), Arrivals(self._note)
        self._scans: dict[str, list[tuple[float, str, Scan]]] = defaultdict(list)
        self._odometry: dict[str, list[tuple[str, str, float, float, tuple[float, ...]]]] = defaultdict(list)
        self._mountings: list[tuple[str, Any]] = []
        self._robots: dict[str, str] = {}
        for message, decoded in self._read(moving_frames=False):
            self._collect(message, decoded)
        self.topic = self._choose(topic)
        logs_s, frames, scans = zip(*self._scans[self.topic], strict=True)
        self.scans: list[Scan] = list(scans)
        self.frame: str = frames[0]
        self.poses: list[Floats] | None = None
        if chain := self._chain_to_odom():
            self._place(chain, logs_s)
        self.notes += [f"{count} messages on {name} were unusable" for name, count in self._broken.items()]

    def _note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def _read(self, moving_frames: bool) -> Iterator[tuple[Message, Any]]:
        """TF is most of a legged robot's bag, so it is decoded only where nothing else places the scanner."""
        decompressor = Decompressor(self._path)
        for message in read_messages(self._path, self._note, decompressor):
            self._topics.add(message.topic)
            name, kind = f"/{message.topic}", message.message_type
            if moving_frames:
                wanted = kind == TF and name.endswith("/tf") and self._is_ours(message.topic, "tf")
            else:
                wanted = kind in (LASER_SCAN, ODOMETRY) or (kind == TF and name.endswith("/tf_static"))
                wanted |= kind == STRING and name.endswith((f"/{ROBOT_TOPIC}", f"/{MARKS_TOPIC}"))
            if wanted:
                try:
                    yield message, decode(decompressor.message(message.content), kind)
                except (*UNDECODABLE, zstandard.ZstdError):
                    self._broken[message.topic] += 1

    def _collect(self, message: Message, decoded: Any) -> None:
        topic, log_s = message.topic, message.log_ns / 1e9
        if topic.endswith(MARKS_TOPIC) and message.message_type == STRING:
            try:
                self._arrivals.add_mark(topic, Mark.model_validate_json(decoded.data))
            except ValueError:
                self._broken[topic] += 1
        elif message.message_type == STRING:
            self._robots[topic] = decoded.data
        elif message.message_type == TF:
            self._mountings += [(topic, one) for one in decoded.transforms]
        elif message.message_type == ODOMETRY:
            pose = pose_of(decoded.pose.pose.position, decoded.pose.pose.orientation)
            parent, child = decoded.header.frame_id or "odom", decoded.child_frame_id or "base_link"
            self._odometry[topic].append((parent, child, log_s, _seconds(decoded), pose))
            self._arrivals.add(message, _seconds(decoded), NUMERIC["odom"].readers[ODOMETRY](decoded))
        else:
            scan = _to_scan(decoded)
            if scan is None:
                self._broken[topic] += 1
            # One that cannot be used keeps its place, as a scan that shows nothing.
            scan = scan or Scan(_seconds(decoded), np.full(1, np.nan), ray_period_s=0.0)
            self._scans[topic].append((log_s, decoded.header.frame_id.lstrip("/"), scan))
            self._arrivals.add(message, scan.time_s, [scan.ranges_m[np.isfinite(scan.ranges_m)].sum()])

    def _choose(self, asked: str | None) -> str:
        if all(map(_is_blank, self._scans.values())):
            holds = f"it holds {', '.join(sorted(self._topics)[:20]) or 'no messages'}"
            raise InputError("; ".join([f"{self._path} has no usable LaserScan", holds, *self.notes]))
        named = [topic for topic in self._scans if topic.strip("/") == (asked or "scan").strip("/")]
        if not named and (asked or len(self._scans) > 1):
            problem = f"has no scans on '{asked}'" if asked else "has several scanners"
            raise InputError(f"{self._path} {problem}; choose with --topic: {', '.join(sorted(self._scans))}")
        topic = (named or list(self._scans))[0]
        found = self._scans[topic] = self._of_one_scanner(topic)
        if len(found) > 1 and len({scan.time_s for _, _, scan in found}) == 1:
            self._note(f"the stamps on {topic} do not advance, so the times of logging were used")
            for at, (log_s, frame, scan) in enumerate(found):
                found[at] = log_s, frame, Scan(log_s, scan.ranges_m, scan.first_rad, scan.step_rad, scan.ray_period_s)
        return topic

    def _of_one_scanner(self, topic: str) -> list[tuple[float, str, Scan]]:
        counts = Counter(frame for _, frame, _ in self._scans[topic])
        kept = max(counts, key=counts.__getitem__)
        if others := ", ".join(repr(frame[:40]) for frame in counts if frame != kept):
            left_out = f"{counts.total() - counts[kept]} scans in {others[:200]} were left out"
            self._note(f"{topic} has a second publisher: those in {kept[:40]!r} were used, and {left_out}")
        else:
            self._arrivals.check(topic, "scan")
        return [row for row in self._scans[topic] if row[1] == kept]

    def _is_ours(self, topic: str, name: str) -> bool:
        """It is in the scanner's namespace, or one above that."""
        namespace = topic.strip("/").removesuffix(name)
        return f"/{topic}".endswith(f"/{name}") and self.topic.strip("/").startswith(namespace)

    def _chain_to_odom(self) -> list[str] | None:
        for topic, one in self._mountings:
            if self._is_ours(topic, "tf_static"):
                pose = pose_of(one.transform.translation, one.transform.rotation)
                self._frames.fix(one.header.frame_id, one.child_frame_id, pose)
        odometry = self._own_odometry()
        for row in odometry:
            self._frames.add(*row)
        odom, base = (frame.lstrip("/") for frame in odometry[0][:2]) if odometry else ("odom", "base_link")
        if not self._up_to(odom) and any(self._is_ours(topic, "tf") for topic in self._topics):
            for message, decoded in self._read(moving_frames=True):
                for one in decoded.transforms:
                    if not (odometry and one.child_frame_id.lstrip("/") == base):
                        pose = pose_of(one.transform.translation, one.transform.rotation)
                        log_s = message.log_ns / 1e9
                        self._frames.add(one.header.frame_id, one.child_frame_id, log_s, _seconds(one), pose)
        if odometry and not self._up_to(odom):
            self._frames.fix(base, self._frames.chain(self.frame)[-1], self._mounting_without_tf(base))
        return self._up_to(odom)

    def _up_to(self, odom: str) -> list[str] | None:
        chain = self._frames.chain(self.frame)
        ends = [at for at, frame in enumerate(chain) if at and f"/{frame}".endswith(f"/{odom}")]
        return chain[: ends[0] + 1] if ends else None

    def _own_odometry(self) -> list[tuple[str, str, float, float, tuple[float, ...]]]:
        """The nearest topic called `odom`, or else the only one in such a frame, which the sim's truth is not."""
        named = [topic for topic in self._odometry if self._is_ours(topic, "odom")]
        others = [topic for topic, rows in self._odometry.items() if "odom" in rows[0][0]]
        if not named and len(others) > 1:
            self._note(f"none of {', '.join(others)} is clearly the scanner's odometry, so they were left out")
        chosen = named or (others if len(others) == 1 else [])
        if not chosen:
            return []
        self._arrivals.check(topic := max(chosen, key=len), "odom")
        return self._odometry[topic]

    def _mounting_without_tf(self, base: str) -> tuple[float, ...]:
        recorded = [text for topic, text in self._robots.items() if self._is_ours(topic, ROBOT_TOPIC)]
        if self.frame == MOCHIS_LIDAR:
            robot = files.parse(Robot, recorded[-1], self._path) if recorded else load_robot()
            if not recorded:
                self._note(f"the bag does not say where {self.frame} is, so Mochi's own mounting was used")
            if robot.lidar:
                turn = rotations.from_rotation_vector(np.array([0, -robot.lidar.pitch_up_rad, 0]))
                return (*robot.lidar.position_m, *turn)
        self._note(f"the bag does not say where {self.frame} is, so it was taken to be at {base}, facing ahead")
        return 0, 0, 0, 1, 0, 0, 0

    def _place(self, chain: list[str], logs_s: tuple[float, ...]) -> None:
        poses, unplaced = [], 0
        for scan, log_s in zip(self.scans, logs_s, strict=True):
            times_s = np.linspace(scan.time_s, scan.end_s, POSES_A_SCAN if scan.ray_period_s else 1)
            found, gap_s = self._frames.poses(chain, times_s, log_s)
            poses.append(np.column_stack([times_s, found]))
            unplaced += gap_s > LONGEST_GAP_S
        if unplaced == len(poses):
            self._note("the odometry's stamps are never near the scans', so it was left out")
            return
        if unplaced:
            self._note(f"{unplaced} scans have no odometry within {LONGEST_GAP_S} s, and may be misplaced")
        self.poses, self.frame = poses, "odom"


def _is_blank(found: list[tuple[float, str, Scan]]) -> bool:
    return all(len(scan.ranges_m) == 1 for _, _, scan in found)


def _seconds(stamped: Any) -> float:
    return float(stamped.header.stamp.sec + stamped.header.stamp.nanosec / 1e9)


def _to_scan(message: Any) -> Scan | None:
    step_rad, rays = message.angle_increment, len(message.ranges)
    if not (0 < rays <= MOST_RAYS and abs(message.angle_min) < 100 and 0 < abs(step_rad) < 100):
        return None
    with np.errstate(invalid="ignore"):
        ranges_m = np.array(message.ranges, float)
    ranges_m[ranges_m >= (message.range_max if 0 < message.range_max < 1e3 else 1e3)] = np.inf
    ranges_m[(ranges_m < message.range_min) | (ranges_m <= 0)] = np.nan  # many drivers write 0 for no return
    ray_period_s = message.time_increment if 0 < message.time_increment * rays < 1 else 0.0
    return Scan(_seconds(message), ranges_m, message.angle_min, step_rad, ray_period_s)
