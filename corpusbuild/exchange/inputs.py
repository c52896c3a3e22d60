"""Which of the files and folders given to `import` hold its data."""

import logging
import re
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import files_under, require_file, uncompressed_name
from corpusbuild.exchange.monolingual_writer import MONOLINGUAL_FOLDER
from corpusbuild.exchange.provenance import CHECKSUMS, PROVENANCE
from corpusbuild.exchange.settings import CONTENT_TRANSLATION
from corpusbuild.exchange.sidecar import SIDECAR
from corpusbuild.exchange.wikibio import MONOLINGUAL_FORMAT

log = logging.getLogger(__name__)

_ENDINGS = {
    "tmx": (".tmx",),
    "jsonl": (".jsonl", ".ndjson"),
    "tsv": (".tsv",),
    "csv": (".csv",),
    CONTENT_TRANSLATION: (".json", ".tmx"),
    "huggingface": (".parquet", ".arrow", ".jsonl"),
}
_NO_DATA = re.compile(r"(readme|licen[cs]e)(\.md|\.txt)?|attribution(\.monolingual)?\.jsonl")


def data_files(given: list[Path], format: str) -> dict[Path, str]:
    """Return the data files, each with the name that its rows are kept under."""
    found: dict[Path, str] = {}
    for path in given:
        if not path.is_dir():
            found[require_file(path)] = uncompressed_name(path).lower()
        elif _is_provenance(path) and len(given) > 1:
            continue
        elif format == "wikibio" and path.name == MONOLINGUAL_FOLDER and len(given) > 1:
            log.warning(f"{path} is left out. --format {MONOLINGUAL_FORMAT} imports it.")
        else:
            found |= _in_folder(path, format)
    if not (data := {path: name for path, name in found.items() if not _NO_DATA.fullmatch(name)}):
        raise CorpusbuildError(f"There is no {format} file in {', '.join(map(str, given))}. Check --format.")
    return data


def sidecar_among(given: list[Path], data: Path) -> Path | None:
    """Return the attribution beside a data file, if it or their folder was given."""
    path = data.with_name(SIDECAR)
    return path if path.is_file() and (path in given or data.parent in given) else None


def _is_provenance(folder: Path) -> bool:
    return folder.name == PROVENANCE and (folder.parent / CHECKSUMS).is_file()


def _in_folder(folder: Path, format: str) -> dict[Path, str]:
    if format == MONOLINGUAL_FORMAT and (folder / MONOLINGUAL_FOLDER).is_dir():
        folder /= MONOLINGUAL_FOLDER
    is_dataset, found = format == "huggingface", {}
    for path in files_under(folder) if is_dataset else sorted(filter(Path.is_file, folder.iterdir())):
        parts, name = path.relative_to(folder).parts, uncompressed_name(path).lower()
        # `datasets` leaves the results of `map` beside the data.
        is_data = not any(part.startswith((".", "cache-")) for part in parts) and not _is_provenance(folder / parts[0])
        if is_data and name.endswith(_ENDINGS.get(format, "")):
            found[path] = "-".join([*parts[:-1], name]).lower()
    return found
