"""The previous sentence stands in front of the source, and its translation is forced as the start of the output.

The model reads nothing but ordinary text, so a pretrained one can do this as it is (Tiedemann and Scherrer, 2017).
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq, itemgetter

import numpy as np

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.neural.inputs import Example
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.systems.system import System
from corpusbuild.workspace.corpus import Corpus

PASSAGES_IN_FRONT = 1


class Concatenation(System):
    plain = "concatenation"
    line_format = (
        ". To give it context, put the previous one in front, and force its translation as the target's prefix"
    )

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
        return super().source_text(self._joined(segment)[0])

    def example(self, segment: Segment, earlier: Sequence[str] = (), target: Sequence[int] = ()) -> Example:
        forced = self._forced(self._joined(segment)[1])
        return Example(self.source_ids(segment), forced, {"is_context": [1] * len(forced)})

    def scored(self, segment: Segment, earlier: Sequence[str], target: Prose) -> Example:
        translations = self._joined(segment)[1]
        (ids,) = self.network.encode_targets([join_sentences([*translations, target.text], self.direction.target)])
        forced = len(list(takewhile(bool, map(eq, self._forced(translations), ids))))
        return Example(self.source_ids(segment), ids, {"is_context": (np.arange(len(ids)) < forced).astype(np.int32)})

    def examples(self, corpus: Corpus, split: Split, seed: int) -> Iterator[Example]:
        return (self.scored(pair.segment, earlier, pair.target) for pair, earlier in self.in_context(corpus, split))

    def _forced(self, translations: list[str]) -> list[int]:
        text = join_sentences(translations, self.direction.target)
        return self.network.encode_targets([text])[0][:-1] if translations else []

    def _joined(self, segment: Segment) -> tuple[Segment, list[str]]:
        """Return the segment with the sources in front that have a translation and fit, and those translations."""
        previous = list(takewhile(itemgetter(1), segment.previous[::-1]))[:PASSAGES_IN_FRONT][::-1]
        for first in range(len(previous)):
            sources, translations = map(list, zip(*previous[first:], strict=True))
            text = join_sentences([*sources, segment.source.text], self.direction.source)
            # The limit is a side's. What is forced has to leave room for the translation, which may be longer.
            room = self.card.max_tokens - len(self._forced(translations))
            whole, own = map(len, self.network.encode_sources([text, segment.source.text]))
            if whole <= self.card.max_tokens and 2 * own <= room:
                return segment._replace(source=Prose(text), previous=()), translations
        return segment._replace(previous=()), []
