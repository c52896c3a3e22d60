"""The train-mt stage. Imports torch only when there is training to do."""

from pathlib import Path

from corpusbuild.core.errors import UsageError
from corpusbuild.core.settings import command
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.launch import is_launched, is_main_process
from corpusbuild.runtime.runner import Stage, StageResult, fingerprint_files, run_stage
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
    workdir, system = Workdir(settings.workdir), settings.new_system()
    corpus = Corpus.open(workdir, settings.langs)
    corpus.require_split("train")
    name = settings.name or _free_name(corpus, system.model_name)
    folder, earlier = f"models/{name}", workdir.manifest(f"models/{name}")
    base = choose_base(settings, corpus, earlier)
    system.require_family(base.is_causal, base.name)
    require_context(system.context, corpus, "train")
    inputs = system.training_inputs(corpus)
    if base.folder and base.folder.resolve() == (workdir / folder).resolve():
        raise UsageError(f"The model {name} cannot be its own --base. Give the new one another --name.")
    context = {"context": list(system.context)} if system.context else {}
    key = settings.key(langs=str(corpus.direction), **base.key(settings, earlier), **context)
    files = fingerprint_files(sorted(filter(Path.is_file, base.folder.iterdir())) if base.folder else [])
    stage = Stage(folder, "train-mt", 1, [folder], key, files, inputs, keeps_replaced=True)

    def build(job: Job) -> None:
        from corpusbuild.translation.training.fit import fit_model

        fit_model(job, stage, settings, corpus, base)

    return run_stage(workdir, stage, build)


def _free_name(corpus: Corpus, name: str) -> str:
    """The system's name, unless a model of other languages has it."""
    holder = corpus.workdir.manifest(f"models/{name}")
    return name if holder is None or holder.settings["langs"] == str(corpus.direction) else f"{name}-{corpus.direction}"
