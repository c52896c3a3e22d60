"""Dobreva et al.'s manual comparison (section 6.2): two systems, blind, on a sample of sections."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, astuple, dataclass, replace
from pathlib import Path
from typing import Literal

from corpusbuild.core.digests import digest
from corpusbuild.core.display import Shown, View
from corpusbuild.core.errors import DamagedFileError
from corpusbuild.core.files import read_json, tidied, write_json
from corpusbuild.core.options import Positive, Split
from corpusbuild.core.version import DATA_FORMAT_VERSION
from corpusbuild.evaluation.segments import ALL, in_common_segments
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import Translation

Answer = Literal["1", "2", "equal", "back", "stop"]

_UNKNOWN, _EQUAL = "unknown", "="


@dataclass(frozen=True)
class Question:
    """What a judge sees. Nothing in it tells which system wrote which output."""

    number: int
    total: int
    heading: str
    # The source that comes before, in the same section.
    context: str
    source: str
    reference: str
    outputs: tuple[str, str]


@dataclass(frozen=True)
class JudgementTally:
    """Better and worse are said of the first system."""

    original_language: str
    better: int
    worse: int
    equal: int
    identical: int
    unjudged: int


@dataclass(frozen=True, repr=False)
class Judgements(Shown):
    first: str
    second: str
    tallies: list[JudgementTally]
    file: Path

    def view(self) -> View:
        headers = ("original", "better", "worse", "equal", "identical", "unjudged")
        rows = list(map(astuple, self.tallies))
        return View(f"{self.first} against {self.second}", headers, rows, f"The verdicts are in {self.file}.")


@dataclass(frozen=True)
class Item:
    original_language: str
    document_id: str
    passage_index: int
    heading: str
    context: str
    source: str
    reference: str
    outputs: dict[str, str]
    # The name of the better system, or "=".
    verdict: str | None = None

    @property
    def key(self) -> str:
        """A verdict is about these very texts, and lapses when a system writes others."""
        return digest(self.document_id, self.source, self.outputs)

    @property
    def is_identical(self) -> bool:
        return len(set(map(tidied, self.outputs.values()))) == 1

    @property
    def shown_order(self) -> list[str]:
        return sorted(self.outputs, key=lambda system: digest(self.key, system))


def sample_items(
    corpus: Corpus, split: Split, systems: dict[str, list[Translation]], sentences: int, seed: int
) -> Iterator[Item]:
    """Yield the first so many sentences of each original language, with its sections in random order."""
    passages = {(row.document_id, row.passage_index): row for row in corpus.passages(split)}
    sections: dict[str, dict[object, list[Item]]] = defaultdict(lambda: defaultdict(list))
    sizes, has_originals = {}, any(row.original_language for row in passages.values())
    for rows in zip(*in_common_segments(list(systems.values())), strict=True):
        passage = passages[start := (rows[0].document_id, rows[0].passage_index)]
        language = passage.original_language or (_UNKNOWN if has_originals else ALL)
        section = sections[language][passage.document_id, passage.source_section_index]
        title = passage.source_title or passage.target_title or passage.document_id
        heading, context = " › ".join([title, *passage.source_section_path]), section[-1].source if section else ""
        outputs = {system: row.translated_text for system, row in zip(systems, rows, strict=True)}
        section.append(Item(language, *start, heading, context, rows[0].source_text, rows[0].reference_text, outputs))
        sizes[start] = rows[0].passages
    for _, by_place in sorted(sections.items()):
        room = sentences
        for item in (
            item for place in sorted(by_place, key=lambda place: digest(seed, place)) for item in by_place[place]
        ):
            if room > 0:
                yield item
            room -= sizes[item.document_id, item.passage_index]


@dataclass(frozen=True)
class _StoredSheet:
    sentences: Positive
    seed: int
    sample: list[Item]
    earlier: list[Item]


class Sheet:
    """One judge's verdicts on two systems. Those on items outside the present sample are kept too."""

    def __init__(self, path: Path) -> None:
        self.path = path
        remedy = "Mend it, or move it away to start afresh."
        stored = read_json(path, _StoredSheet, remedy) if path.exists() else _StoredSheet(100, 0, [], [])
        self.sentences, self.seed, self.items, self._earlier = (
            stored.sentences,
            stored.seed,
            stored.sample,
            stored.earlier,
        )
        systems = path.parts[-4:-2]
        for part, items in (("sample", self.items), ("earlier", self._earlier)):
            for number, item in enumerate(items):
                if set(item.outputs) != set(systems):
                    raise DamagedFileError(path, f"{part}.{number} is not about {' and '.join(systems)}", remedy)
                if item.verdict not in (None, _EQUAL, *systems):
                    cause = f"{part}.{number}.verdict is {item.verdict!r}, not {', '.join(map(repr, systems))} or '='"
                    raise DamagedFileError(path, cause, remedy)

    def take(self, sample: list[Item]) -> None:
        judged = {item.key: item for item in [*self._earlier, *self.items] if item.verdict}
        self.items = [replace(item, verdict=judged.get(item.key, item).verdict) for item in sample]
        keys = {item.key for item in sample}
        self._earlier = [item for key, item in judged.items() if key not in keys]
        self._save()

    def ask_all(self, ask: Callable[[Question], Answer]) -> None:
        """Each answer is saved at once."""
        places = [place for place, item in enumerate(self.items) if not item.is_identical]

        def next_open(start: int) -> int:
            return next((at for at in range(start, len(places)) if not self.items[places[at]].verdict), len(places))

        at = next_open(0)
        while at < len(places):
            item = self.items[places[at]]
            left, right = item.shown_order
            outputs = item.outputs[left], item.outputs[right]
            answer = ask(
                Question(at + 1, len(places), item.heading, item.context, item.source, item.reference, outputs)
            )
            if answer == "stop":
                return
            if answer == "back":
                at = max(at - 1, 0)
                continue
            self.items[places[at]] = replace(item, verdict={"1": left, "2": right, "equal": _EQUAL}[answer])
            self._save()
            at = next_open(at + 1)

    def tallied(self, first: str, second: str) -> Judgements:
        outcomes = {first: "better", second: "worse", _EQUAL: "equal", None: "unjudged"}
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for item in self.items:
            for language in {item.original_language, ALL}:
                counts[language]["identical" if item.is_identical else outcomes[item.verdict]] += 1
        tallies = [
            JudgementTally(language, **{name: counts[language][name] for name in [*outcomes.values(), "identical"]})
            for language in sorted(counts, key=lambda code: (code == ALL, code))
        ]
        return Judgements(first, second, tallies, self.path)

    def _save(self) -> None:
        parts = {"sample": list(map(asdict, self.items)), "earlier": list(map(asdict, self._earlier))}
        write_json(
            self.path, {"format_version": DATA_FORMAT_VERSION, "sentences": self.sentences, "seed": self.seed, **parts}
        )
