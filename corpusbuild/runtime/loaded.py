"""Keeps costly things, such as a model, from one task to the next in the same worker."""

import hashlib
import threading
import uuid
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, Generic, TypeVar

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.runtime.hardware import current_hardware
from corpusbuild.runtime.transport import packed, unpacked

T = TypeVar("T")

# By thread: a model is not safe to share between those of a cluster's worker. Nor is loading two at once.
_held, _loading = threading.local(), threading.RLock()


def kept_loaded(kind: str, key: Hashable, load: Callable[[], T]) -> T:
    """Only the latest of each kind is kept."""
    held = vars(_held)
    key = (key, current_hardware())
    if kind not in held or held[kind][0] != key:
        held.pop(kind, None)
        with _loading:
            held[kind] = key, load()
    return held[kind][1]


def unload() -> None:
    vars(_held).clear()


class Shared(Generic[T]):
    """A large value that many tasks need. It reaches each worker once, through a scratch file."""

    def __init__(self, value: T, folder: Path) -> None:
        self.value = value
        self._path = folder / uuid.uuid4().hex
        self._digest = b""
        self._writing = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        with self._writing:
            if not self._digest:
                self._path.write_bytes(content := packed(self.value))
                self._digest = hashlib.sha256(content).digest()
        return _SharedElsewhere, (self._path, self._digest)


class _SharedElsewhere:
    def __init__(self, path: Path, digest: bytes) -> None:
        self._path, self._digest = path, digest

    @property
    def value(self) -> Any:
        return kept_loaded("shared", self._digest, self._load)

    def _load(self) -> Any:
        content = self._path.read_bytes()
        if hashlib.sha256(content).digest() != self._digest:
            raise CorpusbuildError(f"{self._path} was changed while it was in use. Run the command again.")
        return unpacked(content)
