"""Imported rows whose manifest is gone. Their files may be gone too, so the record is made again from the shards."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from corpusbuild.core.digests import digest, file_digest
from corpusbuild.core.files import files_under, link_or_copy
from corpusbuild.core.options import SPLITS
from corpusbuild.exchange.imported_files import shard_name
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.workspace.graph import MONOLINGUAL_STAGE
from corpusbuild.workspace.manifest import Manifest, Shard, Tally
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_SHARD_NAME = re.compile(r"(.+)-(\d{5})\.parquet")


def earlier_imports(workdir: Workdir, stage: str, folder: str) -> Manifest | None:
    """Return the stage's manifest, which is made again if it is lost. It needs the corpus's lock."""
    if manifest := workdir.manifest(stage):
        return manifest
    shards: dict[str, Shard] = {}
    for path, source, positions in _import_shards(workdir / folder):
        part, is_monolingual = path.parent.name, stage == MONOLINGUAL_STAGE
        shard = shards.setdefault(
            f"{part}/{source}" if is_monolingual else source, Shard(key="", files={}, tally=Tally())
        )
        shard.files[path.relative_to(workdir.root).as_posix()] = file_digest(path)
        if is_monolingual or part in SPLITS:
            shard.tally.kept[f"{part} {'sentences' if is_monolingual else 'passages'}"] += len(positions)
            shard.tally.kept[f"{part} documents"] += positions.count(0)
    if not shards:
        return None

    def build(job: Job) -> None:
        for name, shard in shards.items():
            for file in shard.files:
                link_or_copy(workdir / file, job.folder / file)
            job.shards[name] = shard
            job.tally.add(shard.tally)

    log.warning(f"{stage} has no manifest. The rows of {', '.join(shards)} are taken over from its shards.")
    contents = {name: digest(shard.files) for name, shard in shards.items()}
    no_files: dict[str, dict[str, str]] = {name: {} for name in shards}
    run_stage(workdir, Stage(stage, None, folders=[folder], further_files=no_files, derived=contents), build)
    return workdir.manifest(stage)


def _import_shards(folder: Path) -> Iterator[tuple[Path, str, list[int | None]]]:
    """Yield each shard with its source's name, and its rows' positions in their documents. Copies are left out."""
    for path in files_under(folder):
        if not (named := _SHARD_NAME.fullmatch(path.name)):
            continue
        try:
            rows = list(read_columns(path, "document_id", "passage_index", "sentence_index"))
        except (pa.ArrowException, OSError):
            continue
        document = str(rows[0][0]) if rows else ""
        sources = (document[: colon.start()] for colon in re.finditer(":", document))
        if source := next((name for name in sources if shard_name(name, int(named[2])) == path.name), None):
            yield path, source, [sentence if passage is None else passage for _, passage, sentence in rows]
