"""The translations of a split that a work directory holds."""

from collections.abc import Iterator
from dataclasses import dataclass

from corpusbuild.core.options import Split
from corpusbuild.evaluation.segments import without_separators
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.schemas import Translation
from corpusbuild.workspace.tables import read_rows
from corpusbuild.workspace.workdir import Workdir


@dataclass(frozen=True)
class Output:
    workdir: Workdir
    system: str
    direction: Direction
    manifest: Manifest
    # None for a system that was not trained here.
    model: Manifest | None

    def rows(self) -> list[Translation]:
        return without_separators(read_rows(self.workdir.shards(self.manifest.stage), Translation))


def stored_outputs(workdir: Workdir, split: Split) -> Iterator[Output]:
    for scope in workdir.scopes("translations"):
        system, _, stored_split = scope.partition("/")
        if stored_split == split and (manifest := workdir.manifest(f"translations/{scope}")):
            model = None if "langs" in manifest.settings else workdir.manifest(f"models/{system}")
            if langs := (model or manifest).settings.get("langs"):
                yield Output(workdir, system, parse_direction(langs), manifest, model)


def usual_baseline(outputs: list[Output]) -> str:
    """The one of that name, else a fine-tuned sentence system, else the first."""

    def claim(output: Output) -> tuple[bool, ...]:
        settings = output.model.settings if output.model else {}
        is_plain = settings.get("system") == "baseline"
        return (
            output.system == "baseline",
            is_plain and settings.get("max_steps") != 0,
            is_plain,
            "base" in output.manifest.settings,
        )

    return max(outputs, key=claim).system
