"""The train-mt stage. Imports torch only when there is training to do."""

import re
from pathlib import Path

from pydantic import PositiveFloat

from corpusbuild.errors import UsageError
from corpusbuild.files import digest
from corpusbuild.options import DEFAULT_WORKDIR, Level, PathLike, Positive, Seed, checked, choose
from corpusbuild.pipeline.job import Job
from corpusbuild.pipeline.runner import Stage, StageResult, fingerprint_files, run_stage
from corpusbuild.topics.store import require_topics
from corpusbuild.translation.presets import load_presets, scratch_presets
from corpusbuild.translation.systems import SYSTEMS
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir

_NAME = re.compile(r"\w[\w.+-]{0,99}")


@checked
def train_mt(
    *,
    langs: str | None = None,
    system: str = "side-constraints",
    level: Level = "section",
    base: PathLike | None = None,
    name: str | None = None,
    max_steps: Positive | None = None,
    learning_rate: PositiveFloat | None = None,
    batch_tokens: Positive | None = None,
    max_tokens: Positive | None = None,
    seed: Seed = 0,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> StageResult:
    """Fine-tune or train a translation model into `models/NAME`.

    `base` is a hub name, a folder, the name of a model in the work directory, or a from-scratch preset.
    Options left as None come from the base's preset.
    """
    uses_topics = choose(SYSTEMS, system, "system").uses_topics
    directory = Workdir(workdir)
    corpus = Corpus.open(directory, langs)
    corpus.require_split("train")
    inputs = [corpus.manifest, *([require_topics(corpus, level)] if uses_topics else [])]
    name = name or _default_name(corpus, system + ("-document" if uses_topics and level == "document" else ""))
    if not _NAME.fullmatch(name):
        raise UsageError(f"'{name}' cannot name a folder. Give --name letters, digits, dots and hyphens.")
    base_folder = _base_folder(directory, base)
    if base_folder and base_folder.resolve() == (directory / f"models/{name}").resolve():
        raise UsageError(f"The model {name} cannot be its own --base. Give the new one another --name.")
    base_name = None if base is None else str(base_folder or base)
    given = {"learning_rate": learning_rate, "batch_tokens": batch_tokens, "max_tokens": max_tokens}
    overrides = {option: value for option, value in given.items() if value is not None}
    preset = load_presets().get(base_name or "")
    stage = Stage(
        name=f"models/{name}",
        command="train-mt",
        version=1,
        folders=[f"models/{name}"],
        settings={
            "langs": str(corpus.direction),
            "system": system,
            "level": level,
            "base": "folder" if base_folder else base_name,
            "preset": digest(preset.model_dump()) if preset else None,
            "max_steps": max_steps,
            "seed": seed,
            **overrides,
        },
        input_files=fingerprint_files(sorted(filter(Path.is_file, base_folder.iterdir())) if base_folder else []),
        input_stages=inputs,
        keeps_replaced=True,
    )

    def build(job: Job) -> None:
        from corpusbuild.translation.fit import TrainingRequest, fit_model

        request = TrainingRequest(corpus, system, level, base_name, max_steps, seed, overrides)
        fit_model(job, request, job.folder / stage.name)

    return run_stage(directory, stage, build)


def _default_name(corpus: Corpus, name: str) -> str:
    """The system's name, unless a model of other languages has it."""
    holder = corpus.workdir.manifest(f"models/{name}")
    return name if holder is None or holder.settings["langs"] == str(corpus.direction) else f"{name}-{corpus.direction}"


def _base_folder(workdir: Workdir, base: PathLike | None) -> Path | None:
    return None if base is None or base in scratch_presets() else workdir.model_folder(base)
