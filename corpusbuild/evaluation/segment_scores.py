"""Scores that each segment has for itself, and that are costly to get: they are stored, and averaged afterwards."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from corpusbuild.core.digests import digest, file_digest
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import tidied
from corpusbuild.evaluation.metrics import D_BLEU, METRICS, P_BLEU, S_BLEU
from corpusbuild.evaluation.outputs import Output
from corpusbuild.evaluation.score_files import OutsideScore, in_segment_order, write_segments
from corpusbuild.evaluation.scorers.scorer import Contexts, Scored, Scorer
from corpusbuild.evaluation.scores import MeanScore
from corpusbuild.evaluation.segments import Start, split_at_separators, subsets
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.holes import contiguous_runs
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.schemas import Translation
from corpusbuild.workspace.specification import file_checksums
from corpusbuild.workspace.tables import read_rows, write_rows
from corpusbuild.workspace.workdir import Workdir

# What a score may be taken over, finest first, and what its name then opens with.
PREFIXES = {"passage": "", "paragraph": "p-", "document": "d-"}
FROM_A_FILE = "file"

_CUT_LIKE = {"passage": S_BLEU, "paragraph": P_BLEU, "document": D_BLEU}


@dataclass(frozen=True, slots=True)
class SegmentScore:
    document_id: str
    passage_index: int
    original_language: str | None
    passages: int
    value: float


@dataclass(frozen=True)
class StoredScores:
    """One system's, by one metric, over one unit."""

    name: str
    unit: str
    # What gave them. Scores can be compared only if this is the same.
    scorer: str
    lower_is_better: bool
    signature: str
    rows: list[SegmentScore]

    @property
    def label(self) -> str:
        return PREFIXES[self.unit] + self.name

    def means(self) -> Iterator[MeanScore]:
        for language, rows in subsets(self.rows).items():
            passages, mean = sum(row.passages for row in rows), fmean(row.value for row in rows)
            yield MeanScore(self.label, language, passages, mean, self.signature)


class Scoring(NamedTuple):
    """How a stage's scores were made."""

    metric: str
    unit: str
    scorer: str
    lower_is_better: bool
    # A digest of the texts that were scored.
    segments: str


def stored_scorings(workdir: Workdir) -> list[Scoring]:
    return [Scoring(**manifest.derived) for manifest in workdir.manifests("scores")]


