"""Reads a bz2 file from the middle.

Its blocks are compressed independently, whether in one stream or in many, but start at any bit. Each is cut out and
wrapped as a stream of its own, which indexed_bzip2 decodes and checks, several times as fast as the standard library.
"""

import io
import mmap
from collections.abc import Iterator
from pathlib import Path

import indexed_bzip2

_BLOCK_MAGIC, _END_MAGIC = 0x314159265359, 0x177245385090
_MAGIC_BITS, _CHECKSUM_BITS = 48, 32
_WINDOW = 1 << 20
# Holds the end of one stream and the header of the next, with room for a few empty streams between them.
_STREAM_JOINT = 100
_LARGEST_BLOCK_BITS = 8 * (4 << 20)


def blocks_from(path: Path, start: int) -> Iterator[tuple[int, bytes]]:
    """Yield the place in the file and the content of each block that begins at or after byte `start`."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        starts = _find(data, _BLOCK_MAGIC, start, len(data))
        first = next(starts, None)
        while first is not None:
            following = next(starts, None)
            try:
                content = _decode(data, first, following)
            except OSError:
                # Once in a thousand English dumps, compressed bits spell the magic number by chance.
                if following is None:
                    raise
                following = next(starts, None)
                content = _decode(data, first, following)
            yield first // 8, content
            first = following


def _find(data: mmap.mmap, magic: int, start: int, end: int) -> Iterator[int]:
    """Bit positions, in order."""
    # At each of the eight shifts, five whole bytes of the magic number follow the byte in which it starts.
    patterns = [(magic << (8 - shift)).to_bytes(7)[1:6] for shift in range(8)]
    for window in range(start, end, _WINDOW):
        found, stop = [], min(window + _WINDOW, end) + 5
        for shift, pattern in enumerate(patterns):
            at = window
            while (at := data.find(pattern, at + 1, stop)) >= 0:
                position = 8 * (at - 1) + shift
                if _bits(data, position, _MAGIC_BITS) == magic:
                    found.append(position)
        yield from sorted(found)


def _bits(data: mmap.mmap, position: int, count: int) -> int:
    end = position + count
    return int.from_bytes(data[position // 8 : -(-end // 8)]) >> (-end % 8) & ((1 << count) - 1)


def _decode(data: mmap.mmap, first: int, following: int | None) -> bytes:
    if following is None:
        end = next(_find(data, _END_MAGIC, first // 8, len(data)), None)
    else:
        ends = _find(data, _END_MAGIC, max(following // 8 - _STREAM_JOINT, first // 8), following // 8)
        end = next(ends, following)
    if end is None:
        raise EOFError
    if end - first > _LARGEST_BLOCK_BITS:
        raise OSError("a bz2 block has no end")
    # The checksum of a stream of one block is that block's.
    trailer = _END_MAGIC << _CHECKSUM_BITS | _bits(data, first + _MAGIC_BITS, _CHECKSUM_BITS)
    length = end - first + _MAGIC_BITS + _CHECKSUM_BITS
    stream = (_bits(data, first, end - first) << (_MAGIC_BITS + _CHECKSUM_BITS) | trailer) << (-length % 8)
    try:
        with indexed_bzip2.open(io.BytesIO(b"BZh9" + stream.to_bytes(-(-length // 8))), parallelization=1) as file:
            return file.read()
    except (RuntimeError, ValueError) as error:
        raise OSError("a bz2 block is broken") from error
