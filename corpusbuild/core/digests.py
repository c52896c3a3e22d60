"""Checksums of files and values. A file is hashed again only when its size, its times or its inode have changed."""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import files_under, read_json, write_text

FileStamp = tuple[int, ...]

# A file could change again within one tick of the file system's clock, and keep its stamp. Some count in seconds.
_TICK_NS = 20 * 10**6
_COARSE_TICK_NS = 2 * 10**9

# For each absolute path, the file's stamp and its checksum at that time.
_known: dict[str, tuple[FileStamp, str]] = {}
# For each command that is running, the paths that it has asked for.
_requested: list[set[str]] = []


def file_stamp(path: Path) -> FileStamp:
    status = path.stat()
    return status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def checksum(path: Path) -> str:
    """Return the file's SHA-256, as `sha256sum` prints it."""
    name = str(path.absolute())
    stamp = file_stamp(path)
    for names in _requested:
        names.add(name)
    if name in _known and _known[name][0] == stamp:
        return _known[name][1]
    changed_ns = stamp[-1]
    is_settled = time.time_ns() - changed_ns > (_TICK_NS if changed_ns % 10**9 else _COARSE_TICK_NS)
    with path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    if is_settled:
        _known[name] = stamp, sha256
    return sha256


@contextmanager
def checksums_kept_in(store: Path) -> Iterator[None]:
    """Load the checksums of earlier commands from a file, and add those that the block computes."""
    stored: dict[str, tuple[FileStamp, str]] = {}
    # The file only saves time, so it may be damaged, missing or read-only.
    with suppress(OSError, CorpusbuildError):
        stored = read_json(store, dict[str, tuple[FileStamp, str]])
    for name, known in stored.items():
        _known.setdefault(name, known)
    names = set(stored)
    _requested.append(names)
    try:
        yield
    finally:
        _requested[:] = [other for other in _requested if other is not names]
        current = {name: _known[name] for name in names if name in _known and Path(name).exists()}
        if current != stored and store.parent.is_dir():
            with suppress(OSError):
                write_text(store, json.dumps(current))


def shortened(sha256: str) -> str:
    """Return the part of a checksum that manifests keep for a stage's own files."""
    return sha256[:32]


def file_digest(path: Path) -> str:
    return shortened(checksum(path))


def first_mismatch(folder: Path, digests: dict[str, str]) -> str | None:
    """Return the name of the first file that is missing, or that does not have its digest."""
    for name, expected in digests.items():
        if not (folder / name).is_file() or file_digest(folder / name) != expected:
            return name
    return None


def model_identity(model: str | Path) -> str:
    """Return a hub name as it is, and for a folder a digest of its contents."""
    return digest([file_digest(path) for path in files_under(Path(model))]) if Path(model).is_dir() else str(model)


def short_hash(text: str) -> int:
    """Return a 64-bit hash, for sets of texts that are too large to hold."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def digest(*values: Any) -> str:
    """Return a fingerprint of JSON values that is the same in every process."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]
