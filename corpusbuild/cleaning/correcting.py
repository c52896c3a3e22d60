"""What the cleaning stage keeps of corrections: a copy, those that matched nothing, and the review's precision."""

import logging
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten

from corpusbuild.cleaning.candidates import Candidates
from corpusbuild.cleaning.corrections import Corrections, Decision, read_corrections
from corpusbuild.cleaning.review import Precision, cleaned_origin, corpus_identity
from corpusbuild.core.digests import digest
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import write_json
from corpusbuild.runtime.job import Job
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import MERGED_CORRECTIONS, REVIEW_ORIGINS, Manifest
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

APPLIED, UNMATCHED = "corrections.json", "unmatched.json"

_MOST_NAMED = 5


def stored_file(workdir: Workdir, corpus: Manifest | None, name: str) -> Path | None:
    """Return the file `APPLIED` or `UNMATCHED`, if the corpus has corrections."""
    relative = f"corrections/{corpus.scope}/{name}" if corpus else ""
    return workdir / relative if corpus and relative in corpus.files else None


@dataclass(frozen=True)
class Correcting:
    workdir: Workdir
    direction: Direction
    path: Path | None
    corrections: Corrections
    # Whether earlier files have added to this one.
    is_merged: bool = False

    @classmethod
    def of(cls, workdir: Workdir, direction: Direction, file: str | Path | None, afresh: bool) -> "Correcting":
        """The file is merged into those applied so far, unless `afresh`.

        Once it is gone, the corpus's copy of them all stands in.
        """
        path = Path(file).expanduser() if file else None
        corpus = workdir.manifest(f"parallel/{direction}")
        if (
            path
            and corpus
            and not path.exists()
            and workdir.stored_path(path) in corpus.input_files.get("corrections", {})
        ):
            path = stored_file(workdir, corpus, APPLIED)
        given = read_corrections(path, direction)
        copy = stored_file(workdir, corpus, APPLIED) if path and not afresh else None
        if not (copy and copy.exists()):
            return cls(workdir, direction, path, given)
        merged = given.merged_into(read_corrections(copy, direction))
        is_same = _content(merged) == _content(given)
        return cls(workdir, direction, path, given if is_same else merged, not is_same)

    @property
    def derived(self) -> dict[str, str]:
        """Return what the stage depends on besides the file."""
        return {MERGED_CORRECTIONS: _content(self.corrections)} if self.is_merged else {}

    @property
    def folder(self) -> str:
        return f"corrections/{self.direction}"

    def record(self, job: Job, shards: Iterable[Candidates], other_origins: Collection[str]) -> None:
        """Call it once the corpus is written. `other_origins` give the same corpus, apart from corrections."""
        origins = job.details[REVIEW_ORIGINS] = [cleaned_origin(job.specification), *other_origins]
        self._spare_what_would_be_lost(job)
        if self.path is None:
            return
        unmatched = self._unmatched(shards)
        listing = Corrections(langs=str(self.direction), decisions=unmatched)
        write_json(job.folder / self.folder / UNMATCHED, listing.model_dump(exclude_none=True))
        if self.is_merged:
            write_json(job.folder / self.folder / APPLIED, self.corrections.model_dump(exclude_none=True))
        else:
            shutil.copyfile(self.path, job.folder / self.folder / APPLIED)
        if unmatched:
            job.tally.noted["corrections that match no passage"] = len(unmatched)
            named = "; ".join(map(_named, unmatched[:_MOST_NAMED])) + "; …" * (len(unmatched) > _MOST_NAMED)
            job.warn(
                f"{len(unmatched):,} correction(s) match no passage, and are listed in {self.folder}/{UNMATCHED}: "
                f"{named}"
            )
        _record_precision(job, self.corrections, origins)

    def _unmatched(self, shards: Iterable[Candidates]) -> list[Decision]:
        left = dict(self.corrections.by_texts)
        for shard in (shard for shard in shards if left and shard.corrections):
            for texts in read_columns(shard.path, "source_text", "target_text"):
                if decision := shard.decision_on(texts, shard.repaired(texts)):
                    left.pop(decision.texts, None)
        return list(left.values())

    def _spare_what_would_be_lost(self, job: Job) -> None:
        """Our copy may be the only one."""
        if not (copy := stored_file(self.workdir, job.before, APPLIED)):
            return
        with suppress(CorpusbuildError):
            earlier = read_corrections(copy, self.direction)
            if undone := sum(not _stands(decision, self.corrections) for decision in earlier.by_texts.values()):
                log.warning(f"{undone:,} correction(s) of the last run are overruled or left out.")
            elif _verdicts(earlier) <= _verdicts(self.corrections):
                return
        job.spared.add(f"{self.folder}/{APPLIED}")


def _content(corrections: Corrections) -> str:
    return digest(sorted(own.model_dump_json() for own in (*corrections.decisions, *corrections.reviews)))


def _stands(decision: Decision, corrections: Corrections) -> bool:
    now = corrections.by_texts.get(decision.texts)
    return now is not None and (now.decision, now.edited_texts) == (decision.decision, decision.edited_texts)


def _verdicts(corrections: Corrections) -> set[tuple[str, int, bool]]:
    rows = ((review.corpus, at, row.is_right) for review in corrections.reviews for at, row in enumerate(review.sample))
    return {(corpus, at, is_right) for corpus, at, is_right in rows if is_right is not None}


def _named(decision: Decision) -> str:
    start = shorten(decision.source, 50, placeholder="") or decision.source[:25]
    return f"{decision.decision} '{start}…'" + (f" in {decision.title}" if decision.title else "")


def _record_precision(job: Job, corrections: Corrections, origins: Collection[str]) -> None:
    """Only a finished review gives a figure. One that is stopped when it looks good would flatter the corpus."""
    latest = corrections.review
    under_way = (
        f"{latest.judged:,} of {len(latest.sample):,} passages are judged."
        if latest and latest.judged and not latest.is_finished
        else ""
    )
    if not (review := next((own for own in reversed(corrections.reviews) if own.is_finished), None)):
        if under_way:
            job.details["precision"] = f"The review is unfinished: {under_way}"
        return
    precision = Precision.of(review)
    job.tally.noted.update({"passages reviewed": precision.judged, "passages reviewed and right": precision.right})
    statement = (
        f"{precision}: {precision.right:,} of {precision.judged:,} passages, "
        f"drawn at random from all {review.passages:,}, were judged right."
    )
    written = {name: value for shard in job.shards.values() for name, value in shard.files.items()}
    if review.corpus != corpus_identity(written):
        if review.origin in origins:
            statement += " Corrections have changed the corpus since, and are not in the figure."
        else:
            statement = (
                f"Out of date, since the corpus has been rebuilt from other texts or settings. It was {statement}"
            )
            job.warn("The corpus has changed since it was reviewed. The next report draws a new sample.")
    job.details["precision"] = statement + f" A later review is unfinished: {under_way}" * bool(under_way)
