"""The train-mt stage. Imports torch only when there is training to do."""

from dataclasses import replace
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.options import Level
from corpusbuild.core.settings import command
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.launch import is_launched, is_main_process
from corpusbuild.runtime.runner import Stage, StageResult, fingerprint_files, run_stage
from corpusbuild.topics.store import topics_stage
from corpusbuild.translation.data.context import require_context
from corpusbuild.translation.settings import TrainMtSettings
from corpusbuild.translation.training.base import choose_base
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir


@command(TrainMtSettings)
def train_mt(settings: TrainMtSettings) -> StageResult:
    """Fine-tune or train a translation model into `models/NAME`.

    `base` is a hub name, a folder, the name of a model in the work directory, or a from-scratch preset.
    Options left as None come from `preset`, or else the base's.
    Under `accelerate launch`, every process makes this call.
    """
    if not is_launched():
        return _train(settings)
    from corpusbuild.neural.training.distributed import broadcast, serve_main_process, training_device

    training_device(settings.device)
    if not is_main_process():
        return serve_main_process()
    # If this fails, the launcher stops the others.
    broadcast(result := _train(settings))
    return result


def _train(settings: TrainMtSettings) -> StageResult:
    workdir = Workdir(settings.workdir)
    corpus = Corpus.open(workdir, settings.langs)
    corpus.require_split("train")
    corpus = corpus.without_leaks()
    if not corpus.size("train"):
        raise CorpusbuildError(
            f"Every training passage of {corpus.stored_as} repeats test or validation text. Import more text."
        )
    settings = _with_system(settings, corpus)
    system = settings.new_system()
    name = settings.name or _free_name(corpus, system.model_name)
    folder, earlier = f"models/{name}", workdir.manifest(f"models/{name}")
    # A named base may rule the system out, so it comes first. The default one may need the network, and comes last.
    named = choose_base(settings, corpus, earlier) if settings.base else None
    if named:
        system.require_family(named.is_causal, named.name)
    require_context(system.context, corpus, "train")
    inputs = system.training_inputs(corpus)
    base = named or choose_base(settings, corpus, earlier)
    system.require_family(base.is_causal, base.name)
    if base.folder and base.folder.resolve() == (workdir / folder).resolve():
        raise UsageError(f"The model {name} cannot be its own --base. Give the new one another --name.")
    context = {"context": list(system.context)} if system.context else {}
    key = settings.key(langs=str(corpus.direction), **base.key(settings, earlier), **context)
    if corpus.left_out:
        key["passages_left_out"] = len(corpus.left_out)
    files = fingerprint_files(sorted(filter(Path.is_file, base.folder.iterdir())) if base.folder else [])
    # The second version differs only in giving a pretrained vocabulary the corpus's characters.
    version = 1 if base.preset.architecture or base.is_causal else 2
    stage = Stage(folder, "train-mt", version, [folder], key, files, inputs, keeps_replaced=True)

    def build(job: Job) -> None:
        from corpusbuild.translation.training.fit import fit_model

        fit_model(job, stage, settings, corpus, base)

    return run_stage(workdir, stage, build)


def _with_system(settings: TrainMtSettings, corpus: Corpus) -> TrainMtSettings:
    """Without a system: side constraints if there are topics, or if other options ask for them; else the baseline."""
    if settings.system:
        return settings
    levels: tuple[Level, ...] = (settings.level,) if "level" in settings.given else ("section", "document")
    for level in levels:
        if corpus.workdir.manifest(topics_stage(corpus, level)):
            return replace(settings, system="side-constraints", level=level)
    is_level_for_topics = settings.level == "document" and not settings.context
    return replace(settings, system="side-constraints" if settings.topic_token or is_level_for_topics else "baseline")


def _free_name(corpus: Corpus, name: str) -> str:
    """The system's name, unless a model of other languages has it."""
    holder = corpus.workdir.manifest(f"models/{name}")
    return name if holder is None or holder.settings["langs"] == str(corpus.direction) else f"{name}-{corpus.direction}"
