"""Decides which articles of two wikis are about the same subject."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from corpusbuild.wiki.links import KINDS
from corpusbuild.wiki.titles import without_qualifier
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import ArticlePair, Mark
from corpusbuild.workspace.tables import read_columns, read_rows
from corpusbuild.workspace.workdir import Workdir

EQUAL_TITLE = "equal title"


class Wiki:
    """The kept articles of one language."""

    def __init__(self, workdir: Workdir, language: str) -> None:
        self.language = language
        self.titles: dict[int, str] = {}
        self.years: dict[int, tuple[int | None, int | None]] = {}
        columns = ("page_id", "title", "birth_year", "death_year")
        for page_id, title, birth, death in read_columns(workdir / f"pages/{language}", *columns):
            self.titles[page_id], self.years[page_id] = title, (birth, death)
        self.ids = {title: page_id for page_id, title in self.titles.items()}
        redirects = read_columns(workdir / f"redirects/{language}", "title", "target")
        self._redirected = {title: self.ids[target] for title, target in redirects if target in self.ids}
        self.marks: Iterable[Mark] = read_rows(workdir / f"marks/{language}", Mark)

    def find(self, title: str) -> int | None:
        return self.ids.get(title, self._redirected.get(title))

    def names_with_namesakes(self) -> set[str]:
        return {name for title in self.ids if (name := without_qualifier(title)) != title}


@dataclass(frozen=True)
class _Evidence:
    kind: str
    original_language: str | None = None


class Matcher:
    def __init__(self, source: Wiki, target: Wiki, tally: Tally) -> None:
        self._source, self._target, self._tally = source, target, tally
        self._candidates: defaultdict[tuple[int, int], set[_Evidence]] = defaultdict(set)
        self._direct: set[tuple[int, int]] = set()

    def add_link(self, source_title: str, target_title: str, kind: str) -> None:
        source_id, target_id = self._source.find(source_title), self._target.find(target_title)
        if source_id is not None and target_id is not None:
            self._candidates[source_id, target_id].add(_Evidence(kind))
            # Several articles may link to redirects into one; that which links to it by name is its counterpart.
            if source_title in self._source.ids and target_title in self._target.ids:
                self._direct.add((source_id, target_id))
        elif source_id is not None or target_id is not None:
            self._tally.dropped["link to an article that was not kept"] += 1

    def add_marks(self, language: str) -> None:
        own, other = self._sides(language)
        for mark in own.marks:
            if mark.original_language == other.language and (page_id := own.find(mark.title)) is not None:
                evidence = _Evidence(f"mark in {language} {mark.place}", other.language)
                if (original := other.find(mark.original_title)) is None:
                    self._tally.dropped["mark naming an article that was not kept"] += 1
                else:
                    self._candidates[(page_id, original) if own is self._source else (original, page_id)].add(evidence)

    def add_equal_titles(self) -> None:
        """Equal titles are weak evidence: years must not conflict, and must agree where the name is shared."""
        source, target = self._source, self._target
        shared_names = source.names_with_namesakes() | target.names_with_namesakes()
        for title in source.ids.keys() & target.ids.keys():
            ids = source.ids[title], target.ids[title]
            # Wikis often differ by a year on the same person.
            agreements = [
                abs(a - b) <= 1 for a, b in zip(source.years[ids[0]], target.years[ids[1]], strict=True) if a and b
            ]
            if all(agreements) and (agreements or title not in shared_names):
                self._candidates[ids].add(_Evidence(EQUAL_TITLE))
            elif ids not in self._candidates:
                reason = "equal title, other years of life" if agreements else "equal title shared by several people"
                self._tally.dropped[reason] += 1

    def pairs(self) -> list[ArticlePair]:
        """One partner an article: stronger evidence wins, and a tie pairs nobody."""
        by_strength = defaultdict(list)
        for ids, evidence in self._candidates.items():
            by_strength[_strength(evidence, ids in self._direct)].append(ids)
        pairs: list[ArticlePair] = []
        sources: Counter[int] = Counter()
        targets: Counter[int] = Counter()
        for _, candidates in sorted(by_strength.items(), reverse=True):
            free = [(source, target) for source, target in candidates if not sources[source] and not targets[target]]
            sources.update(source for source, _ in free)
            targets.update(target for _, target in free)
            pairs += [self._pair(source, target) for source, target in free if sources[source] == targets[target] == 1]
        self._tally.dropped["competing partners"] += len(self._candidates) - len(pairs)
        return sorted(pairs, key=lambda pair: pair.source_page_id)

    def _sides(self, language: str) -> tuple[Wiki, Wiki]:
        return (self._source, self._target) if language == self._source.language else (self._target, self._source)

    def _pair(self, source_id: int, target_id: int) -> ArticlePair:
        evidence = self._candidates[source_id, target_id]
        originals = {item.original_language for item in evidence if item.original_language}
        return ArticlePair(
            source_page_id=source_id,
            target_page_id=target_id,
            source_title=self._source.titles[source_id],
            target_title=self._target.titles[target_id],
            original_language=originals.pop() if len(originals) == 1 else None,
            evidence=sorted(item.kind for item in evidence),
        )


def _strength(evidence: set[_Evidence], is_direct: bool) -> tuple[bool, ...]:
    kinds = {item.kind for item in evidence}
    return (
        is_direct,
        not kinds.isdisjoint(KINDS),
        any(item.original_language for item in evidence),
        EQUAL_TITLE in kinds,
    )
