"""Which articles Wikidata holds to be about a human."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpusbuild.files import short_hash
from corpusbuild.pipeline.job import Job
from corpusbuild.pipeline.runner import Stage, fingerprint_files, run_stage
from corpusbuild.wiki.wikidata import Entity, read_entities, site_of, title_on
from corpusbuild.workspace.workdir import Workdir

_INSTANCE_OF, _HUMAN = "P31", "Q5"


@dataclass(frozen=True)
class Humans:
    """Sorted hashes of titles, in a file that all workers map rather than each holding two million strings."""

    path: Path

    @cached_property
    def _hashes(self) -> NDArray[np.uint64]:
        return np.load(self.path, mmap_mode="r")

    def __contains__(self, title: str) -> bool:
        wanted = np.uint64(short_hash(title))
        place = self._hashes.searchsorted(wanted)
        return bool(place < len(self._hashes) and self._hashes[place] == wanted)


def find_humans(workdir: Workdir, path: Path, language: str) -> Humans:
    """A stage of its own, since reading Wikidata takes longer than an extraction."""
    name = f"humans/{language}"

    def build(job: Job) -> None:
        hashes = np.unique(np.fromiter(map(short_hash, _human_titles(path, language)), dtype=np.uint64))
        if not len(hashes):
            job.warn(f"{path} names no human with an article in {language}wiki.")
        (job.folder / name).mkdir(parents=True)
        np.save(job.folder / name / "titles.npy", hashes)
        job.tally.kept["titles"] = len(hashes)

    run_stage(workdir, Stage(name, "extract", 1, [name], {}, fingerprint_files([path])), build)
    return Humans(workdir / f"{name}/titles.npy")


def _human_titles(path: Path, language: str) -> Iterator[str]:
    return read_entities(
        path, [site_of(language), _HUMAN], lambda entity: title_on(entity, language) if _is_human(entity) else None
    )


def _is_human(entity: Entity) -> bool:
    # Older dumps write an empty mapping as an empty list.
    claims = (entity.get("claims") or {}).get(_INSTANCE_OF, [])
    values = (
        claim["mainsnak"].get("datavalue", {}).get("value", {}) for claim in claims if claim.get("rank") != "deprecated"
    )
    return any(value.get("id", f"Q{value.get('numeric-id')}") == _HUMAN for value in values)
