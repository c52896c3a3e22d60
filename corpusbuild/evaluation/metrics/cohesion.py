"""What context should mend: pronouns, and the consistency of names and terms through a document."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.evaluation.metrics.bootstrap import paired_bootstrap, ratio_of_sums
from corpusbuild.evaluation.metrics.metric import Measurement, Rows
from corpusbuild.evaluation.segments import Start, document_starts, regrouped
from corpusbuild.languages.profile import load_profile
from corpusbuild.languages.pronouns import pronoun_patterns
from corpusbuild.languages.words import content_words
from corpusbuild.workspace.schemas import Translation

# A word that more of the documents have is no term of one of them.
_MOST_DOCUMENTS = 0.1

Fractions = Iterator[tuple[int, int]]


@dataclass(frozen=True)
class CountedMetric:
    """A percentage: each segment gives a numerator and a denominator."""

    fractions: Callable[[Rows, str], Fractions]
    segments: Callable[[Rows, Collection[Start]], list[Translation] | None]
    signature: str
    withheld_because: str = ""

    def score(self, segments: Rows, language: str) -> Measurement:
        return Measurement(float(ratio_of_sums(np.array(self._percent(segments, language)))), self.signature)

    def compare(self, systems: Sequence[Rows], language: str, samples: int) -> list[Measurement]:
        return paired_bootstrap([self._percent(rows, language) for rows in systems], samples, self.signature)

    def _percent(self, segments: Rows, language: str) -> list[tuple[int, int]]:
        return [(100 * part, whole) for part, whole in self.fractions(segments, language)]


def _pronouns(segments: Rows, language: str) -> Fractions:
    """F1 over how often a segment has each gender's pronouns, as in BlonDe (Jiang et al., 2022)."""
    if not (profile := load_profile(language)).gender.pronouns:
        raise CorpusbuildError(f"The pronouns of '{language}' are not known. Choose another --metric.")
    patterns = pronoun_patterns(profile).values()
    for row in segments:
        written, wanted = (
            [len(pattern.findall(text)) for pattern in patterns] for text in (row.translated_text, row.reference_text)
        )
        yield 2 * sum(map(min, written, wanted)), sum(written) + sum(wanted)


def _terms(documents: Rows, language: str) -> Fractions:
    """Count the pairs of a term's mentions in which the output has the reference's word once, and those where it has
    both.
    """
    references = [Counter(content_words(row.reference_text, language)) for row in documents]
    spread, most = Counter(word for counts in references for word in counts), max(_MOST_DOCUMENTS * len(documents), 1)
    for row, reference in zip(documents, references, strict=True):
        output = Counter(content_words(row.translated_text, language))
        terms = [(count, min(count, output[word])) for word, count in reference.items() if spread[word] <= most]
        both = sum(comb(written, 2) for _, written in terms)
        yield both, both + sum(written * (wanted - written) for wanted, written in terms)


PRONOUNS = CountedMetric(_pronouns, lambda rows, _: list(rows), "pronouns:by gender|value:F1")
CONSISTENCY = CountedMetric(
    _terms, lambda rows, _: regrouped(rows, document_starts(rows)), f"terms:reference|documents:{_MOST_DOCUMENTS}"
)
