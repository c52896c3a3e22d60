"""The translations of a split that a work directory holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.options import Split
from corpusbuild.evaluation.segments import without_separators
from corpusbuild.evaluation.settings import EvaluateSettings
from corpusbuild.translation.settings import TrainMtSettings
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.schemas import Translation
from corpusbuild.workspace.tables import read_rows
from corpusbuild.workspace.training_text import why_not_held_out
from corpusbuild.workspace.workdir import Workdir


class Decoding(NamedTuple):
    """How a model searched. Two scores can be compared only if this is the same."""

    beam_size: int
    precision: str = "auto"
    # Whether sentence translations replaced the paragraphs that seemed incomplete.
    is_redone: bool = False

    def __str__(self) -> str:
        parts = ["greedy search" if self.beam_size == 1 else f"{self.beam_size} beams"]
        parts += [self.precision] if self.precision != "auto" else []
        parts += ["incomplete paragraphs redone by sentence"] if self.is_redone else []
        return ", ".join(parts)


@dataclass(frozen=True)
class Output:
    workdir: Workdir
    system: str
    direction: Direction
    split: Split
    manifest: Manifest
    # None for a system that was not trained here.
    model: Manifest | None

    @property
    def decoding(self) -> Decoding | None:
        """Return None for a file of translations from elsewhere."""
        search = self.manifest.built_with(EvaluateSettings)
        return Decoding(search.beam_size, search.precision, search.keep_dropped is False) if search.beam_size else None

    @property
    def location(self) -> str | None:
        """Return its model's folder or hub name."""
        if self.model:
            return str(self.workdir / self.model.stage)
        folder = next(iter(self.manifest.input_files.get("base", ())), None)
        base = self.workdir / folder if folder else self.manifest.built_with(EvaluateSettings).base
        return str(base) if base else None

    def why_not_held_out(self, corpus: Corpus, split: Split) -> str | None:
        return why_not_held_out(Path(self.location), corpus, split) if self.location else None

    def rows(self) -> list[Translation]:
        return without_separators(read_rows(self.workdir.shards(self.manifest.stage), Translation))


def stored_outputs(workdir: Workdir, split: Split) -> Iterator[Output]:
    for scope in workdir.scopes("translations"):
        system, _, stored_split = scope.partition("/")
        if stored_split == split and (manifest := workdir.manifest(f"translations/{scope}")):
            model = workdir.manifest(f"models/{system}") if f"models/{system}" in manifest.input_stages else None
            if model or f"models/{system}" not in manifest.input_stages:
                yield Output(workdir, system, manifest.direction, split, manifest, model)


def usual_baseline(outputs: list[Output]) -> str:
    """Return the system named baseline, else a fine-tuned sentence system, else the first."""

    def rank(output: Output) -> tuple[bool, ...]:
        training = output.model.built_with(TrainMtSettings) if output.model else TrainMtSettings()
        is_plain = training.system == "baseline"
        is_pretrained = not output.model and output.decoding is not None
        return output.system == "baseline", is_plain and training.max_steps != 0, is_plain, is_pretrained

    return max(outputs, key=rank).system
