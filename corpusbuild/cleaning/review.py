"""A random sample of the corpus, and the precision that the verdicts on it give."""

import math
from dataclasses import dataclass
from heapq import nsmallest

from corpusbuild.cleaning.corrections import Corrections, Review, Sampled
from corpusbuild.core.digests import digest, short_hash
from corpusbuild.core.options import SPLITS
from corpusbuild.core.version import __version__
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.manifest import REVIEW_ORIGINS, Manifest, Specification

_EACH_TAIL = 0.025


@dataclass(frozen=True)
class Precision:
    right: int
    judged: int

    @classmethod
    def of(cls, review: Review) -> "Precision":
        return cls(sum(bool(passage.is_right) for passage in review.sample), review.judged)

    @property
    def interval(self) -> tuple[float, float]:
        """Clopper and Pearson's. Approximate ones cover too little near 1, where a corpus's precision lies."""
        from scipy.special import betaincinv

        wrong = self.judged - self.right
        low = betaincinv(self.right, wrong + 1, _EACH_TAIL) if self.right else 0
        high = betaincinv(self.right + 1, wrong, 1 - _EACH_TAIL) if wrong else 1
        return float(low), float(high)

    def __str__(self) -> str:
        low, high = self.interval
        share = math.floor(1000 * self.right / self.judged + 0.5) / 10
        bounds = f"{math.floor(1000 * low) / 10:.1f}% to {math.ceil(1000 * high) / 10:.1f}%"
        return f"{share:.1f}% (95% confidence interval {bounds})"


def corpus_identity(files: dict[str, str]) -> str:
    """Return a digest of the corpus's tables, among a stage's files."""
    tables = (value for name, value in files.items() if name.startswith("parallel/") and "/empty." not in name)
    return digest(sorted(tables))


def cleaned_origin(stage: Specification) -> str:
    return digest(__version__, stage.input_stages, stage.settings, stage.input_checksums("splits"))


def origin_of(manifest: Manifest) -> str:
    """Return a digest of all that decides a corpus's passages, apart from corrections."""
    if REVIEW_ORIGINS in manifest.details:
        return manifest.details[REVIEW_ORIGINS][0]
    return digest(sorted(manifest.files.values()))


def draw_sample(corpus: Corpus, corrections: Corrections, size: int) -> Review:
    """Every passage has the same chance. A corpus always gives one order, so nobody can draw until it suits."""
    identity = corpus_identity(corpus.manifest.files)
    columns = ("source_title", "document_id", "source_text", "target_text")
    rows = (row for split in SPLITS for row in corpus.columns(split, *columns))
    drawn = nsmallest(size, enumerate(rows), key=lambda numbered: short_hash(f"{identity} {numbered[0]}"))
    sample = [
        Sampled(**corrections.quoted(title or document_id, source, target).model_dump())
        for _, (title, document_id, source, target) in drawn
    ]
    if (earlier := corrections.review) and earlier.corpus == identity:
        judged = [at for at, passage in enumerate(earlier.sample) if passage.is_right is not None]
        kept = earlier.sample[: max(size, max(judged, default=-1) + 1)]
        sample = kept + sample[len(kept) :]
    passages = sum(map(corpus.size, SPLITS))
    return Review(corpus=identity, origin=origin_of(corpus.manifest), passages=passages, sample=sample)
