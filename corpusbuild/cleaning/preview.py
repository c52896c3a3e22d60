"""Which passages `clean` would keep with another threshold. It writes nothing."""

from dataclasses import replace

import numpy as np

from corpusbuild.cleaning.candidates import Candidates, aligned_candidates, imported_candidates, with_corrections
from corpusbuild.cleaning.corrections import Corrections
from corpusbuild.cleaning.filters import CORPUS_FILTERS, Criteria, drop_reason
from corpusbuild.cleaning.reasons import LOW_SCORE, NOT_EQUIVALENT, REJECTED
from corpusbuild.cleaning.repeats import Mask, minhash_signatures
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.cleaning.verdicts import KEPT, PASSAGES_AT_ONCE, REASONS, Examined, Splitter
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.splits import assign_splits
from corpusbuild.workspace.tables import chunks, read_columns

# The columns that have a threshold, each with the reason that it gives.
MEASURES = {"score": LOW_SCORE, "equivalence": NOT_EQUIVALENT}

# Whatever these dropped has passed every other filter of one passage.
_LATE_REASONS = {NOT_EQUIVALENT, *CORPUS_FILTERS}


class Preview:
    """It previews a corpus that was cleaned from the candidates as they are now.

    Arrays have a value for each of those.
    """

    def __init__(self, corpus: Corpus, corrections: Corrections) -> None:
        workdir = corpus.workdir
        direction = corpus.direction
        manifest = corpus.manifest
        self._corpus = corpus
        self.settings = manifest.built_with(CleaningSettings)
        if corpus.is_from_dumps:
            shards = aligned_candidates(workdir, direction)
            earlier = dict(read_columns(workdir.shards(f"splits/{direction}"), "document_id", "split"))
            sizes = self.settings.validation_size, self.settings.test_size
            self._split_documents: Splitter = lambda left: assign_splits(left, *sizes, self.settings.seed, earlier)
        else:
            shards = imported_candidates(workdir, direction, self.settings, are_rated=len(manifest.input_stages) > 1)
        self.shards = with_corrections(shards, corrections, bool(self.settings.keep_held_out))
        lenient = replace(self.settings, keep=(*self.settings.keep, *MEASURES.values()))
        self._criteria = Criteria(direction, lenient, manifest.details["usual_length_ratio"])
        self._examine()

    def can_vary(self, measure: str) -> bool:
        return MEASURES[measure] not in self.settings.keep and not np.isnan(self._values[measure]).all()

    def passing(self, **thresholds: float) -> Mask:
        """Return which passages pass the row filters. A measure that is not named has its present threshold."""
        passes = self._examined.reasons == KEPT
        for measure in filter(self.can_vary, MEASURES):
            least = thresholds.get(measure, getattr(self.settings, f"min_{measure}"))
            passes &= ~(self._values[measure] < least)
        return passes

    def kept(self, passing: Mask) -> Mask:
        """A passage that goes can spare its duplicate, and one that comes can make another a leak."""
        is_rejected = self._examined.reasons == REASONS.index(REJECTED)
        failing = np.where(is_rejected, REASONS.index(REJECTED), REASONS.index(LOW_SCORE))
        examined = replace(self._examined, reasons=np.where(passing, KEPT, failing).astype(np.int8))
        reasons, _ = examined.settled(self.settings, self._split_documents if self._corpus.is_from_dumps else None)
        return reasons == KEPT

    def _examine(self) -> None:
        """Run the row filters as if there were no thresholds.

        The reasons in dropped/ save most passages the slow filters.
        """
        reasons = list[int]()
        signatures = [minhash_signatures([])]
        values = [np.zeros((0, len(MEASURES)))]
        sizes = []
        for shard in self.shards:
            stored = self._stored_reasons(shard)
            start = len(reasons)
            for rows in chunks(shard.corrected(), PASSAGES_AT_ONCE):
                reasons += [self._reason(row, stored.get((row.document_id, row.passage_index))) for row, _ in rows]
                signatures.append(minhash_signatures([row for row, _ in rows]))
                # No threshold applies to what a reader has decided, as none does to a null.
                measured = [[None if decision else getattr(row, name) for name in MEASURES] for row, decision in rows]
                values.append(np.array(measured, dtype=np.float64))
            sizes.append(len(reasons) - start)
        self._values = dict(zip(MEASURES, np.concatenate(values).T, strict=True))
        self._examined = Examined.of(self.shards, sizes, np.array(reasons, dtype=np.int8), np.concatenate(signatures))

    def _reason(self, passage: Passage, stored: str | None) -> int:
        if stored == LOW_SCORE:
            return REASONS.index(drop_reason(passage, self._criteria))
        return KEPT if stored in _LATE_REASONS else REASONS.index(stored)

    def _stored_reasons(self, shard: Candidates) -> dict[tuple[str, int], str]:
        name = shard.dropped_file(self._corpus.direction)
        files = [self._corpus.workdir / name] if name in self._corpus.manifest.files else []
        rows = read_columns(files, "document_id", "passage_index", "reason")
        return {(document_id, index): reason for document_id, index, reason in rows}
