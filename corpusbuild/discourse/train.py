"""The train-rst stage. Imports torch only when there is training to do."""

from pathlib import Path
from typing import Literal

from pydantic import PositiveFloat

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import model_identity
from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike, Paths, Positive, Seed, checked, require_folder_name
from corpusbuild.discourse.formats.files import tree_files
from corpusbuild.discourse.parsers.choice import BUILT_IN, ParserChoice
from corpusbuild.discourse.parseval import parseval
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.texttiling import PARAGRAPH_TOKENS
from corpusbuild.discourse.tree import RstTree
from corpusbuild.discourse.treebank import read_treebank, subtrees
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.launch import is_launched
from corpusbuild.runtime.runner import Stage, StageResult, fingerprint_files, run_stage
from corpusbuild.workspace.direction import parse_language
from corpusbuild.workspace.workdir import Workdir

_BASES = {"t5": "google-t5/t5-base", "light": "FacebookAI/xlm-roberta-base"}


@checked
def train_rst(
    files: Paths,
    *,
    validation: Paths | None = None,
    kind: Literal["t5", "light"] = "t5",
    base: PathLike | None = None,
    name: str | None = None,
    lang: str = "en",
    max_tokens: Positive = PARAGRAPH_TOKENS,
    max_steps: Positive | None = None,
    max_epochs: Positive | None = None,
    learning_rate: PositiveFloat | None = None,
    batch_tokens: Positive | None = None,
    seed: Seed = 0,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> StageResult:
    """Train an RST parser into `parsers/NAME`, on tree files or folders of them.

    It is scored on the largest subtrees of `validation` that are within `max_tokens`. A T5 parser learns from such.
    """
    name = require_folder_name(name or ("t5" if kind == "t5" else "own-light"))
    if name in BUILT_IN:
        raise UsageError(f"{name} is a built-in parser. Give another --name.")
    if kind == "light" and (max_steps or batch_tokens):
        raise UsageError("--max-steps and --batch-tokens are for T5 parsers. Give a light one --max-epochs.")
    if is_launched():
        raise UsageError("train-rst uses one device. Run it without `accelerate launch`.")
    language, base_name = parse_language(lang), _base_name(base or _BASES[kind])
    paths, held_out = tree_files(files), tree_files(validation or [])
    if both := set(map(Path.resolve, paths)) & set(map(Path.resolve, held_out)):
        raise UsageError(f"{min(both)} is given for training and for validation. Keep the two apart.")
    given = {
        "max_steps": max_steps,
        "max_epochs": max_epochs,
        "learning_rate": learning_rate,
        "batch_tokens": batch_tokens,
    }
    overrides = {option: value for option, value in given.items() if value is not None}
    settings = {
        "kind": kind,
        "base": model_identity(base_name),
        "lang": language,
        "max_tokens": max_tokens,
        "seed": seed,
    }
    settings |= {"validation_files": len(held_out), **overrides}
    folder, inputs = f"parsers/{name}", fingerprint_files([*paths, *held_out])

    def build(job: Job) -> None:
        documents = read_treebank(paths)
        train, scored = (
            [own for tree in trees for own in subtrees(tree, max_tokens) if own.root.children]
            for trees in (documents, read_treebank(held_out))
        )
        if not train:
            raise CorpusbuildError(f"No subtree of several units is within {max_tokens} tokens. Raise --max-tokens.")
        job.tally.kept.update({"trees": len(documents), "units": sum(len(own.root.units()) for own in documents)})
        if kind == "light":
            from corpusbuild.discourse.parsers.light.training import EPOCHS, LEARNING_RATE, fit_light_parser

            schedule = max_epochs or EPOCHS, learning_rate or LEARNING_RATE
            fit_light_parser(documents, language, base_name, *schedule, seed, job.folder / folder)
        else:
            from corpusbuild.discourse.parsers.t5.training import fit_t5_parser

            job.tally.kept["subtrees"] = len(train)
            alone = job.tally.kept["units"] - sum(len(own.root.units()) for own in train)
            job.tally.dropped["unit outside every subtree"] = alone
            fit_t5_parser(job, train, scored, base_name, overrides, seed, job.folder / folder)
        if scored:
            job.details["validation"] = _scores(job.folder / folder, scored, language)

    return run_stage(Workdir(workdir), Stage(folder, "train-rst", 1, [folder], settings, inputs, (), True), build)


def _base_name(base: PathLike) -> str:
    folder = Path(base).expanduser()
    return str(folder.resolve() if folder.is_dir() else base)


def _scores(folder: Path, trees: list[RstTree], language: str) -> dict[str, float]:
    parsed = ParserChoice.at(folder).load().parse([Prose(tree.text) for tree in trees], language)
    scores = parseval(zip((tree.root for tree in trees), parsed, strict=True))
    return {measure: round(score, 2) for measure, score in scores.items()}
