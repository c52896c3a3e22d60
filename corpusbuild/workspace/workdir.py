"""A work directory, seen through its manifests. Nothing here changes it."""

import os
import shlex
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel

from corpusbuild.core.digests import FileStamp, file_stamp, first_mismatch
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import parse_json, read_json, require_utf8, users_files_under
from corpusbuild.core.options import DEFAULT_WORKDIR
from corpusbuild.workspace.graph import MONOLINGUAL_STAGE, STAGE_KINDS, command_line, scope_of
from corpusbuild.workspace.manifest import Manifest

# In a stage's staging folder, once its result is ready to be published.
STAGED_MANIFEST = "manifest.json"


class ManifestHeader(BaseModel):
    format_version: int
    stage: str = ""


class Workdir:
    """Stages are named `kind/scope`: `extract/fr`, `parallel/fr-en`, `models/baseline`."""

    def __init__(self, root: str | Path) -> None:
        self.root = Path(root).expanduser()
        require_utf8(self.root.resolve())
        if self.root.exists() and not self.root.is_dir():
            raise CorpusbuildError(f"{self.root} is a file. --workdir takes a folder.")

    def __truediv__(self, relative: str) -> Path:
        return self.root / relative

    def stored_path(self, path: Path) -> str:
        """Return a path as it is stored: relative if it lies inside, so that a copy is independent, else absolute."""
        # A link keeps its own name, whose ending may tell the format.
        whole = path.parent.resolve() / path.name if path.is_file() else path.resolve()
        root = self.root.resolve()
        for candidate in (Path(os.path.normpath(path.absolute())), whole):
            if candidate.is_relative_to(root):
                return candidate.relative_to(root).as_posix()
        return str(whole)

    def manifest_path(self, stage: str) -> Path:
        return self.root / "manifests" / f"{stage}.json"

    def staging_path(self, stage: str) -> Path:
        return self.root / ".staging" / stage

    def lock_path(self, name: str) -> Path:
        path = self.root / ".locks" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def gate(self, stage: str) -> FileLock:
        """Return the lock that is held for the moment in which a stage is swapped, or gains a reader."""
        return FileLock(self.lock_path(f"{stage}.gate"))

    @property
    def is_writable(self) -> bool:
        return os.access(self.root, os.W_OK)

    def stages(self, kind: str = "") -> list[str]:
        """Return the finished stages of one kind, or of all."""
        for stage in self.half_published_stages(kind):
            self._wait_for_swap(stage)
        return sorted(
            stage for stage, header in self.headers(kind).items() if not header or header.stage in ("", stage)
        )

    def half_published_stages(self, kind: str = "") -> list[str]:
        """Return the stages whose old manifest is gone, and whose new one is not yet in place."""
        return [stage for stage in self.staged_stages(kind) if not self.manifest_path(stage).exists()]

    def staged_stages(self, kind: str = "") -> list[str]:
        """Return the stages that have a finished result waiting to be published."""
        staging = self.staging_path("")
        staged = (path for scope in ("*", "*/*") for path in staging.glob(f"{kind or '*'}/{scope}/{STAGED_MANIFEST}"))
        return [path.parent.relative_to(staging).as_posix() for path in staged]

    def scopes(self, kind: str) -> list[str]:
        return list(map(scope_of, self.stages(kind)))

    def model_folder(self, model: str | Path) -> Path | None:
        """Find a model of this work directory by its name, or a folder, which may be relative to the work directory.

        Return None for a hub name.
        """
        if model in self.scopes("models"):
            return self / f"models/{model}"
        folder = Path(model).expanduser()
        if folder.is_dir():
            return folder
        return self.root / folder if any((self.root / folder).glob("*config.json")) else None

    def model_option(self, model: str | Path | None) -> str | Path | None:
        """Return a model as settings hold it: a folder is a `Path`, even if it is gone, and a hub name is a string."""
        return model and (self.model_folder(model) or model)

    def manifest(self, stage: str) -> Manifest | None:
        for _ in range(2):
            with suppress(FileNotFoundError):
                return read_json(self.manifest_path(stage), Manifest, "Delete it and run its command again.")
            self._wait_for_swap(stage)
        return None

    def manifests(self, kind: str = "") -> list[Manifest]:
        return list(filter(None, map(self.manifest, self.stages(kind))))

    def headers(self, kind: str = "") -> dict[str, ManifestHeader | None]:
        """Return the header of every file among the manifests, or None for a file that is damaged."""
        folder = self.root / "manifests"
        headers = {}
        for path in (folder / kind).rglob("[!.]*.json"):
            headers[path.relative_to(folder).as_posix().removesuffix(".json")] = read_header(path)
        return headers

    def shards(self, folder: str) -> list[Path]:
        """Return the files of a table such as `parallel/fr-en/train`, as its stage's manifest lists them."""
        manifests = (
            self.manifest(stage)
            for stage in self.stages()
            if f"{scope_of(folder)}/".startswith(f"{scope_of(stage)}/") or stage == MONOLINGUAL_STAGE
        )
        return [self / name for manifest in manifests if manifest for name in manifest.shards_in(folder)]

    def strays(self, manifest: Manifest) -> list[str]:
        """Return the files among a stage's that it did not write, and the copies of its manifest."""
        paths = [path for folder in manifest.folders for path in users_files_under(self / folder)]
        for stage, header in self.headers(manifest.kind).items():
            if header and header.stage == manifest.stage != stage:
                paths.append(self.manifest_path(stage))
        return [name for path in paths if (name := path.relative_to(self.root).as_posix()) not in manifest.files]

    def require(self, stage: str, what: str, command: str) -> Manifest:
        """Return the manifest of a stage whose output is about to be read. `command` is the one that builds it."""
        manifest = self.manifest(stage)
        if manifest is None:
            raise CorpusbuildError(f"{self.root} has no {what}. Run {self.command(command)} first.")
        if damaged := self.damaged_file(manifest):
            command = self.command(self.rebuilding_command(manifest))
            raise CorpusbuildError(f"{self / damaged} is missing or damaged. Run {command} to rebuild it.")
        return manifest

    def damaged_file(self, manifest: Manifest) -> str | None:
        return first_mismatch(self.root, manifest.files)

    def changed_input(self, manifest: Manifest) -> str | None:
        """Return a stage that this one read itself, and that has changed since."""
        inputs = {stage: self.manifest(stage) for stage in manifest.input_stages}
        return next((stage for stage, now in inputs.items() if not now or not manifest.was_built_from(now)), None)

    def outdated_input(self, manifest: Manifest) -> str | None:
        """Return an earlier stage that has changed since this one read it, directly or through others."""
        return next(filter(None, map(self.changed_input, [manifest, *self.lineage(manifest.input_stages)])), None)

    def lineage(self, stages: Iterable[str]) -> list[Manifest]:
        """Return those stages, each after all that it was made from."""
        found: dict[str, Manifest] = {}

        def visit(stage: str) -> None:
            if stage not in found and (manifest := self.manifest(stage)):
                for earlier in manifest.input_stages:
                    visit(earlier)
                found[stage] = manifest

        for stage in stages:
            visit(stage)
        return list(found.values())

    def command(self, arguments: str) -> str:
        """Return a whole command for a message, in backticks."""
        return f"`corpusbuild {arguments}{self.workdir_option}`"

    @property
    def workdir_option(self) -> str:
        return "" if self.root == Path(DEFAULT_WORKDIR) else f" --workdir {shlex.quote(str(self.root))}"

    def rebuilding_command(self, manifest: Manifest) -> str:
        """Return the narrowest command that brings a stage up to date, with whatever it needs before it."""
        earlier = self.lineage(manifest.input_stages)
        behind = [stage for stage in earlier if self.changed_input(stage) or self.damaged_file(stage)]
        sections = {STAGE_KINDS[stage.kind].section for stage in [*behind, manifest]}
        is_uncleaned_import = manifest.kind == "parallel" and not manifest.settings
        # A bare `evaluate` would go back to the model's own output.
        is_redone = any(stage.settings.get("keep_dropped") is False for stage in [*earlier, manifest])
        if is_uncleaned_import or is_redone or manifest.kind == "scores":
            return "run"
        if len(sections) == 1:
            return command_line(sections.pop(), manifest.scope)
        return command_line("align", manifest.scope) if sections <= {"pair", "align", "clean"} else "run"

    def _wait_for_swap(self, stage: str) -> None:
        """A stage that another command is swapping in must not pass for one that was never run."""
        if (self.staging_path(stage) / STAGED_MANIFEST).exists() and self.is_writable:
            with self.gate(stage):
                pass


def read_header(path: Path) -> ManifestHeader | None:
    """Return None for a manifest that is damaged, or has just been removed."""
    with suppress(FileNotFoundError):
        return _header(path.absolute(), file_stamp(path))
    return None


@lru_cache(maxsize=4096)
def _header(path: Path, _: FileStamp) -> ManifestHeader | None:
    try:
        return ManifestHeader.model_validate(parse_json(path.read_text("utf-8-sig")))
    except ValueError:
        return None
