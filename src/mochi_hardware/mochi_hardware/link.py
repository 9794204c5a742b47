"""Frames on the host link (docs/link.md)."""

import zlib
from typing import NamedTuple

from cobs import cobs

MAX_PAYLOAD_BYTES = 200
_MAX_ENCODED_BYTES = MAX_PAYLOAD_BYTES + 7


class Frame(NamedTuple):
    type: int
    sequence: int
    payload: bytes


def encode(frame: Frame) -> bytes:
    body = bytes([frame.type, frame.sequence]) + frame.payload
    return b"\0" + cobs.encode(body + zlib.crc32(body).to_bytes(4, "little")) + b"\0"


class Parser:
    """Finds the sound frames in bytes that come in any pieces, and counts the rest."""

    def __init__(self) -> None:
        self._unfinished = b""
        self.errors = 0

    def feed(self, received: bytes) -> list[Frame]:
        *pieces, unfinished = (self._unfinished + received).split(b"\0")
        self._unfinished = unfinished[: _MAX_ENCODED_BYTES + 1]  # enough to know that it is too long
        frames = [_decode(piece) for piece in pieces if piece]
        self.errors += frames.count(None)
        return [frame for frame in frames if frame]


def _decode(piece: bytes) -> Frame | None:
    try:
        body = cobs.decode(piece)
    except cobs.DecodeError:
        return None
    if len(body) < 6 or len(piece) > _MAX_ENCODED_BYTES or zlib.crc32(body[:-4]).to_bytes(4, "little") != body[-4:]:
        return None
    return Frame(body[0], body[1], body[2:-4])
