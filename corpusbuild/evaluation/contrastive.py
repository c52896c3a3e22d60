"""The contrastive stage: how often a model finds the true translation likelier than those that differ in one point."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from corpusbuild.core.digests import digest
from corpusbuild.core.display import Shown, View
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_json, write_json
from corpusbuild.core.options import as_folder_name, path_list
from corpusbuild.evaluation.contrastive_sets import ContrastiveSet, read_sets
from corpusbuild.evaluation.settings import ContrastiveSettings
from corpusbuild.runtime.command import command
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.translation.data.coverage import require_vocabulary
from corpusbuild.translation.decoding.models import ModelChoice, find_model, trained_models
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.schemas import ContrastScores
from corpusbuild.workspace.tables import write_rows
from corpusbuild.workspace.workdir import Workdir

if TYPE_CHECKING:
    from corpusbuild.translation.decoding.translator import Translator

log = logging.getLogger(__name__)

_RESULT = "accuracy.json"


@dataclass(frozen=True, repr=False)
class ContrastiveResult(Shown):
    model: str
    test_set: str
    contrasts: int
    # In percent.
    accuracy: float
    ties: int
    # The accuracy on each of the set's own kinds of contrast.
    by_kind: dict[str, float]

    @classmethod
    def load(cls, folder: Path) -> "ContrastiveResult":
        return read_json(folder / _RESULT, cls)

    def view(self) -> View:
        by_kind = "; ".join(f"{kind} {accuracy:.1f}" for kind, accuracy in self.by_kind.items())
        row = self.model, self.test_set, f"{self.contrasts:,}", f"{self.accuracy:.1f}", f"{self.ties:,}", by_kind
        return View("", ("model", "set", "contrasts", "accuracy %", "ties", "by kind"), [row])


@command(ContrastiveSettings)
def contrastive(settings: ContrastiveSettings) -> list[ContrastiveResult]:
    """Score contrastive sets: JSON files or MT-GenEval's text files, or folders or tar archives of them.

    With neither `model` nor `base`, every model of the work directory in a set's languages is scored.
    Those are en-ru for Voita's format and en-fr for Bawden's, unless `langs` says otherwise.
    """
    directory, by_direction = Workdir(settings.workdir), defaultdict(list)
    langs = parse_direction(settings.langs) if settings.langs else None
    for test_set in _applicable(read_sets(path_list(settings.files)), langs, settings, directory):
        by_direction[langs or test_set.direction].append(test_set)

    def chosen(direction: Direction) -> Iterator[ModelChoice]:
        if settings.base:
            yield ModelChoice.pretrained(
                directory, settings.base, direction, settings.paragraphs, settings.name, settings.context
            )
        elif not (names := list(trained_models(directory, direction))):
            raise CorpusbuildError(
                f"{by_direction[direction][0].name} is taken to be {direction}, and {directory.root} has no such "
                "model. Train one, give a pretrained one as --base, or give the set's --langs."
            )
        else:
            yield from (
                find_model(directory, name, str(direction)) for name in ([settings.model] if settings.model else names)
            )

    config = Config(directory)
    results = []
    for choice in [choice for direction in by_direction for choice in chosen(direction)]:
        translator = cache(partial(choice.load, 1))
        entry = replace(settings, **choice.system_options)
        stored = config.stored(ContrastiveSettings, choice.name)
        # Sets add up.
        files = {path.resolve(): path for path in path_list(stored.files if stored else ()) if path.exists()}
        files |= {path.resolve(): path for path in path_list(settings.files)}
        omitted = ("name", "base", "paragraphs", "context") if entry.model else ("model",)
        with config.changing(config.change_to(replace(entry, files=list(files.values())), omitted)):
            results += [_score_set(entry, choice, translator, test_set) for test_set in by_direction[choice.direction]]
    return results


def _applicable(
    sets: list[ContrastiveSet], langs: Direction | None, settings: ContrastiveSettings, workdir: Workdir
) -> list[ContrastiveSet]:
    """MT-GenEval has many language pairs in one folder. Leave out those that no model is asked to translate."""
    models = trained_models(workdir)
    trained = {
        model.direction for name, model in models.items() if settings.model not in models or name == settings.model
    }
    wanted = {langs} if langs else set() if settings.base else trained
    others = [own for own in sets if own.names_direction and wanted and own.direction not in wanted]
    pairs = ", ".join(sorted(set(map(str, wanted))))
    if len(others) == len(sets):
        raise CorpusbuildError(
            f"{others[0].name} is {others[0].direction}, and no set is {pairs}. Check the files and --langs."
        )
    if others:
        log.info(f"These sets are left out, since they are not {pairs}: {', '.join(own.name for own in others)}.")
    return [own for own in sets if own not in others]


def credit(scores: Sequence[float]) -> float:
    """Return 1 if the first score is the highest. A tie gets what a guess would, so that place favours none."""
    return (scores[0] == max(scores)) / list(scores).count(max(scores))


def _score_set(
    settings: ContrastiveSettings, model: ModelChoice, translator: Callable[[], "Translator"], test_set: ContrastiveSet
) -> ContrastiveResult:
    name, contrasts = f"contrastive/{model.name}/{as_folder_name(test_set.name)}", test_set.contrasts

    def build(job: Job) -> None:
        from corpusbuild.translation.decoding.likelihood import log_probabilities

        counts: Counter[str] = Counter()
        sources, candidates = [case.source for case in contrasts], [case.candidates for case in contrasts]
        true_pairs = [(" ".join(case.source), " ".join(case.candidates[0])) for case in contrasts]
        require_vocabulary(translator().network, true_pairs, model.direction, model.name)
        scores = log_probabilities(translator(), sources, candidates, counts)
        rows = [
            ContrastScores(case.kind, list(case.source), list(map(" ".join, case.candidates)), values, credit(values))
            for case, values in zip(contrasts, scores, strict=True)
        ]
        kinds = sorted({row.kind for row in rows} - {""})
        result = ContrastiveResult(
            model=model.name,
            test_set=test_set.name,
            contrasts=len(rows),
            accuracy=100 * fmean(row.credit for row in rows),
            ties=sum(0 < row.credit < 1 for row in rows),
            by_kind={kind: 100 * fmean(row.credit for row in rows if row.kind == kind) for kind in kinds},
        )
        write_rows(job.folder / name / "scores/00000.parquet", ContrastScores, rows)
        write_json(job.folder / name / _RESULT, asdict(result))
        job.tally.kept["contrasts"] = len(rows)
        job.tally.noted.update(counts, ties=result.ties)
        job.tally.noted["contrasts whose candidates are all the true one"] = sum(
            len(texts) == 1 for texts in candidates
        )
        job.details["accuracy"] = round(result.accuracy, 2)

    workdir = Workdir(settings.workdir)
    derived = {"contrasts": digest(test_set.name, list(map(asdict, contrasts))), "langs": str(model.direction)}
    run_stage(workdir, Stage(name, settings, model.inputs, derived=derived), build)
    return ContrastiveResult.load(workdir / name)
