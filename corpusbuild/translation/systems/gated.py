"""A paragraph system in its gated form. It starts as its sentence base, and gives a translation for each passage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from corpusbuild.core.options import Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.languages.profile import load_profile
from corpusbuild.languages.pronouns import lent_pronouns
from corpusbuild.neural.inputs import Example
from corpusbuild.translation.data.articles import paragraph_pairs
from corpusbuild.translation.data.segments import Pair, Segment, covered_by, with_topics
from corpusbuild.translation.systems.paragraphs import ParagraphSystem
from corpusbuild.workspace.corpus import Corpus

if TYPE_CHECKING:
    from corpusbuild.neural.seq2seq import Seq2Seq

# A side of a training example has at most so many times the tokens that a passage may have.
# The longest example sets the width of every row, and attention costs its square.
_LONGEST_EXAMPLE = 1.5


class Gated(ParagraphSystem):
    is_gated = True

    @property
    def reads_earlier(self) -> bool:
        return True

    def new_seq2seq(self) -> "Seq2Seq":
        from corpusbuild.neural.gated import GatedSeq2Seq

        return GatedSeq2Seq(self.network)

    def pairs(self, corpus: Corpus, split: Split) -> Iterator[Pair]:
        return chain.from_iterable(paragraph_pairs(corpus, split, self.level, self.has_trees))

    def outputs_of(self, segment: Segment) -> list[Segment]:
        texts = enumerate(segment.source.passages())
        return [segment._replace(source=Prose(text), paragraph=segment.source, place=place) for place, text in texts]

    def paragraph_example(self, passages: Sequence[Segment], targets: Sequence[str] = ()) -> Example:
        """Return the example of neighbouring passages. Those without a target are read on the source's side alone."""
        sources = list(map(self.source_ids, passages))
        encoded = [self.network.encode_targets([text])[0] if text else [] for text in targets]
        encoded += [[]] * (len(passages) - len(targets))
        paragraph = Prose.of([passage.source.text for passage in passages], self.direction.source)
        if self.has_trees:
            paragraph = replace(paragraph, root=covered_by(passages).reworded(paragraph.text).root)
        tokens = self.layout(paragraph, passages)
        pronouns = lent_pronouns([passage.source.text for passage in passages], load_profile(self.direction.source))
        # Locating one tokenises its passage, and several passages may be lent the same.
        places = {pronoun: tokens.last_token(*pronoun) if pronoun else -1 for pronoun in set(pronouns)}
        extras = {
            "pronouns": [places[pronoun] for pronoun in pronouns],
            "source_lengths": list(map(len, sources)),
            "target_lengths": list(map(len, encoded)),
            "is_context": [
                int(passage.is_context) for passage, ids in zip(passages, encoded, strict=True) for _ in ids
            ],
            **self.over_tokens(paragraph, tokens),
        }
        return Example(list(chain(*sources)), list(chain(*encoded)), extras)

    def scored(self, segment: Segment, earlier: Sequence[str], target: Prose) -> Example:
        return self.paragraph_example(self.outputs_of(segment), target.passages())

    def examples(self, corpus: Corpus, split: Split, seed: int) -> Iterator[Example]:
        topics = self.unit_topics(corpus)
        for paragraph in paragraph_pairs(corpus, split, self.level, self.has_trees):
            yield from self._within_limit(list(with_topics(paragraph, topics)))

    def _within_limit(self, pairs: list[Pair]) -> Iterator[Example]:
        """Halve a paragraph between passages until it fits. A single one that is too long is left for the count."""
        if not (learned := [at for at, pair in enumerate(pairs) if not pair.segment.is_context]):
            return
        targets = [pair.target.text for pair in pairs[: learned[-1] + 1]]
        example = self.paragraph_example([pair.segment for pair in pairs], targets)
        length = max(len(example.source), len(example.target))
        if len(pairs) == 1 or max(example.longest, length / _LONGEST_EXAMPLE) <= self.card.max_tokens:
            yield example
        else:
            yield from self._within_limit(pairs[: len(pairs) // 2])
            yield from self._within_limit(pairs[len(pairs) // 2 :])
