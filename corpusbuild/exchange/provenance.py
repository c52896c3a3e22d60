"""An export's provenance/ folder: the recipe that rebuilds it, the small files that this needs, and checksums."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from corpusbuild.core.digests import checksum, shortened
from corpusbuild.core.files import files_under, open_for_lines, write_text, yaml_text
from corpusbuild.core.options import listed
from corpusbuild.core.version import __version__
from corpusbuild.exchange.rebuilding import entries_that_built
from corpusbuild.workspace.config import Config, Entry
from corpusbuild.workspace.graph import STAGE_KINDS
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

PROVENANCE = "provenance"
RECIPE, CHECKSUMS = f"{PROVENANCE}/recipe.yaml", f"{PROVENANCE}/SHA256SUMS"

# Their files are large, or not the user's to pass on. Those of every other option are copied.
_ONLY_NAMED = ("dumps", "links", "wikidata", "files", "document_ids", "translation", "model", "scores")
_COPIES = "inputs"


@dataclass
class Provenance:
    workdir: Workdir
    manifests: Sequence[Manifest]
    # The export's folder.
    folder: Path
    # A digest of all data files, which is the same for a rebuilt export.
    fingerprint: str = ""
    has_recipe: bool = False
    # The SHA-256 of each file that the recipe reads, by its name there.
    checksums: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def sources(self) -> dict[str, str]:
        """Return the files that whoever rebuilds the export must bring."""
        return {name: value for name, value in self.checksums.items() if not (self._own_folder / name).exists()}

    @property
    def _own_folder(self) -> Path:
        return self.folder / PROVENANCE

    def write_recipe(self, export: Entry) -> None:
        """Copy the entries of config.yaml that built the export. Only the data files may be there yet."""
        self.fingerprint = hashlib.sha256(self._checksum_lines().encode()).hexdigest()[:16]
        config = Config(self.workdir)
        entries = {manifest.stage: entries_that_built(config, manifest) for manifest in self.manifests}
        if unknown := [stage for stage, found in entries.items() if found is None]:
            self.warnings.append(
                f"The export has no recipe, since config.yaml does not have the settings that built {unknown[0]}. "
                f"{self.workdir.command('status')} says what is stale."
            )
            return
        if releases := sorted({manifest.written_by for manifest in self.manifests} - {__version__}):
            self.warnings.append(f"corpusbuild {releases[0]} built part of this, so the recipe may give other rows.")
        sections: dict[str, list[Entry]] = {}
        for manifest in self.manifests:
            for entry, files in entries[manifest.stage] or ():
                named = {option: self._named(option, entry[option], found) for option, found in files.items()}
                if f"splits/{manifest.scope}" in manifest.folders:
                    named["splits"] = self._write_splits(manifest.scope)
                sections.setdefault(STAGE_KINDS[manifest.kind].section, []).append(entry | named)
        content = {"corpusbuild": __version__, "as_written": True, "checksums": self.checksums}
        content |= {section: found if len(found) > 1 else found[0] for section, found in sections.items()}
        usage = "# corpusbuild run recipe.yaml --data FOLDER_OF_THE_SOURCES --workdir NEW_FOLDER\n"
        write_text(self.folder / RECIPE, usage + yaml_text(content | {"export": export}))
        self.has_recipe = True

    def write_checksums(self) -> None:
        """Call it after all other files are written."""
        write_text(self.folder / CHECKSUMS, self._checksum_lines())

    def _checksum_lines(self) -> str:
        names = sorted(path.relative_to(self.folder).as_posix() for path in files_under(self.folder))
        return "".join(f"{checksum(self.folder / name)}  {name}\n" for name in names)

    def _named(self, option: str, value: str | list[str], checksums: dict[str, str]) -> str | list[str]:
        """Return an option's files without the user's folders. Those that lay side by side still do."""
        is_copied = option not in _ONLY_NAMED
        given = [self.workdir / name for name in listed(value)]
        by_folder: dict[Path, dict[str, str]] = {path.parent: {} for path in given}
        for path, content in ((self.workdir / name, content) for name, content in checksums.items()):
            folder = next((parent for parent in given if path.is_relative_to(parent)), path).parent
            by_folder.setdefault(folder, {})[path.relative_to(folder).as_posix()] = content
        prefixes = {}
        for folder, files in by_folder.items():
            prefixes[folder] = prefix = self._free_prefix(f"{_COPIES}/" * is_copied, files)
            for name, content in files.items():
                self.checksums[prefix + name] = content
                if is_copied:
                    self._copy(folder / name, content, prefix + name)
        # Without the dot, a model would be one of the hub.
        names = ["./" * (option == "model") + prefixes[path.parent] + path.name for path in given]
        return names if isinstance(value, list) else names[0]

    def _free_prefix(self, base: str, files: dict[str, str]) -> str:
        """Another file of the same name goes into a numbered folder."""
        prefix, number = base, 1
        while any(self.checksums.get(prefix + name, content) != content for name, content in files.items()):
            prefix = f"{base}{(number := number + 1)}/"
        return prefix

    def _copy(self, path: Path, content: str, name: str) -> None:
        """Copy an input from where it was, or from the work directory's copy of it."""
        stored = (
            self.workdir / file for manifest in self.manifests for file in manifest.files_with(shortened(content))
        )
        if found := next(
            (candidate for candidate in (path, *stored) if candidate.is_file() and checksum(candidate) == content), None
        ):
            (self._own_folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(found, self._own_folder / name)
        else:
            self.warnings.append(f"{path} is gone or has changed, so the recipe names it, but the export lacks it.")

    def _write_splits(self, langs: str) -> str:
        """Splits depend on every earlier state of the corpus."""
        name = f"splits.{langs}.tsv"
        rows = read_columns(self.workdir.shards(f"splits/{langs}"), "document_id", "split")
        with open_for_lines(self._own_folder / name) as file:
            file.writelines(f"{document}\t{split}\n" for document, split in [("document_id", "split"), *rows])
        self.checksums[name] = checksum(self._own_folder / name)
        return name
