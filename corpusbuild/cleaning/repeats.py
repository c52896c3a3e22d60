"""Text that the corpus holds more than once. Passages are compared by their signatures, never by their text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.digests import short_hash
from corpusbuild.core.options import SPLITS
from corpusbuild.languages.copies import spoken
from corpusbuild.workspace.schemas import Passage

Mask = NDArray[np.bool_]
# For each passage, the index of its split in SPLITS.
SplitNumbers = NDArray[np.int8]

_SHINGLE_BYTES, _BINS, _EMPTY = 5, 64, 255
# One-permutation MinHash (Li, Owen and Zhang, 2012), a byte for each bin. Each side has half of the bins.
SIGNATURE = np.dtype([("fingerprints", np.uint64, 2), ("sketch", np.uint8, _BINS), ("is_long", np.bool_)])

# The share of shingles that near duplicates have in common, and the least on either side.
_NEAR, _NEAR_ON_EACH_SIDE = 0.7, 0.5
# Under this many bytes of both sides, one word is too much of a passage: "He died in 1901" is not "He died in 1902".
_SHORTEST_NEAR = 80
_BINS_A_BAND, _COMPARED_AT_ONCE = 4, 100_000
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_TRAIN = SPLITS.index("train")


@dataclass(frozen=True)
class Survivors:
    signatures: NDArray[np.void]
    is_kept: Mask
    # An imported corpus brings its splits. An aligned one is all train until it is split.
    given_splits: SplitNumbers
    final_splits: Callable[[], SplitNumbers]


def minhash_signatures(passages: Sequence[Passage]) -> NDArray[np.void]:
    signatures = np.zeros(len(passages), dtype=SIGNATURE)
    sizes = np.zeros(len(passages), dtype=np.int64)
    for side, texts in enumerate(zip(*((spoken(p.source_text), spoken(p.target_text)) for p in passages), strict=True)):
        encoded = [text.encode() for text in texts]
        signatures["fingerprints"][:, side] = list(map(short_hash, texts))
        signatures["sketch"][:, side::2] = _sketches(encoded, _BINS // 2)
        sizes += list(map(len, encoded))
    signatures["is_long"] = sizes >= _SHORTEST_NEAR
    return signatures


def _sketches(texts: list[bytes], bins: int) -> NDArray[np.uint8]:
    joined = np.frombuffer(b"".join(texts) + bytes(_SHINGLE_BYTES), dtype=np.uint8)
    owners = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    hashes = np.zeros(len(owners), dtype=np.uint64)
    for offset in range(_SHINGLE_BYTES):
        hashes = (hashes ^ joined[offset : offset + len(owners)]) * _MIXER
        hashes ^= hashes >> np.uint64(29)
    is_whole = owners == np.append(owners, [-1] * _SHINGLE_BYTES)[_SHINGLE_BYTES - 1 : -1]
    hashes = hashes[is_whole]
    never = np.iinfo(np.uint64).max
    least = np.full(len(texts) * bins, never)
    np.minimum.at(least, owners[is_whole] * bins + (hashes % np.uint64(bins)).astype(np.int64), hashes)
    return np.where(least == never, _EMPTY, (least >> np.uint64(8)) % _EMPTY).astype(np.uint8).reshape(-1, bins)


def duplicates(survivors: Survivors) -> Mask:
    """Mark exact repeats within each given split. Across two, it is a leak."""
    kept = np.flatnonzero(survivors.is_kept)
    keys = np.column_stack([survivors.signatures["fingerprints"][kept], survivors.given_splits[kept].astype(np.uint64)])
    drops = survivors.is_kept.copy()
    drops[kept[np.unique(keys, axis=0, return_index=True)[1]]] = False
    return drops


def near_duplicates(survivors: Survivors) -> Mask:
    """Passages that agree in a band of their sketches are compared. Held-out ones count as the earlier."""
    sketches, prints = survivors.signatures["sketch"], survivors.signatures["fingerprints"]
    kept = np.flatnonzero(survivors.is_kept & survivors.signatures["is_long"])
    kept = kept[np.argsort(-survivors.given_splits[kept], kind="stable")]
    drops = np.zeros(len(sketches), dtype=bool)
    for start in range(0, _BINS, _BINS_A_BAND):
        keys = np.ascontiguousarray(sketches[kept, start : start + _BINS_A_BAND]).view(np.uint32).ravel()
        _, firsts, buckets = np.unique(keys, return_index=True, return_inverse=True)
        later = np.flatnonzero((firsts[buckets] != np.arange(len(kept))) & ~drops[kept])
        for part in np.array_split(later, len(later) // _COMPARED_AT_ONCE + 1):
            rows = kept[part]
            earlier = kept[firsts[buckets[part]]]
            is_exact = (prints[rows] == prints[earlier]).all(axis=1)
            drops[rows[_are_near(sketches[rows], sketches[earlier]) & ~is_exact]] = True
    return drops


def _are_near(ours: NDArray[np.uint8], theirs: NDArray[np.uint8]) -> Mask:
    filled = (ours != _EMPTY) | (theirs != _EMPTY)
    shared, filled = (
        np.column_stack([bins[:, side::2].sum(axis=1) for side in (0, 1)])
        for bins in ((ours == theirs) & filled, filled)
    )
    return (shared.sum(axis=1) >= _NEAR * filled.sum(axis=1)) & (shared >= _NEAR_ON_EACH_SIDE * filled).all(axis=1)


def leaks(survivors: Survivors) -> Mask:
    prints = survivors.signatures["fingerprints"]
    is_train = survivors.final_splits() == _TRAIN
    return is_train & np.isin(prints, prints[survivors.is_kept & ~is_train]).any(axis=1)
