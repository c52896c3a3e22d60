"""The translations of a split that a work directory holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.options import Split
from corpusbuild.evaluation.segments import without_separators
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction, parse_direction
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
    manifest: Manifest
    # None for a system that was not trained here.
    model: Manifest | None

    @property
    def decoding(self) -> Decoding | None:
        """None for a file of translations from elsewhere."""
        settings = self.manifest.settings
        if "beam_size" not in settings:
            return None
        return Decoding(settings["beam_size"], settings.get("precision", "auto"), "redo_dropped" in settings)

    @property
    def location(self) -> str | None:
        """Its model's folder or hub name. Release 0.1 kept only a digest of a folder from elsewhere."""
        if self.model:
            return str(self.workdir / self.model.stage)
        return self.manifest.details.get("base", self.manifest.settings.get("base"))

    def why_not_held_out(self, corpus: Corpus, split: Split) -> str | None:
        return why_not_held_out(Path(self.location), corpus, split) if self.location else None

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
