"""What the report's sections are made from, and made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import nsmallest
from pathlib import Path
from typing import Any, TypeVar

from jinja2.utils import htmlsafe_json_dumps

from corpusbuild.core.digests import short_hash
from corpusbuild.core.options import SPLITS
from corpusbuild.planning.states import StageStatus
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.workdir import Workdir

T = TypeVar("T")
K = TypeVar("K")

JSON_OPTIONS: dict[str, Any] = {"ensure_ascii": False, "separators": (",", ":")}

_LONGEST_TEXT = 3000


@dataclass(frozen=True)
class Results:
    workdir: Workdir
    # The finished stages whose files are whole.
    manifests: dict[str, Manifest]
    statuses: dict[str, StageStatus]

    def scopes(self, kind: str) -> list[str]:
        return [stage.removeprefix(f"{kind}/") for stage in self.manifests if stage.startswith(f"{kind}/")]

    def corpus(self, langs: str) -> Corpus | None:
        direction = parse_direction(langs)
        for stored_as in (direction, direction.reversed):
            if manifest := self.manifests.get(f"parallel/{stored_as}"):
                return Corpus(self.workdir, direction, stored_as, manifest)
        return None

    @property
    def corpora(self) -> list[Corpus]:
        return list(filter(None, map(self.corpus, self.scopes("parallel"))))

    def is_current(self, stage: str) -> bool:
        """Say whether it, and all that it was made from, can be read together."""
        manifest = self.manifests.get(stage)
        return manifest is not None and all(
            self.is_current(earlier) and manifest.was_built_from(self.manifests[earlier])
            for earlier in manifest.input_stages
        )

    def staleness(self, *stages: str) -> str:
        """Say why what those stages made is out of date, and what to run. The text is empty if it is not."""
        for status in (self.statuses[stage] for stage in stages if self.statuses[stage].state == "stale"):
            remedy = f" {self.workdir.command(status.command)} brings it up to date." if status.command else ""
            return f"{status.reason}.{remedy}"
        return ""

    def is_aligned(self, corpus: Corpus) -> bool:
        """Say whether the aligner's links and the sentences behind them can be read beside the corpus."""
        return corpus.is_from_dumps and self.is_current(corpus.manifest.stage)

    def link_shards(self, corpus: Corpus) -> list[Path]:
        """Return the shards of every link that the aligner proposed, or else of the corpus's passages."""
        if self.is_aligned(corpus):
            return self.workdir.shards(f"alignments/{corpus.direction}")
        return [shard for split in SPLITS for shard in corpus.files(split)]


@dataclass(frozen=True)
class Table:
    title: str
    headers: list[str]
    rows: list[list[str]]
    note: str = ""
    staleness: str = ""


@dataclass(frozen=True)
class Chart:
    title: str
    # A data URL.
    image: str
    note: str = ""
    staleness: str = ""


def clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def sampled(items: Iterable[T], count: int, key: Callable[[T], str]) -> list[T]:
    """Draw the same sample every time, and hold only that."""
    return nsmallest(count, items, key=lambda item: short_hash(key(item)))


def fitting(items: Iterable[tuple[K, T]], room: int) -> tuple[dict[K, T], int]:
    """Return the items whose values fit into that many bytes of the page, and the bytes that they take."""
    found, used = {}, 0
    for key, value in items:
        if used + (size := json_size(value)) <= room:
            found[key] = value
            used += size
    return found, used


def json_size(value: Any) -> int:
    return len(htmlsafe_json_dumps(value, **JSON_OPTIONS).encode()) + len(",")


def mean_text(total: float, count: float) -> str:
    return f"{total / count:,.2f}" if count else "–"
