"""The previous sentence stands in front of the source, and its translation is forced as the start of the output.

The model reads nothing but ordinary text, so a pretrained one can do this as it is (Tiedemann and Scherrer, 2017).
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

import numpy as np

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.neural.inputs import Example
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.systems.system import System
from corpusbuild.workspace.corpus import Corpus


class _Joined(NamedTuple):
    segment: Segment
    # Of the source in front: its translation, and the tokens of that.
    translation: str
    forced: list[int]


class Concatenation(System):
    plain = "concatenation"
    line_format = ", after the previous one if you force that one's translation as the target's prefix"

    @property
    def reads_earlier(self) -> bool:
        return True

    def require_family(self, is_causal: bool, base: str) -> None:
        if is_causal:
            raise UsageError(
                f"--system {self.name} needs an encoder, and {base} is a causal language model. "
                "Give that --system baseline --context previous."
            )

    def source_text(self, segment: Segment) -> str:
        return super().source_text(self._joined(segment).segment)

    def example(self, segment: Segment, earlier: Sequence[str] = (), target: Sequence[int] = ()) -> Example:
        joined, _, forced = self._joined(segment)
        return Example(self.source_ids(joined), forced, {"is_context": [1] * len(forced)})

    def scored(self, segment: Segment, earlier: Sequence[str], target: Prose) -> Example:
        joined, translation, forced = self._joined(segment)
        text = join_sentences([translation, target.text], self.direction.target) if translation else target.text
        (ids,) = self.network.encode_targets([text])
        shared = len(list(takewhile(bool, map(eq, forced, ids))))
        return Example(self.source_ids(joined), ids, {"is_context": (np.arange(len(ids)) < shared).astype(np.int32)})

    def examples(self, corpus: Corpus, split: Split, seed: int) -> Iterator[Example]:
        return (self.scored(pair.segment, earlier, pair.target) for pair, earlier in self.in_context(corpus, split))

    def _joined(self, segment: Segment) -> _Joined:
        """Put the source before in front of the segment's, if that has a translation and both fit."""
        alone = segment._replace(previous=())
        source, translation = segment.previous[-1] if segment.previous else ("", "")
        if translation:
            text = join_sentences([source, segment.source.text], self.direction.source)
            forced = self.network.encode_targets([translation])[0][:-1]
            whole, own = map(len, self.network.encode_sources([text, segment.source.text]))
            # The limit is a side's. What is forced has to leave room for the translation, which may be longer.
            if max(whole, len(forced) + 2 * own) <= self.card.max_tokens:
                return _Joined(alone._replace(source=Prose(text)), translation, forced)
        return _Joined(alone, "", [])
