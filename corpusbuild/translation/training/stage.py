"""The train-mt stage. Imports torch only when there is training to do."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec

from pydantic import PositiveFloat

from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import digest
from corpusbuild.core.options import (
    DEFAULT_WORKDIR,
    Count,
    Granularity,
    Level,
    PathLike,
    Positive,
    Precision,
    Seed,
    Share,
    checked,
    choose,
    require_folder_name,
)
from corpusbuild.discourse.store import require_discourse
from corpusbuild.neural.presets import fine_tuning_presets, load_presets, scratch_presets
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.launch import is_follower, is_launched
from corpusbuild.runtime.runner import Stage, StageResult, fingerprint_files, run_stage
from corpusbuild.topics.store import require_topics
from corpusbuild.translation.systems import system_for
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir

P = ParamSpec("P")


def _in_a_team(train: Callable[P, StageResult]) -> Callable[P, StageResult]:
    """If the leader fails, the launcher stops the others."""

    @functools.wraps(train)
    def call(*args: P.args, **kwargs: P.kwargs) -> StageResult:
        if not is_launched():
            return train(*args, **kwargs)
        from corpusbuild.neural.training.distributed import follow, tell_followers

        if is_follower():
            return follow()
        result = train(*args, **kwargs)
        tell_followers(result)
        return result

    return call


@checked
@_in_a_team
def train_mt(
    *,
    langs: str | None = None,
    system: str = "side-constraints",
    level: Level = "section",
    topic_token: bool = False,
    granularity: Granularity = "tree",
    base: PathLike | None = None,
    preset: str | None = None,
    name: str | None = None,
    max_steps: Count | None = None,
    max_epochs: Positive | None = None,
    learning_rate: PositiveFloat | None = None,
    batch_tokens: Positive | None = None,
    max_tokens: Positive | None = None,
    accumulate: Positive = 1,
    warmup_steps: Count | None = None,
    label_smoothing: Share | None = None,
    validate_every: Positive | None = None,
    patience: Positive | None = None,
    precision: Precision = "auto",
    seed: Seed = 0,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> StageResult:
    """Fine-tune or train a translation model into `models/NAME`.

    `base` is a hub name, a folder, the name of a model in the work directory, or a from-scratch preset.
    Options left as None come from `preset`, or else the base's.
    Under `accelerate launch`, every process makes this call.
    """
    configured = system_for(system, topic_token, granularity)
    chosen = choose(fine_tuning_presets(), preset, "preset") if preset else None
    if chosen and base in scratch_presets():
        raise UsageError(f"--preset is for pretrained models, and {base} has settings of its own. Leave one out.")
    base = base or (chosen.base if chosen else None)
    directory = Workdir(workdir)
    corpus = Corpus.open(directory, langs)
    corpus.require_split("train")
    inputs = [corpus.manifest]
    inputs += [require_topics(corpus, level)] if configured.uses_topics else []
    inputs += require_discourse(corpus, configured.uses_trees) if configured.uses_paragraphs else []
    name = require_folder_name(name or _default_name(corpus, system_name(system, level, topic_token, granularity)))
    base_folder = _base_folder(directory, base)
    if base_folder and base_folder.resolve() == (directory / f"models/{name}").resolve():
        raise UsageError(f"The model {name} cannot be its own --base. Give the new one another --name.")
    base_name = None if base is None else str(base_folder or base)
    given = {
        "learning_rate": learning_rate,
        "batch_tokens": batch_tokens,
        "max_tokens": max_tokens,
        "max_steps": max_steps,
        "max_epochs": max_epochs,
        "warmup_steps": warmup_steps,
        "label_smoothing": label_smoothing,
        "validate_every": validate_every,
        "patience": patience,
    }
    overrides = {option: value for option, value in given.items() if value is not None}
    named = chosen or load_presets().get(base_name or "")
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
            "preset": digest(named.model_dump(exclude_none=True)) if named else None,
            "max_steps": max_steps,
            "seed": seed,
            **overrides,
            **({"accumulate": accumulate} if accumulate > 1 else {}),
            **({"precision": precision} if precision != "auto" else {}),
            **({"topic_token": True} if topic_token else {}),
            **({"granularity": granularity} if granularity != "tree" else {}),
        },
        input_files=fingerprint_files(sorted(filter(Path.is_file, base_folder.iterdir())) if base_folder else []),
        input_stages=inputs,
        keeps_replaced=True,
    )

    def build(job: Job) -> None:
        from corpusbuild.translation.training.fit import TrainingRequest, fit_model

        request = TrainingRequest(
            corpus, system, level, base_name, seed, accumulate, precision, overrides, topic_token, granularity, chosen
        )
        fit_model(job, request, job.folder / stage.name)

    return run_stage(directory, stage, build)


def system_name(system: str, level: Level, topic_token: bool, granularity: Granularity) -> str:
    configured = system_for(system, topic_token, granularity)
    parts = {
        granularity: granularity != "tree",
        "topics": topic_token and configured.uses_paragraphs,
        "document": configured.uses_topics and level == "document",
    }
    return "-".join([system, *(part for part, applies in parts.items() if applies)])


def _default_name(corpus: Corpus, name: str) -> str:
    """The system's name, unless a model of other languages has it."""
    holder = corpus.workdir.manifest(f"models/{name}")
    return name if holder is None or holder.settings["langs"] == str(corpus.direction) else f"{name}-{corpus.direction}"


def _base_folder(workdir: Workdir, base: PathLike | None) -> Path | None:
    return None if base is None or base in scratch_presets() else workdir.model_folder(base)
