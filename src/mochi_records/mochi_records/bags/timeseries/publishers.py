"""Finds where a topic in a bag had two publishers at once. rosbag2 does not store who sent a message.

One publisher's stamps run forward and its readings move smoothly. A restart breaks that once, and a resent state not
at all; two publishers keep on breaking it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mochi_core import rotations
from mochi_core.state import Floats, Mask
from mochi_records.bags.recorder.marks import MARK_PERIOD_S, Mark
from mochi_records.bags.timeseries.decoding import NUMERIC, WXYZ
from mochi_records.bags.timeseries.stamps import JUMP_S, SAME_S, SENT, STAMP, VALUES, changes, is_unset

FEWEST_SIGNS = 5
# FEWEST_SIGNS must fall within this many messages: few where chance gives a sign now and then, else many.
CLOSE, SPREAD = 20, 300
MARGIN = 3  # messages, either side of the signs
MOST_ALIKE = 3  # more readings than this under one stamp are a stuck clock


class Overlap(NamedTuple):
    """The rows of a topic for which it had two publishers, and what shows that."""

    rows: Mask
    evidence: str


def find_overlap(topic: str, table: Floats, marks: list[Mark], note: Callable[[str], None]) -> Overlap | None:
    """`table` is in the order stored."""
    changed = changes(table)
    new = np.flatnonzero(changed | (np.diff(table[:, STAMP], prepend=np.nan) != 0))
    signs = {
        "the recorder heard both": _marked(table, _marks_of(topic, marks)),
        **{why: _back_to(new, rows, len(table)) for why, rows in _signs(topic, table[new]).items()},
    }
    if found := {why: rows for why, rows in signs.items() if rows.any()}:
        return Overlap(np.any(list(found.values()), axis=0), next(iter(found)))
    # A resent state waits 0.1 s.
    twins = ~changed & (np.diff(table[:, STAMP], prepend=np.nan) == 0) & ~is_unset(table[:, STAMP])
    twins[1:] &= (np.diff(table[:, SENT]) < 0.05) & ~twins[:-1]
    if _clustered(twins, 10 * FEWEST_SIGNS, 25 * FEWEST_SIGNS).any():
        note(f"{topic} holds its messages twice over, as from a second publisher that agrees; each counts once")
    return None


def has_second_text_publisher(topic: str, history: list[tuple[float, float, str]], marks: list[Mark]) -> bool:
    """`history` holds a text topic's changes: when logged, when sent, and to what."""
    flickers = sum(
        text == old_text and log_s - old_log_s < JUMP_S
        for (old_log_s, _, old_text), (log_s, _, text) in zip(history, history[2:], strict=False)
    )
    return bool(_marks_of(topic, marks)) or flickers >= FEWEST_SIGNS


def _marks_of(topic: str, marks: list[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.kind == "second_publisher" and mark.topic == topic]


def _signs(topic: str, table: Floats) -> dict[str, Mask]:
    stamps_s = np.where(is_unset(table[:, STAMP]), np.nan, table[:, STAMP])
    steps_s = np.diff(stamps_s, prepend=np.nan)
    stamped = np.flatnonzero(np.isfinite(stamps_s))
    usual_s = np.median(steps_s[steps_s > SAME_S]) if (steps_s > SAME_S).any() else np.nan
    across_s = steps_s + np.append(steps_s[1:], np.nan)

    # A restarted clock climbs back slowly. With two clocks, the stamps leap back up.
    highest_s = np.fmax.accumulate(stamps_s)
    two_clocks = (steps_s > JUMP_S) & (stamps_s > np.append(np.nan, highest_s[:-1]) - SAME_S)
    two_clocks &= np.append(np.nan, (highest_s - stamps_s)[:-1]) > JUMP_S
    same = steps_s == 0
    group = np.cumsum(~same)
    repeats = (same & (np.bincount(group)[group] <= MOST_ALIKE)) | ((steps_s < 0) & (steps_s >= -JUMP_S))
    # Two of one rate give short and long steps by turns, and a steady sum.
    uneven = (steps_s > 0) & (np.abs(2 * steps_s / np.where(across_s > 0, across_s, np.nan) - 1) > 0.4)
    uneven &= np.abs(np.diff(across_s, prepend=np.nan)) < 0.1 * across_s
    # A slower one splits a step of the other's in two.
    regular = np.abs(steps_s / usual_s - 1) < 0.1
    splits = (np.abs(across_s / usual_s - 1) < 0.1) & np.roll(regular, 1) & np.roll(regular, -2)
    # A message with no stamp, between two whose stamps leave no room for it.
    extra = np.zeros(len(table), bool)
    if np.isfinite(usual_s):
        extra[stamped[1:]] = (np.diff(stamped) > 1) & (np.diff(stamps_s[stamped]) < 1.25 * usual_s)

    spikes = _spikes(topic, table) if topic in NUMERIC else np.zeros(len(table), bool)
    lone_spikes = spikes & (across_s < 1.25 * usual_s)  # a glitch takes a reading's place; this came as well
    return {
        "its stamps go back and forth between two clocks": _clustered(two_clocks, FEWEST_SIGNS, SPREAD),
        "different messages share a stamp, or their stamps step back": _clustered(repeats, FEWEST_SIGNS, CLOSE),
        "its values go back and forth between two sets": _clustered(spikes, FEWEST_SIGNS, CLOSE)
        | _clustered(lone_spikes, FEWEST_SIGNS, SPREAD),
        "its stamps form two interleaved series": _clustered(uneven, CLOSE - 2, CLOSE)
        | _clustered(splits, FEWEST_SIGNS, SPREAD),
        "unstamped messages come between its stamped ones": _clustered(extra, FEWEST_SIGNS, SPREAD),
    }


def _spikes(topic: str, table: Floats) -> Mask:
    """Messages far from both neighbours, which are near each other."""
    kind, spikes = NUMERIC[topic], np.zeros(len(table), bool)
    values = np.nan_to_num(table[:, VALUES][:, kind.smooth])
    if kind.has_orientation:
        values[:, WXYZ] = rotations.unflipped(values[:, WXYZ])
    steps = np.abs(np.diff(values, axis=0)).max(axis=1, initial=0)
    height = np.minimum(steps[1:], steps[:-1])
    spikes[1:-1] = (height > kind.least_spike) & (height > 4 * np.abs(values[2:] - values[:-2]).max(axis=1, initial=0))
    return spikes


def _clustered(signs: Mask, count: int, within: int) -> Mask:
    """The rows from the first to the last of any `count` signs that fall `within` so many rows."""
    at, edges = np.flatnonzero(signs), np.zeros(len(signs) + 1, int)
    first, last = at[: max(len(at) - count + 1, 0)], at[count - 1 :]
    first, last = first[last - first < within], last[last - first < within]
    reach = MARGIN + (last - first) // (count - 1)
    np.add.at(edges, np.maximum(first - reach, 0), 1)
    np.add.at(edges, np.minimum(last + reach + 1, len(signs)), -1)
    return np.cumsum(edges[:-1]) > 0


def _back_to(distinct: np.ndarray, rows: Mask, count: int) -> Mask:
    """A resent message goes with the one that it repeats."""
    return rows[np.searchsorted(distinct, np.arange(count), side="right") - 1]


def _marked(table: Floats, marks: list[Mark]) -> Mask:
    near = np.zeros(len(table), bool)
    for mark in marks:
        near |= (table[:, SENT] >= mark.from_s - 0.1) & (table[:, SENT] <= mark.to_s + MARK_PERIOD_S)
    return _clustered(near, 2, CLOSE)  # and what lies between, which another computer's clock may have timed
