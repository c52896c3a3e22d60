"""How a stage was asked for. An export's recipe is made of these records."""

import json
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from corpusbuild.core.files import checksum, users_files_under
from corpusbuild.core.options import path_list
from corpusbuild.core.settings import Settings


class Call(BaseModel):
    command: str
    # Defaults too, and with whole paths.
    options: dict[str, Any]
    # For each option that names files: the SHA-256 of all that were read for it, by their whole paths.
    files: dict[str, dict[str, str]] = {}
    # Of an import: the names that its rows are kept under.
    gives: list[str] = []

    @classmethod
    def of(
        cls,
        command: str,
        settings: Settings,
        known: Mapping[str, str] | None = None,
        *,
        only: Collection[str] | None = None,
        read: Mapping[str, Iterable[Path]] | None = None,
        **resolved: Any,
    ) -> "Call":
        """`known` are checksums by resolved path, so that no dump is read again for its own.

        `read` has an option's files where they are not just those that it names.
        `resolved` is what the command has made of its options.
        """
        options, files = {}, {}
        for name, option in settings.options().items():
            if not option.is_recorded or (only is not None and name not in only):
                continue
            options[name] = value = resolved.get(name, getattr(settings, name))
            if option.path and value and (option.path != "model" or Path(value).is_dir()):
                paths = list(map(_whole, path_list(value)))
                options[name] = paths[0] if option.path in ("file", "model") else paths
                found = map(_whole, read[name]) if read and name in read else _files_in(paths)
                files[name] = {str(path): (known or {}).get(str(path.resolve())) or checksum(path) for path in found}
        return cls(command=command, options=json.loads(json.dumps(options, default=str)), files=files)

    def without_partners(self) -> "Call":
        """Of an extraction: the one that finds the wiki's own biographies, which are all that another takes from it."""
        unset: dict[str, Any] = {"biographies_from": None} | ({} if self.options["wikidata"] else {"links": []})
        files = {name: checksums for name, checksums in self.files.items() if name not in unset}
        return Call(command=self.command, options=self.options | unset, files=files)


def _whole(path: Path) -> Path:
    """A link keeps its own name, whose ending may tell the format."""
    return Path(os.path.normpath(path.absolute()))


def _files_in(paths: Iterable[Path]) -> list[Path]:
    return [file for path in paths for file in (users_files_under(path) if path.is_dir() else [path])]
