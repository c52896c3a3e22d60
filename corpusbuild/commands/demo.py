"""The demo: the bundled recipe on the bundled sample dumps."""

from corpusbuild.commands.recipe import BUNDLED, load_recipe
from corpusbuild.commands.run import RunResult, run_steps
from corpusbuild.commands.settings import DemoSettings
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.neural.presets import scratch_presets
from corpusbuild.runtime.command import command
from corpusbuild.workspace.workdir import Workdir

_SCRATCH_STEPS = 200


@command(DemoSettings)
def demo(settings: DemoSettings) -> RunResult:
    """Run the whole flow from English to French. The base is t5-small; `base="tiny"` needs no download."""
    directory = Workdir(settings.workdir)
    _refuse_other_work(directory)
    steps = load_recipe(BUNDLED / "demo.yaml").steps
    (training,) = (step.options for step in steps if step.command == "train-mt")
    if settings.base in scratch_presets():
        training["max_steps"] = _SCRATCH_STEPS
    training.update(
        {option: value for option, value in (("base", settings.base), ("max_steps", settings.max_steps)) if value}
    )
    return run_steps(steps, directory.root, settings.on_result)


def _refuse_other_work(workdir: Workdir) -> None:
    samples = {path.name for path in (BUNDLED / "demo").iterdir()}
    for stage in [*workdir.stages("extract"), *workdir.stages("imported"), *workdir.stages("parallel")]:
        manifest = workdir.manifest(stage)
        if (
            manifest
            and not {name for option in manifest.input_files for name in manifest.input_names(option)} <= samples
        ):
            raise CorpusbuildError(f"{workdir.root} holds your own data. Give the demo another --workdir.")
