"""What a model made of each text, kept on disk so that no text is worked on twice."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.digests import digest
from corpusbuild.core.errors import CorpusbuildError, first_line

_SECONDS_TO_WAIT_FOR_A_WRITER = 600


@dataclass(frozen=True)
class TextCache:
    path: Path

    def get(self, texts: Iterable[str]) -> dict[str, bytes]:
        """Return the results that the cache has."""
        if not self.path.exists():
            return {}
        with self._open() as cache:
            query = "SELECT value FROM results WHERE text = ?"
            return {text: value for text in texts for (value,) in cache.execute(query, (_key(text),))}

    def put(self, results: Iterable[tuple[str, bytes]]) -> None:
        with self._open() as cache, cache:
            rows = ((_key(text), value) for text, value in results)
            cache.executemany("INSERT OR IGNORE INTO results VALUES (?, ?)", rows)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=_SECONDS_TO_WAIT_FOR_A_WRITER)) as cache:
                cache.execute("CREATE TABLE IF NOT EXISTS results (text BLOB PRIMARY KEY, value BLOB)")
                yield cache
        except sqlite3.Error as error:
            raise CorpusbuildError(
                f"The cache {self.path} cannot be used ({first_line(error)}). Delete it, or free some disk space."
            ) from None


def _key(text: str) -> bytes:
    return bytes.fromhex(digest(text))