class ScoredOutput:
    """A system's translation of a split, cut into each unit that it allows, and the scores that those have."""

    def __init__(self, output: Output, paragraphs: Collection[Start]) -> None:
        self._output, self._workdir, self.system = output, output.workdir, output.system
        self._stem = f"scores/{output.manifest.stage.removeprefix('translations/')}-"
        rows = output.rows()
        cuts = {unit: METRICS[metric].segments(rows, paragraphs) for unit, metric in _CUT_LIKE.items()}
        self.segments = {unit: segments for unit, segments in cuts.items() if segments}
        self._digests = {unit: _digest(segments) for unit, segments in self.segments.items()}

    def stored(self) -> dict[str, StoredScores | None]:
        """Return the scores by label, with None for those that are damaged, or of other texts than the present ones."""
        manifests = (
            manifest for manifest in self._workdir.manifests("scores") if manifest.stage.startswith(self._stem)
        )
        return {manifest.stage.removeprefix(self._stem): self._loaded(manifest) for manifest in manifests}

    def write_segments(self, folder: Path) -> None:
        for unit, segments in self.segments.items():
            write_segments(folder / f"{unit}s", segments)

    def score(self, scorer: Scorer, unit: str) -> None:
        self._store(
            Scoring(scorer.name, unit, scorer.identity, False, self._digests[unit]),
            {},
            lambda _: scorer(self.segments[unit], self._previous(unit, scorer.context_passages)),
        )

    def _previous(self, unit: str, count: int) -> Contexts:
        """Return the last passages before each segment, as far as no hole lies between."""
        if not count:
            return ()
        corpus = Corpus.open(self._workdir, str(self._output.direction))
        found = {
            (passage.document_id, passage.passage_index): run[max(at - count, 0) : at]
            for run in contiguous_runs(corpus.passages(self._output.split))
            for at, passage in enumerate(run)
        }
        return [found[row.document_id, row.passage_index] for row in self.segments[unit]]

    def take(self, path: Path, scores: list[OutsideScore], name: str, units: list[str], lower_is_better: bool) -> None:
        """Store an outside tool's scores. Their number tells which of the units they are over."""
        unit = next((kind for kind in units if len(self.segments[kind]) == len(scores)), None)
        if unit is None:
            counts = ", ".join(f"{len(self.segments[kind]):,} {kind}s" for kind in units)
            raise CorpusbuildError(
                f"{path} has {len(scores):,} scores, and {self.system} has {counts}. "
                "Give one for each line of the files that --segments writes."
            )
        scores = in_segment_order(path, scores, self.segments[unit])
        for number, (score, row) in enumerate(zip(scores, self.segments[unit], strict=True), start=1):
            if score.output is not None and _bare(score.output) != _bare(row.translated_text):
                raise CorpusbuildError(
                    f"Score {number:,} in {path} is of another text than {self.system}'s {unit} {number:,}. "
                    "Score the files that --segments writes."
                )
        texts = self._digests[unit]

        def taken(before: Manifest | None) -> Scored:
            is_checked = all(score.output is not None for score in scores)
            is_same_file = before is not None and before.input_checksums("scores") == [file_digest(path)]
            if before and is_same_file and Scoring(**before.derived).segments != texts and not is_checked:
                raise CorpusbuildError(
                    f"{path} was given for an earlier translation by {self.system}. "
                    "Score the present one, which --segments writes."
                )
            direction = "lower" if lower_is_better else "higher"
            return Scored([score.value for score in scores], f"metric:{name}|scored:outside|better:{direction}")

        self._store(
            Scoring(name, unit, FROM_A_FILE, lower_is_better, texts), file_checksums(self._workdir, [path]), taken
        )

    def _store(self, scoring: Scoring, files: dict[str, str], scored: Callable[[Manifest | None], Scored]) -> None:
        unit = scoring.unit
        name = self._stem + PREFIXES[unit] + scoring.metric

        def build(job: Job) -> None:
            values, signature, warning = scored(job.before)
            rows = [
                SegmentScore(row.document_id, row.passage_index, row.original_language, row.passages, value)
                for row, value in zip(self.segments[unit], values, strict=True)
            ]
            write_rows(job.folder / name / "00000.parquet", SegmentScore, rows)
            job.tally.kept[f"{unit}s"] = len(rows)
            job.details.update(mean=fmean(values), signature=signature)
            if warning:
                job.warn(warning)

        inputs = {"scores": files} if files else {}
        stage = Stage(name, None, [self._output.manifest], further_files=inputs, derived=scoring._asdict())
        run_stage(self._workdir, stage, build)

    def _loaded(self, manifest: Manifest) -> StoredScores | None:
        scoring = Scoring(**manifest.derived)
        if scoring.segments != self._digests.get(scoring.unit) or self._workdir.damaged_file(manifest):
            return None
        return StoredScores(
            name=scoring.metric,
            unit=scoring.unit,
            scorer=scoring.scorer,
            lower_is_better=scoring.lower_is_better,
            signature=manifest.details["signature"],
            rows=list(read_rows(self._workdir.shards(manifest.stage), SegmentScore)),
        )


def _digest(segments: list[Translation]) -> str:
    return digest([(row.source_text, row.reference_text, row.translated_text) for row in segments])


def _bare(text: str) -> str:
    """Tools differ in the spaces and separators that they keep."""
    return tidied("".join(split_at_separators(text))).replace(" ", "")
