"""The train-rst stage. Imports torch only when there is training to do."""

from dataclasses import replace
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.options import require_folder_name
from corpusbuild.discourse.formats.files import tree_files
from corpusbuild.discourse.parsers.choice import BUILT_IN, ParserChoice
from corpusbuild.discourse.parseval import parseval
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.settings import TrainRstSettings
from corpusbuild.discourse.tree import RstTree
from corpusbuild.discourse.treebank import read_treebank, subtrees
from corpusbuild.runtime.command import command
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.launch import is_launched
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.direction import parse_language
from corpusbuild.workspace.workdir import Workdir

_BASES = {"t5": "google-t5/t5-base", "light": "FacebookAI/xlm-roberta-base"}


@command(TrainRstSettings)
def train_rst(settings: TrainRstSettings) -> StageResult:
    """Train an RST parser into `parsers/NAME`, on tree files or folders of them.

    It is scored on the largest subtrees of `validation` that are within `max_tokens`. A T5 parser learns from such.
    """
    config = Config(Workdir(settings.workdir))
    names = config.scopes("train-rst")
    only = names[0] if len(names) == 1 and not settings.given & {"files", "kind"} else None
    name = require_folder_name(settings.name or only or ("t5" if settings.kind == "t5" else "own-light"))
    if name in BUILT_IN:
        raise UsageError(f"{name} is a built-in parser. Give another --name.")
    if is_launched():
        raise UsageError("train-rst uses one device. Run it without `accelerate launch`.")
    settings = config.resolve(TrainRstSettings, settings.given_options, name=name)
    if not settings.files:
        raise UsageError("Name the tree files, or folders of them, to train on.")
    base = settings.base or _BASES[settings.kind]
    base_folder = Path(base).expanduser()
    settings = replace(settings, lang=parse_language(settings.lang), base=base_folder if base_folder.is_dir() else base)
    paths = tree_files(settings.files)
    held_out = tree_files(settings.validation or [])
    if both := set(map(Path.resolve, paths)) & set(map(Path.resolve, held_out)):
        raise UsageError(f"{min(both)} is given for training and for validation. Keep the two apart.")
    with config.changing(settings):
        return _train(settings, paths, held_out)


def _train(settings: TrainRstSettings, paths: list[Path], held_out: list[Path]) -> StageResult:
    max_tokens = settings.max_tokens
    language = settings.lang
    folder = f"parsers/{settings.name}"
    base_name = str(settings.base.resolve() if isinstance(settings.base, Path) else settings.base)

    def build(job: Job) -> None:
        documents = read_treebank(paths)
        train, scored = (
            [subtree for tree in trees for subtree in subtrees(tree, max_tokens) if subtree.root.children]
            for trees in (documents, read_treebank(held_out))
        )
        if not train:
            raise CorpusbuildError(f"No subtree of several units is within {max_tokens} tokens. Raise --max-tokens.")
        job.tally.kept.update({"trees": len(documents), "units": sum(len(tree.root.units()) for tree in documents)})
        if settings.kind == "light":
            from corpusbuild.discourse.parsers.light.training import EPOCHS, LEARNING_RATE, fit_light_parser

            schedule = settings.max_epochs or EPOCHS, settings.learning_rate or LEARNING_RATE
            fit_light_parser(documents, language, base_name, *schedule, settings.seed, job.folder / folder)
        else:
            from corpusbuild.discourse.parsers.t5.training import fit_t5_parser

            job.tally.kept["subtrees"] = len(train)
            alone = job.tally.kept["units"] - sum(len(tree.root.units()) for tree in train)
            job.tally.dropped["unit outside every subtree"] = alone
            fit_t5_parser(job, train, scored, base_name, settings, job.folder / folder)
        if scored:
            job.details["validation"] = _scores(job.folder / folder, scored, language)

    return run_stage(Workdir(settings.workdir), Stage(folder, settings, keeps_replaced=True), build)


def _scores(folder: Path, trees: list[RstTree], language: str) -> dict[str, float]:
    parsed = ParserChoice.at(folder).load().parse([Prose(tree.text) for tree in trees], language)
    scores = parseval(zip((tree.root for tree in trees), parsed, strict=True))
    return {measure: round(score, 2) for measure, score in scores.items()}
