"""The train-mt stage. Imports torch only when there is training to do."""

from dataclasses import replace
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.options import Level, require_folder_name
from corpusbuild.neural.presets import scratch_presets
from corpusbuild.runtime.command import command
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.launch import is_launched, is_main_process
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.topics.store import topics_stage
from corpusbuild.translation.data.context import require_context
from corpusbuild.translation.settings import TrainMtSettings
from corpusbuild.translation.training.base import choose_base
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.workdir import Workdir

_DESCRIBING_OPTIONS = {"system", "level", "topic_token", "granularity", "context", "base"}


@command(TrainMtSettings)
def train_mt(settings: TrainMtSettings) -> StageResult | list[StageResult]:
    """Fine-tune or train a translation model into `models/NAME`.

    `base` is a hub name, a folder, the name of a model in the work directory, or a from-scratch preset.
    An option left as None keeps the model's value in config.yaml, or else comes from the preset.
    With several `seeds`, it returns a list, and the further models are named like `NAME-seed1`.
    Under `accelerate launch`, every process makes this call.
    """
    if not is_launched():
        return _train_seeds(settings)
    from corpusbuild.neural.training.distributed import broadcast, serve_main_process, training_device

    training_device()
    if not is_main_process():
        return serve_main_process()
    # If this fails, the launcher stops the others.
    broadcast(result := _train_seeds(settings))
    return result


def _train_seeds(asked: TrainMtSettings) -> StageResult | list[StageResult]:
    config = Config(Workdir(asked.workdir))
    first, corpus = _resolved(config, asked)
    seeds = range(first.seed + 1, first.seed + asked.seeds)
    further = [replace(first, seed=seed, name=require_folder_name(f"{first.name}-seed{seed}")) for seed in seeds]
    results = [_train(config, settings, corpus) for settings in (first, *further)]
    return results if further else results[0]


def _train(config: Config, settings: TrainMtSettings, corpus: Corpus) -> StageResult:
    corpus.require_split("train")
    corpus = corpus.without_leaks()
    if not corpus.size("train"):
        raise CorpusbuildError(
            f"Every training passage of {corpus.stored_as} repeats test or validation text. Import more text."
        )
    system = settings.new_system()
    folder = f"models/{settings.name}"
    # A named base may rule the system out, so it comes first. The default one may need the network, and comes last.
    named = choose_base(settings, corpus) if settings.base else None
    if named:
        settings.new_system(named.is_causal).require_family(named.is_causal, named.name)
    require_context(system.context, corpus, "train")
    inputs = system.training_inputs(corpus)
    base = named or choose_base(settings, corpus)
    settings.new_system(base.is_causal).require_family(base.is_causal, base.name)
    if base.folder and base.folder.resolve() == (config.workdir / folder).resolve():
        raise UsageError(f"The model {settings.name} cannot be its own --base. Give the new one another --name.")
    base_option = base.folder or (settings.base if isinstance(settings.base, Path) else base.name)
    settings = replace(settings, base=base_option, preset=base.preset_name, context=list(system.context))
    stage = Stage(folder, settings, inputs, keeps_replaced=True)

    def build(job: Job) -> None:
        from corpusbuild.translation.training.fit import fit_model

        fit_model(job, stage, settings, corpus, base)

    with config.changing(settings):
        return run_stage(config.workdir, stage, build)


def _resolved(config: Config, asked: TrainMtSettings) -> tuple[TrainMtSettings, Corpus]:
    """Find the model that the command means, and return its settings and its corpus."""
    name = asked.name or _only_model(config, asked)
    stored = config.stored(TrainMtSettings, name) if name and not asked.reset else None
    corpus = Corpus.open(config.workdir, asked.langs or (stored.langs if stored else None))
    given = asked.given_options
    if asked.base and asked.base not in scratch_presets():
        given["base"] = config.workdir.model_option(asked.base)
    if not (stored and stored.system):
        chosen = _with_system(asked, corpus)
        given |= {"system": chosen.system} | ({"level": chosen.level} if chosen.level != asked.level else {})
        name = name or _free_name(corpus, chosen.new_system().model_name)
    return config.resolve(TrainMtSettings, given, name=name, langs=str(corpus.direction)), corpus


def _only_model(config: Config, asked: TrainMtSettings) -> str | None:
    """A command that describes no model means the one that is there."""
    if asked.reset or asked.given & _DESCRIBING_OPTIONS:
        return None
    entries = [entry for entry in config.entries("train-mt") if entry.get("name")]
    if asked.langs:
        entries = [entry for entry in entries if entry.get("langs") == str(parse_direction(asked.langs))]
    names = [str(entry["name"]) for entry in entries]
    if len(names) <= 1:
        return next(iter(names), None)
    corpus = Corpus.open(config.workdir, asked.langs)
    if _free_name(corpus, _with_system(asked, corpus).new_system().model_name) in names:
        return None
    raise UsageError(
        f"{config.workdir.root} has several models ({', '.join(names)}). Choose one with --name, or a new one with "
        f"--system. {config.workdir.command('run')} brings them all up to date."
    )


def _with_system(settings: TrainMtSettings, corpus: Corpus) -> TrainMtSettings:
    """The default system is side constraints if there are topics or other options ask for them, else the baseline."""
    if settings.system:
        return settings
    levels: tuple[Level, ...] = (settings.level,) if "level" in settings.given else ("section", "document")
    for level in levels:
        if corpus.workdir.manifest(topics_stage(corpus, level)):
            return replace(settings, system="side-constraints", level=level)
    is_level_for_topics = settings.level == "document" and not settings.context
    return replace(settings, system="side-constraints" if settings.topic_token or is_level_for_topics else "baseline")


def _free_name(corpus: Corpus, name: str) -> str:
    """Return the system's name, with the languages added if a model of other languages has it."""
    holder = corpus.workdir.manifest(f"models/{name}")
    return name if holder is None or holder.direction == corpus.direction else f"{name}-{corpus.direction}"
