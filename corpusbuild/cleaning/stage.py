"""The cleaning stage: scored passages to a parallel corpus in three splits."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq

from corpusbuild.cleaning.candidates import Candidates, aligned_candidates, imported_candidates, with_corrections
from corpusbuild.cleaning.correcting import Correcting
from corpusbuild.cleaning.filters import Criteria, usual_length_ratio
from corpusbuild.cleaning.outside_scores import with_outside_scores
from corpusbuild.cleaning.reasons import LEAK, NOT_EQUIVALENT, WRONG_LANGUAGE
from corpusbuild.cleaning.review import origin_of
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.cleaning.split_files import read_splits
from corpusbuild.cleaning.splitting import pinned_splits, split_documents
from corpusbuild.cleaning.verdicts import KEPT, REASONS, Verdicts, judge_candidates
from corpusbuild.cleaning.writing import write_corpus
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import link_or_copy
from corpusbuild.core.options import path_list
from corpusbuild.languages.identification import is_identifiable
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.workspace.changes import changes_since
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.leaks import LEAKED, leaked_passages
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.tables import shards_in
from corpusbuild.workspace.workdir import Workdir

_PASSAGES_THAT_REPAY_WORKERS = 3000


def clean_aligned(workdir: Workdir, settings: CleaningSettings, workers: int | None, afresh: bool) -> StageResult:
    """`afresh` forgets the corrections that were applied before."""
    direction = parse_direction(str(settings.langs))
    alignments = workdir.require(f"alignments/{direction}", f"{direction} alignments", f"align --langs {direction}")
    correcting = Correcting.of(workdir, direction, settings.corrections, afresh)
    pinned = pinned_splits(workdir, direction) if settings.splits else {}
    # Once the file is gone, its documents are still among the pinned ones.
    files = [path for path in path_list(settings.splits or ()) if path.exists() or not pinned]
    given = read_splits(files[0]) if files else {}
    pinned |= given
    stage = _stage(["splits", *(["pinned"] if pinned else [])], settings, correcting, [alignments])

    def build(job: Job) -> None:
        shards = with_corrections(aligned_candidates(workdir, direction), correcting.corrections, False)
        if settings.min_equivalence and "equivalence" not in pq.read_schema(shards[0].path).names:
            job.warn("These alignments have no equivalence, so none is dropped for it. Aligning again adds it.")
        criteria = _criteria(job, direction, settings, shards)
        splitter = partial(split_documents, job, workdir, direction, settings, given, pinned)
        verdicts = judge_candidates(job, _scored(job, shards, settings), criteria, splitter)
        _finish(job, criteria, verdicts, "The others share a fact at most, as in articles that were written apart.")
        correcting.record(job, shards, [])
        job.details |= changes_since(job.before, alignments, workdir, job.folder)

    return run_stage(workdir, stage, build, _workers(alignments, workers))


def clean_imported(
    workdir: Workdir, settings: CleaningSettings, inputs: Sequence[Manifest], workers: int | None, afresh: bool
) -> StageResult:
    """`inputs` are the imported rows and, if they were rated, their equivalences."""
    direction = parse_direction(str(settings.langs))
    attributions = workdir.shards(f"imported/{direction}/attribution")
    correcting = Correcting.of(workdir, direction, settings.corrections, afresh)
    stage = _stage(["attribution"] if attributions else [], settings, correcting, inputs)

    def build(job: Job) -> None:
        shards = imported_candidates(workdir, direction, settings, are_rated=len(inputs) > 1)
        shards = with_corrections(shards, correcting.corrections, bool(settings.keep_held_out))
        criteria = _criteria(job, direction, settings, shards)
        verdicts = judge_candidates(job, _scored(job, shards, settings), criteria, None)
        _finish(job, criteria, verdicts, "The others seem to say different things.")
        # With no filter on, the corpus is the imported one, which may have been reviewed before it was ever cleaned.
        as_imported = [origin_of(inputs[0])] if settings.filters_nothing else []
        correcting.record(job, shards, as_imported)
        for path in attributions:
            link_or_copy(path, job.folder / f"attribution/{direction}/{path.name}")
        if altered := sum(map(_altered_held_out, verdicts)):
            job.warn(
                f"As asked, {altered:,} imported test or validation passage(s) are dropped or edited, so scores will "
                "not compare with published ones. Cleaning with --keep-held-out undoes that."
            )

    return run_stage(workdir, stage, build, _workers(inputs[0], workers))


def _scored(job: Job, shards: list[Candidates], settings: CleaningSettings) -> list[Candidates]:
    if settings.scores is None or settings.min is None:
        return shards
    return with_outside_scores(job, shards, Path(settings.scores).expanduser(), settings.min)


def _altered_held_out(verdicts: Verdicts) -> int:
    if verdicts.candidates.split == "train":
        return 0
    rows = zip(verdicts.candidates.corrected(), verdicts.reasons.tolist(), strict=True)
    return sum(reason != KEPT or bool(decision and decision.decision == "edit") for (_, decision), reason in rows)


def _stage(
    more_tables: list[str], settings: CleaningSettings, correcting: Correcting, inputs: Sequence[Manifest]
) -> Stage:
    tables = ["parallel", "dropped", *more_tables, *(["corrections"] if correcting.path else [])]
    folders = [f"{table}/{correcting.direction}" for table in tables]
    return Stage(
        folders[0], settings, inputs, folders, derived=correcting.derived, phases={"Cleaning": 3, "Writing": 1}
    )


def _workers(candidates: Manifest, workers: int | None) -> int | None:
    passages = sum(count for what, count in candidates.tally.kept.items() if what.endswith("passages"))
    return workers if passages > _PASSAGES_THAT_REPAY_WORKERS else 1


def _criteria(job: Job, direction: Direction, settings: CleaningSettings, shards: Sequence[Candidates]) -> Criteria:
    job.details["usual_length_ratio"] = ratio = usual_length_ratio(shard.path for shard in shards)
    return Criteria(direction, settings, ratio)


def _finish(job: Job, criteria: Criteria, verdicts: Sequence[Verdicts], of_the_unequal: str) -> None:
    direction = criteria.direction
    filtered = [
        shard for shard in verdicts if shard.candidates.split in (None, "train") or criteria.settings.filters_held_out
    ]
    counts = Counter(REASONS[reason] for shard in filtered for reason in shard.reasons.tolist())
    kept, unequal = counts[None], counts[NOT_EQUIVALENT]
    is_all_spared = not counts and any(len(shard.reasons) for shard in verdicts)
    if not kept and not unequal and not is_all_spared:
        reasons = ", ".join(f"{reason} {count:,}" for reason, count in counts.most_common())
        cause = f"Dropped: {reasons}. Relax those filters, or check" if reasons else "None was aligned. Check"
        raise CorpusbuildError(f"No {direction} passage is left. {cause} that the texts are {direction} translations.")
    write_corpus(job, direction, verdicts)
    for code in direction:
        if WRONG_LANGUAGE not in criteria.settings.keep and not is_identifiable(code):
            job.warn(f"The language identifier does not know '{code}', so that side's language is not checked.")
    if unequal > kept:
        job.warn(
            f"Only {kept:,} of {kept + unequal:,} matching passages read as translations. {of_the_unequal} "
            f"They are in dropped/{direction}; cleaning with --min-equivalence 0 keeps them."
        )
    corpus = job.folder / f"parallel/{direction}"
    may_leak = LEAK in criteria.settings.keep
    job.details[LEAKED] = leaked_passages(lambda split: shards_in(corpus / split)) if may_leak else 0
