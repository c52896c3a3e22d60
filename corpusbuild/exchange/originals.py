"""Imported rows are the corpus until it is cleaned. From then on they are kept in imported/, and never changed."""

from dataclasses import dataclass

from corpusbuild.core.files import link_or_copy
from corpusbuild.exchange.imported_files import import_stage
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import discard_stage, run_stage
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.locks import reading
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.workdir import Workdir


@dataclass(frozen=True)
class ImportPlace:
    direction: Direction
    is_cleaned: bool

    @classmethod
    def of(cls, workdir: Workdir, direction: Direction) -> "ImportPlace":
        corpus = workdir.manifest(f"parallel/{direction}")
        return cls(direction, corpus.command == "clean" if corpus else str(direction) in workdir.scopes("imported"))

    @property
    def stage(self) -> str:
        """Also the folder of the splits."""
        return f"{'imported' if self.is_cleaned else 'parallel'}/{self.direction}"

    @property
    def attribution(self) -> str:
        return f"{self.stage}/attribution" if self.is_cleaned else f"attribution/{self.direction}"

    def folders(self, with_attribution: bool) -> list[str]:
        return [self.stage, *([self.attribution] if with_attribution and not self.is_cleaned else [])]


def holds_imports(workdir: Workdir, direction: Direction) -> bool:
    corpus = workdir.manifest(f"parallel/{direction}")
    return corpus.command != "align" if corpus else ImportPlace.of(workdir, direction).is_cleaned


def keep_originals(workdir: Workdir, direction: Direction) -> Manifest:
    """The imported rows' manifest, once they are where cleaning does not write."""
    now, safe = ImportPlace.of(workdir, direction), ImportPlace(direction, is_cleaned=True)
    imported = workdir.require(now.stage, f"imported {direction} rows", "import")
    if now == safe:
        return imported

    def moved(name: str) -> str:
        old, new = (now.attribution, safe.attribution) if name.startswith("attribution/") else (now.stage, safe.stage)
        return new + name.removeprefix(old)

    def build(job: Job) -> None:
        for name in imported.files:
            link_or_copy(workdir / name, job.folder / moved(name))
        job.tally, job.details = imported.tally, imported.details
        for source, shard in imported.shards.items():
            job.shards[source] = shard.model_copy(update={"files": {moved(k): v for k, v in shard.files.items()}})

    with reading(workdir, [imported]):
        run_stage(workdir, import_stage(safe.stage, [safe.stage], imported.input_files, imported.calls), build)
    return workdir.require(safe.stage, f"imported {direction} rows", "import")


def discard_originals(workdir: Workdir, direction: Direction) -> None:
    """After --replace has put another corpus in the place of a cleaned one."""
    for kind in ("equivalences", "imported"):
        discard_stage(workdir, f"{kind}/{direction}")
