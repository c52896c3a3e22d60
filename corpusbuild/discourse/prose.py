"""A paragraph's text, with what is known of its structure."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from corpusbuild.discourse.tree import RstNode, RstTree, unit_in, units_from
from corpusbuild.languages.sentences import join_sentences, splitter_for


@dataclass(frozen=True)
class Prose:
    text: str
    # Of its passages: aligned ones in a corpus, sentences in new text.
    starts: tuple[int, ...] = (0,)
    root: RstNode | None = None

    @classmethod
    def of(cls, passages: Sequence[str], language: str) -> "Prose":
        gap = len(join_sentences(["", ""], language))
        starts = accumulate((len(passage) + gap for passage in passages[:-1]), initial=0)
        return cls(join_sentences(list(passages), language), tuple(starts))

    @property
    def tree(self) -> RstTree:
        assert self.root
        return RstTree(self.text, self.root)

    def sentence_starts(self, language: str) -> list[int]:
        """A passage may hold several sentences."""
        starts = [
            start + offset
            for start, end in pairwise([*self.starts, len(self.text)])
            for offset, _ in splitter_for(language).spans(self.text[start:end])
        ]
        return [unit.start for unit in units_from(self.text, starts)]

    def passages(self) -> list[str]:
        return [self.text[start:end].strip() for start, end in pairwise([*self.starts, len(self.text)])]

    def of_passages(self, first: int, end: int) -> "Prose":
        return self.part(self.starts[first], self.starts[end] if end < len(self.starts) else len(self.text))

    def reworded(self, text: str) -> "Prose":
        """Return the same structure over a text that differs in some places."""
        if text == self.text:
            return self
        steps = SequenceMatcher(None, self.text, text).get_opcodes()
        changes = [(start, end, text[first:last]) for kind, start, end, first, last in steps if kind != "equal"]
        return self.with_replaced(changes)

    def cut(self, places: Sequence[int]) -> list["Prose"]:
        return [self.part(unit.start, unit.end) for unit in units_from(self.text, places)]

    def with_replaced(self, changes: Sequence[tuple[int, int, str]]) -> "Prose":
        """Each change is a range and its new text, in the order of the text. Passages and units keep their words."""
        if not changes:
            return self
        text = self.text
        for start, end, new in reversed(changes):
            text = text[:start] + new + text[end:]

        def moved(place: int) -> int:
            """A place inside a range goes to the end of its new text."""
            return place + sum(len(new) - (min(end, place) - start) for start, end, new in changes if start < place)

        starts = tuple(dict.fromkeys(at for at in map(moved, self.starts) if at == 0 or text[at:].strip()))
        root = self.root and self.root.moved(lambda unit: unit_in(text, moved(unit.start), moved(unit.end)))
        return Prose(text, starts, root)

    def part(self, start: int, end: int) -> "Prose":
        if (start, end) == (0, len(self.text)):
            return self
        end = start + len(self.text[start:end].rstrip())
        starts = (0, *(at - start for at in self.starts if start < at < end))
        return Prose(self.text[start:end], starts, self.tree.part(start, end).root if self.root else None)
