"""The evaluate stage: scores for a system's translation of a split."""

import unicodedata
from dataclasses import asdict, dataclass, field
from pathlib import Path

from corpusbuild.core.digests import digest
from corpusbuild.core.display import Shown, View
from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import read_json, write_json
from corpusbuild.core.options import Split
from corpusbuild.discourse.paragraphs import current_paragraphs, paragraph_starts
from corpusbuild.evaluation.by_gender import GenderScore, score_by_gender
from corpusbuild.evaluation.metrics import D_BLEU, METRICS, S_BLEU, label_of
from corpusbuild.evaluation.scores import (
    LengthScore,
    Score,
    score_by_length,
    score_translations,
    shown_value,
    tokenisation_warning,
)
from corpusbuild.evaluation.segments import ALL
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.genders import UNKNOWN, document_genders
from corpusbuild.workspace.schemas import Translation
from corpusbuild.workspace.tables import read_rows


@dataclass(frozen=True, repr=False)
class Evaluation(Shown):
    model: str
    langs: str
    split: Split
    scores: list[Score]
    # The folder of the Parquet table that was scored.
    translations: Path
    by_length: list[LengthScore] = field(default_factory=list)
    # For each metric that is not among the scores, why.
    withheld: dict[str, str] = field(default_factory=dict)
    # Empty where no document has a gender.
    by_gender: list[GenderScore] = field(default_factory=list)
    # How the model searched, in words. Empty for a file of translations.
    decoding: str = ""

    @property
    def bleu(self) -> float:
        """Over the whole split. Where s-BLEU is withheld, it is d-BLEU."""
        values = {score.metric: score.value for score in self.scores if score.original_language == ALL}
        return values[S_BLEU if S_BLEU in values else D_BLEU]

    def view(self) -> View:
        rows: dict[str, dict[str, str]] = {}
        for score in self.scores:
            opening = {"original": score.original_language, "passages": f"{score.passages:,}"}
            rows.setdefault(score.original_language, opening)[label_of(score.metric)] = shown_value(score)
        title = ", ".join(filter(None, (self.model, self.langs, f"{self.split} split", self.decoding)))
        return View.of_records(title, list(rows.values()))


def score_texts(name: str, direction: Direction, translations: list[str], references: list[str]) -> Evaluation:
    """Score lines as one document."""
    if len(translations) != len(references) or not references:
        raise UsageError(
            f"There are {len(translations):,} translations and {len(references):,} references. Give one for each."
        )
    pairs = enumerate(zip(references, translations, strict=True))
    rows = [Translation(name, index, None, "", reference, translation) for index, (reference, translation) in pairs]
    return Evaluation(name, str(direction), "test", score_translations(rows, direction.target), Path())


def score_split(corpus: Corpus, system: str, split: Split) -> Evaluation:
    workdir = corpus.workdir
    name = f"evaluations/{system}/{split}"
    translations = workdir.require(f"translations/{system}/{split}", f"{split} translations by {system}", "run")
    genders = {document: group for document, group in document_genders(corpus, split).items() if group != UNKNOWN}

    def build(job: Job) -> None:
        rows = list(read_rows(workdir.shards(translations.stage), Translation))
        starts = paragraph_starts(corpus, split)
        scores = score_translations(rows, corpus.direction.target, starts)
        texts = (text for row in rows for text in (row.reference_text, row.translated_text))
        if decomposed := sum(not unicodedata.is_normalized("NFC", text) for text in texts):
            job.warn(
                f"{decomposed:,} reference(s) or translation(s) are not in Unicode's composed form (NFC). "
                "They are scored as if they were; sacreBLEU by itself would give other figures."
            )
        if warning := tokenisation_warning(system, rows):
            job.warn(warning)
        reasons = {label: metric.withheld_because for label, metric in METRICS.items()}
        reasons[S_BLEU] = translations.details.get("mismatch", reasons[S_BLEU])
        given = {score.metric for score in scores}
        files = {
            "scores": list(map(asdict, scores)),
            "by_length": list(map(asdict, score_by_length(rows, corpus.direction.target, starts))),
            "withheld": {metric: reason for metric, reason in reasons.items() if metric not in given},
        }
        if genders:
            files["by_gender"] = list(map(asdict, score_by_gender(rows, corpus.direction.target, starts, genders)))
        for file, content in files.items():
            write_json(job.folder / name / f"{file}.json", content)
        job.tally.kept["passages"] = sum(row.passages for row in rows)
        job.details.update({score.metric: round(score.value, 2) for score in scores if score.original_language == ALL})

    inputs = [translations, *filter(None, [current_paragraphs(corpus)])]
    run_stage(workdir, Stage(name, None, inputs, derived={"genders": digest(genders)} if genders else {}), build)
    return Evaluation(
        model=system,
        langs=str(corpus.direction),
        split=split,
        scores=read_json(workdir / name / "scores.json", list[Score]),
        translations=workdir / translations.stage,
        by_length=read_json(workdir / name / "by_length.json", list[LengthScore]),
        withheld=read_json(workdir / name / "withheld.json", dict[str, str]),
        by_gender=read_json(workdir / name / "by_gender.json", list[GenderScore]) if genders else [],
    )
