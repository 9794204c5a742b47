"""Enough of each scan and `odom` in any robot's bag to notice a second publisher."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from mochi_records.bags.recorder.marks import MARKS_TOPIC, Mark
from mochi_records.bags.storage.cdr import Message
from mochi_records.bags.timeseries.publishers import find_overlap


class Arrivals:
    """It only notes, and leaves nothing out: another robot's uneven stamps can look like two publishers."""

    def __init__(self, note: Callable[[str], None]) -> None:
        self._note = note
        self._rows: dict[str, array] = defaultdict(lambda: array("d"))
        self._widths: dict[str, int] = {}
        self._marks: dict[str, list[Mark]] = defaultdict(list)

    def add(self, message: Message, stamp_s: float, values: Sequence[float]) -> None:
        row = [stamp_s, message.log_ns / 1e9, (message.sent_ns or message.log_ns) / 1e9, *values]
        self._rows[message.topic].fromlist(row)
        self._widths[message.topic] = len(row)

    def add_mark(self, marks_topic: str, mark: Mark) -> None:
        self._marks[marks_topic.strip("/").removesuffix(MARKS_TOPIC) + mark.topic].append(mark)

    def check(self, topic: str, kind: str) -> None:
        """`kind` is Mochi's own name for such a topic."""
        table = np.frombuffer(self._rows[topic]).reshape(-1, self._widths[topic])
        table = np.where(np.abs(table) < 1e12, table, np.nan)
        if overlap := find_overlap(kind, table, self._marks[topic.strip("/")], self._note):
            self._note(f"{topic} has a second publisher: {overlap.evidence}; people may be misplaced or missed")
