"""What context should mend: pronouns, and the consistency of names and terms through a document."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from math import comb

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.evaluation.metrics.metric import Measurement, Rows, Statistics
from corpusbuild.evaluation.segments import Start, document_starts, grouped
from corpusbuild.languages.profile import load_profile
from corpusbuild.languages.pronouns import pronoun_patterns
from corpusbuild.languages.words import TOKEN, content_words
from corpusbuild.workspace.schemas import Translation

# A word that more of the documents have is no term of one of them.
_MOST_DOCUMENTS = 0.1
# In words.
_LONGEST_LOOP = 40

Fractions = Iterator[tuple[int, int]]


@dataclass(frozen=True)
class CountedMetric:
    """A percentage: each segment gives a numerator and a denominator."""

    fractions: Callable[[Rows, str], Fractions]
    segments: Callable[[Rows, Collection[Start]], list[Translation] | None]
    signature: str
    withheld_because: str = ""

    def score(self, segments: Rows, language: str) -> Measurement:
        return Measurement(self.statistics(segments, language).value, self.signature)

    def statistics(self, segments: Rows, language: str) -> Statistics:
        percentages = ((100 * part, whole) for part, whole in self.fractions(segments, language))
        return Statistics.of_fractions(percentages, self.signature)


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


def _terms(segments: Rows, language: str) -> Fractions:
    """Count the pairs of a term's mentions where the output has the reference's word once, and those where it has both.

    A mention counts only in the segment where the reference has it. A document's counts go with its first segment.
    """
    documents = [
        [(_mentions(row.reference_text, language), _mentions(row.translated_text, language)) for row in rows]
        for rows in grouped(segments, document_starts(segments))
    ]
    references = [_total(reference for reference, _ in document) for document in documents]
    spread, most = Counter(word for counts in references for word in counts), max(_MOST_DOCUMENTS * len(documents), 1)
    for document, reference in zip(documents, references, strict=True):
        output = _total(wanted & written for wanted, written in document)
        terms = [(count, output[word]) for word, count in reference.items() if spread[word] <= most]
        both = sum(comb(written, 2) for _, written in terms)
        yield both, both + sum(written * (wanted - written) for wanted, written in terms)
        yield from [(0, 0)] * (len(document) - 1)


def _mentions(text: str, language: str) -> Counter[str]:
    """Count the content words. A phrase that is repeated on the spot counts once, since that is how a model loops."""
    tokens = [token for token in TOKEN.finditer(text) if token[0][0].isalnum()]
    words: list[str] = []
    pieces: list[str] = []
    ends = [*(token.start() for token in tokens), len(text)][1:]
    for token, end in zip(tokens, ends, strict=True):
        words.append(word := token[0].lower())
        pieces.append(text[token.start() : end])
        for length in range(1, min(len(words) // 2, _LONGEST_LOOP) + 1):
            if words[-length - 1] == word and words[-2 * length : -length] == words[-length:]:
                # The later copy stays, since it has what follows the loop.
                del words[-2 * length : -length], pieces[-2 * length : -length]
                break
    return Counter(content_words("".join(pieces), language))


def _total(counters: Iterable[Counter[str]]) -> Counter[str]:
    return Counter(word for counter in counters for word in counter.elements())


PRONOUNS = CountedMetric(_pronouns, lambda rows, _: list(rows), "pronouns:by gender|value:F1")
CONSISTENCY = CountedMetric(
    _terms, lambda rows, _: list(rows), f"terms:reference|documents:{_MOST_DOCUMENTS}|mentions:in place"
)
