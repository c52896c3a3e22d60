"""Imported rows whose manifest is gone. Their files may be gone too, so the record is made again from the shards."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from corpusbuild.core.files import digest, file_digest, files_under, link_or_copy
from corpusbuild.core.options import SPLITS
from corpusbuild.exchange.imported_files import import_stage, shard_name
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import run_stage
from corpusbuild.workspace.manifest import MONOLINGUAL_STAGE, Manifest, Shard, Tally
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_SHARD_NAME = re.compile(r"(.+)-(\d{5})\.parquet")


def earlier_imports(workdir: Workdir, stage: str, folders: list[str]) -> Manifest | None:
    """Needs the corpus's lock."""
    if manifest := workdir.manifest(stage):
        return manifest
    shards: dict[str, Shard] = {}
    for path, source, positions in _import_shards([workdir / folder for folder in folders]):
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
        job.details["files"] = {name: {"path": name, "content": digest(shard.files)} for name, shard in shards.items()}
        for name, shard in shards.items():
            for file in shard.files:
                link_or_copy(workdir / file, job.folder / file)
            job.shards[name] = shard
            job.tally.add(shard.tally)

    log.warning(f"{stage} has no manifest. The rows of {', '.join(shards)} are taken over from its shards.")
    run_stage(workdir, import_stage(stage, [folder for folder in folders if (workdir / folder).exists()], {}), build)
    return workdir.manifest(stage)


def _import_shards(folders: list[Path]) -> Iterator[tuple[Path, str, list[int | None]]]:
    """Each with the name of its source, and its rows' positions in their documents. A copy has another name."""
    for path in (path for folder in folders for path in files_under(folder)):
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
