"""The demo: the bundled recipe on the bundled sample dumps."""

from pathlib import Path

from corpusbuild.commands.recipe import BUNDLED, load_recipe
from corpusbuild.commands.run import OnResult, RunResult, run_steps
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike, Positive, checked
from corpusbuild.neural.presets import scratch_presets
from corpusbuild.workspace.workdir import Workdir

_SCRATCH_STEPS = 200


@checked
def demo(
    *,
    base: PathLike | None = None,
    max_steps: Positive | None = None,
    workdir: PathLike = DEFAULT_WORKDIR,
    on_result: OnResult | None = None,
) -> RunResult:
    """Run the whole flow from English to French. The base is t5-small; `base="tiny"` needs no download."""
    directory = Workdir(workdir)
    _refuse_other_work(directory)
    steps = load_recipe(BUNDLED / "demo.yaml").steps
    (training,) = (step.options for step in steps if step.command == "train-mt")
    if base in scratch_presets():
        training["max_steps"] = _SCRATCH_STEPS
    training.update({option: value for option, value in (("base", base), ("max_steps", max_steps)) if value})
    return run_steps(steps, directory.root, on_result)


def _refuse_other_work(workdir: Workdir) -> None:
    samples = {path.name for path in (BUNDLED / "demo").iterdir()}
    for stage in [*workdir.stages("extract"), *workdir.stages("imported"), *workdir.stages("parallel")]:
        manifest = workdir.manifest(stage)
        if manifest and not {Path(name).name for name in manifest.input_files} <= samples:
            raise CorpusbuildError(f"{workdir.root} holds your own data. Run `corpusbuild demo --workdir demo`.")
