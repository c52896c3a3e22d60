"""Finds the entries of config.yaml that build a stage again in an empty work directory."""

from pathlib import Path

from corpusbuild.cleaning.correcting import APPLIED
from corpusbuild.core.digests import checksum, model_identity
from corpusbuild.core.files import files_under
from corpusbuild.core.options import listed
from corpusbuild.exchange.imported_files import sources_of
from corpusbuild.exchange.settings import ImportSettings
from corpusbuild.workspace.config import Config, Entry
from corpusbuild.workspace.graph import STAGE_KINDS
from corpusbuild.workspace.manifest import (
    GIVEN_LEXICON,
    MERGED_CORRECTIONS,
    Manifest,
    lexicon_file,
    own_biographies_key,
)
from corpusbuild.workspace.workdir import Workdir

# For each option that names files, the SHA-256 of all that were read for it, by path.
Files = dict[str, dict[str, str]]

_FILE_OPTIONS = ("dumps", "wikidata", "links", "rules", "dictionary", "translation", "lexicon", "corrections", "scores")
_PENDING_OPTIONS = ("replace", "relearn")
_SHA256_LENGTH = 64


def entries_that_built(config: Config, manifest: Manifest) -> list[tuple[Entry, Files]] | None:
    """Return None if the stage was built with other settings than config.yaml has now."""
    section = STAGE_KINDS[manifest.kind].section
    if section == "import":
        found = _import_entries(config, manifest)
    elif manifest.kind == "parallel" and not manifest.settings:
        return []
    else:
        entry = config.entry(section, manifest.scope)
        if entry is None or not _has_built(config.workdir, entry, manifest):
            return None
        # These share their entry with the stage that reads them.
        if manifest.kind in ("humans", "partners", "equivalences"):
            return []
        found = _with_files(config.workdir, entry, manifest)
    checksums = [value for _, files in found or () for of_option in files.values() for value in of_option.values()]
    if found is None or any(len(value) != _SHA256_LENGTH for value in checksums):
        return None
    return [({name: entry[name] for name in entry if name not in _PENDING_OPTIONS}, files) for entry, files in found]


def _has_built(workdir: Workdir, entry: Entry, manifest: Manifest) -> bool:
    options = STAGE_KINDS[manifest.kind].options or _FILE_OPTIONS
    for option in set(_FILE_OPTIONS).intersection(options):
        named = [workdir.stored_path(workdir / name) for name in listed(entry.get(option) or ())]
        if named != list(manifest.input_files.get(option, ())):
            return False
    for name, value in manifest.resources.items():
        if (
            name.startswith("extract/")
            and (partner := workdir.manifest(name))
            and value != own_biographies_key(partner)
        ):
            return False
    return all(entry[option] == value for option, value in manifest.settings.items() if option in entry)


def _with_files(workdir: Workdir, entry: Entry, manifest: Manifest) -> list[tuple[Entry, Files]] | None:
    files = {option: dict(found) for option, found in manifest.input_files.items() if option in _FILE_OPTIONS}
    if manifest.kind == "extract":
        files["dumps"] |= manifest.input_files.get("siteinfo", {})
    if manifest.kind == "pairs":
        # Or the table beside the dumps would be taken, if there is one.
        entry = entry | {"links": entry.get("links") or []}
    if GIVEN_LEXICON in manifest.derived:
        name = lexicon_file(manifest.scope)
        entry = entry | {"lexicon": name}
        files["lexicon"] = {name: checksum(workdir / name)}
    if MERGED_CORRECTIONS in manifest.derived:
        name = f"corrections/{manifest.scope}/{APPLIED}"
        entry = entry | {"corrections": name}
        files["corrections"] = {name: checksum(workdir / name)}
    if str(entry.get("model")).startswith((".", "/")):
        folder = workdir / entry["model"]
        rated = workdir.manifest(f"equivalences/{manifest.scope}") if manifest.kind == "parallel" else manifest
        if not rated or rated.input_checksums("model") != [model_identity(folder)]:
            return None
        files["model"] = {workdir.stored_path(path): checksum(path) for path in files_under(folder)}
    return [(entry, files)]


def _import_entries(config: Config, manifest: Manifest) -> list[tuple[Entry, Files]] | None:
    workdir = config.workdir
    found = []
    uncovered = set(manifest.input_files)
    for entry in config.entries("import"):
        settings = config.settings(ImportSettings, entry)
        if settings.stage(workdir) != manifest.stage:
            continue
        sources = sources_of(workdir, settings, manifest)
        own = [name for name in sources if manifest.derived[name] == settings.reading_options]
        if not own:
            return None
        uncovered.difference_update(own)
        files = {"files": {path: value for name in sources for path, value in manifest.input_files[name].items()}}
        if settings.document_ids:
            path = workdir.stored_path(Path(settings.document_ids))
            files["document_ids"] = {path: files["files"].pop(path, "")}
        found.append((entry, files))
    return None if uncovered else found
