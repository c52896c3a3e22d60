"""The export command: a corpus in another tool's format."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from corpusbuild.core.digests import file_digest
from corpusbuild.core.errors import CorpusbuildError, UsageError, reporting_full_disk
from corpusbuild.core.files import files_under, open_to_others, read_json, write_json, write_text
from corpusbuild.exchange.card import card_text, licence_of
from corpusbuild.exchange.huggingface import dataset_metadata, write_dataset
from corpusbuild.exchange.monolingual_writer import monolingual_languages, stages_holding_out, write_monolingual
from corpusbuild.exchange.outgoing import Outgoing
from corpusbuild.exchange.provenance import Provenance
from corpusbuild.exchange.settings import WRITERS, ExportSettings
from corpusbuild.runtime.runner import StageResult
from corpusbuild.workspace.config import Entry, as_stored
from corpusbuild.workspace.direction import parse_language
from corpusbuild.workspace.graph import MONOLINGUAL_STAGE
from corpusbuild.workspace.locks import reading, sole_scratch
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

_RECEIPT = ".corpusbuild-export.json"
# For each kind of export, every version of every file that it has written into the folder.
_Written = dict[str, dict[str, list[str]]]


def export_corpus(settings: ExportSettings, writer: Callable[[Outgoing, Path], None] | None = None) -> StageResult:
    """`writer` is that of a format which needs other stages."""
    format, langs, split = settings.format, settings.langs, settings.split
    writer = writer or WRITERS[format]
    outgoing = Outgoing(Workdir(settings.workdir), langs, split, settings.balance, settings.single_sentences)
    languages, stages = monolingual_languages(outgoing.workdir), []
    if writer:
        stages, title = [outgoing.corpus.manifest.stage], f"Parallel corpus, {outgoing.corpus.direction}"
        has_monolingual = format == "wikibio" and not split
        languages = [code for code in languages if has_monolingual and code in outgoing.corpus.direction]
    else:
        languages = [code for code in languages if not langs or code in map(parse_language, langs.split("-"))]
        if not languages:
            command = outgoing.workdir.command("extract --dump FILE")
            raise CorpusbuildError(f"{outgoing.workdir.root} has no such text. Run {command} first.")
        title = f"Monolingual text, {', '.join(languages)}"
    stages += [*(f"extract/{code}" for code in languages), MONOLINGUAL_STAGE] if languages else []
    stages += outgoing.extractions if writer else []
    stages += [stage for code in languages for stage in stages_holding_out(outgoing.workdir, code)]
    stages = list(dict.fromkeys(stages))
    folder = Path(settings.output).expanduser()
    held = reading(outgoing.workdir, list(filter(None, map(outgoing.workdir.manifest, stages))))
    with reporting_full_disk(folder), held, staged_export(folder, f"{format} {title} {split or ''}") as staging:
        if writer:
            writer(outgoing, staging)
        write_monolingual(outgoing, staging, languages)
        licence, metadata = (
            settings.license or licence_of(outgoing),
            dataset_metadata(outgoing) if writer is write_dataset else None,
        )
        provenance = Provenance(outgoing.workdir, outgoing.workdir.lineage(stages), staging)
        resolved = str(outgoing.corpus.direction) if writer else langs
        provenance.write_recipe(_entry(replace(settings, langs=resolved, output="export")))
        write_text(staging / "README.md", card_text(outgoing, format, title, provenance, licence, metadata))
        provenance.write_checksums()
    warnings = provenance.warnings + [
        f"The {split} split is left out: it lacks documents on women or on men."
        for split in (outgoing.emptied_splits if writer else ())
    ]
    for warning in warnings:
        log.warning(warning)
    counts = {group: dict(+counter) for group, counter in outgoing.tally}
    details = {"folder": str(folder), "license": licence, "fingerprint": provenance.fingerprint}
    return StageResult(f"export/{format}", [folder], False, True, **counts, warnings=warnings, details=details)


def _entry(settings: ExportSettings) -> Entry:
    workdir = Workdir(settings.workdir)
    return {name: as_stored(workdir, settings, name) for name in settings.options() if name != "workdir"}


@contextmanager
def staged_export(folder: Path, kind: str) -> Iterator[Path]:
    """Files come into `folder` only when all are written, and replace none but those of an earlier export."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. --output takes a folder.")
    with sole_scratch(folder, ".corpusbuild-export.") as staging:
        remedy = "Delete it and the earlier export's files, or give another --output."
        written = read_json(folder / _RECEIPT, _Written, remedy) if (folder / _RECEIPT).exists() else {}
        yield staging
        open_to_others(staging)
        _move_in(staging, folder, kind, written)


def _move_in(staging: Path, folder: Path, kind: str, written: _Written) -> None:
    new = {path.relative_to(staging).as_posix(): file_digest(path) for path in files_under(staging)}

    def is_ours(name: str) -> bool:
        return file_digest(folder / name) in [
            new.get(name),
            *(version for files in written.values() for version in files.get(name, [])),
        ]

    for name in new:
        if (folder / name).exists() and not is_ours(name):
            raise UsageError(f"The export would overwrite {folder / name}, which is yours. Give another --output.")
    earlier = written.get(kind, {})
    present = (path.relative_to(folder).as_posix() for path in files_under(folder)) if earlier else ()
    stale = [folder / name for name in present if name in earlier and name not in new and is_ours(name)]
    written[kind] = earlier | {name: sorted({version, *earlier.get(name, [])}) for name, version in new.items()}
    write_json(folder / _RECEIPT, written)
    for path in stale:
        path.unlink()
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (staging / name).replace(folder / name)
