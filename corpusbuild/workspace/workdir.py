"""A work directory, seen through its manifests."""

import os
import re
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import file_digest, read_json, require_known_format, require_utf8, users_files_under
from corpusbuild.workspace.manifest import MONOLINGUAL_STAGE, Manifest
from corpusbuild.workspace.publishing import STAGED_MANIFEST, publish

# Manifests can be large, and ours open with these.
_OPENING = re.compile(r'\s*\{\s*"format_version":\s*(\d+)(?:,\s*"written_by":\s*"[^"]*",\s*"stage":\s*"([^"]*)")?')
_OPENING_CHARACTERS = 500


class Workdir:
    """Stages are named `kind/scope`: `extract/fr`, `parallel/fr-en`, `models/baseline`."""

    def __init__(self, root: str | Path) -> None:
        self.root = Path(root).expanduser()
        require_utf8(self.root.resolve())
        if self.root.exists() and not self.root.is_dir():
            raise CorpusbuildError(f"{self.root} is a file. --workdir takes a folder.")
        for stage, opening in self._openings("").items():
            if opening:
                require_known_format(self.manifest_path(stage), int(opening[1]))

    def __truediv__(self, relative: str) -> Path:
        return self.root / relative

    def manifest_path(self, stage: str) -> Path:
        return self.root / "manifests" / f"{stage}.json"

    def staging_path(self, stage: str) -> Path:
        return self.root / ".staging" / stage

    def lock_path(self, name: str) -> Path:
        path = self.root / ".locks" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def gate(self, stage: str) -> FileLock:
        """Held for the moment in which a stage is swapped, or gains a reader."""
        return FileLock(self.lock_path(f"{stage}.gate"))

    def stages(self, kind: str = "") -> list[str]:
        """The finished stages of one kind, or of all."""
        staging = self.staging_path("")
        for scope in ("*", "*/*"):
            for path in list(staging.glob(f"{kind or '*'}/{scope}/{STAGED_MANIFEST}")):
                self._finish_publishing(path.parent.relative_to(staging).as_posix())
        return sorted(stage for stage, opening in self._openings(kind).items() if not _is_copy(stage, opening))

    def scopes(self, kind: str) -> list[str]:
        return [stage.removeprefix(f"{kind}/") for stage in self.stages(kind)]

    def model_folder(self, model: str | Path) -> Path | None:
        """A model of this work directory by its name, or a folder, which may be relative to the work directory.

        None leaves a hub name."""
        if model in self.scopes("models"):
            return self / f"models/{model}"
        folder = Path(model).expanduser()
        if folder.is_dir():
            return folder
        return self.root / folder if any((self.root / folder).glob("*config.json")) else None

    def manifest(self, stage: str) -> Manifest | None:
        for _ in range(2):
            with suppress(FileNotFoundError):
                return read_json(self.manifest_path(stage), Manifest, "Delete it and run its command again.")
            self._finish_publishing(stage)
        return None

    def shards(self, folder: str) -> list[Path]:
        """The files of a table such as `parallel/fr-en/train`, as its stage's manifest lists them."""
        scope = f"{folder.partition('/')[2]}/"
        manifests = (
            self.manifest(stage)
            for stage in self.stages()
            if scope.startswith(f"{stage.partition('/')[2]}/") or stage == MONOLINGUAL_STAGE
        )
        return [self / name for manifest in manifests if manifest for name in manifest.shards_in(folder)]

    def strays(self, manifest: Manifest) -> list[str]:
        """Files among a stage's that it did not write, and copies of its manifest."""
        paths = [path for folder in manifest.folders for path in users_files_under(self / folder)]
        for stage, opening in self._openings(manifest.stage.partition("/")[0]).items():
            if opening and opening[2] == manifest.stage != stage:
                paths.append(self.manifest_path(stage))
        return [name for path in paths if (name := path.relative_to(self.root).as_posix()) not in manifest.files]

    def require(self, stage: str, what: str, command: str) -> Manifest:
        """The manifest of a stage whose output is about to be read."""
        manifest = self.manifest(stage)
        if manifest is None:
            raise CorpusbuildError(f"{self.root} has no {what}. Run `corpusbuild {command}` first.")
        if damaged := self.damaged_file(manifest):
            raise CorpusbuildError(
                f"{self / damaged} is missing or damaged. Run `corpusbuild {manifest.command}` again to rebuild it."
            )
        return manifest

    def damaged_file(self, manifest: Manifest) -> str | None:
        return first_mismatch(self.root, manifest.files)

    def changed_input(self, manifest: Manifest) -> str | None:
        """A stage that this one read itself, and that has changed since."""
        inputs = {stage: self.manifest(stage) for stage in manifest.input_stages}
        return next((stage for stage, now in inputs.items() if not now or not manifest.was_built_from(now)), None)

    def outdated_input(self, manifest: Manifest) -> str | None:
        """The earlier stage that has changed since this one read it, directly or through others."""
        for stage in manifest.input_stages:
            current = self.manifest(stage)
            if current is None or not manifest.was_built_from(current):
                return stage
            if earlier := self.outdated_input(current):
                return earlier
        return None

    def _openings(self, kind: str) -> dict[str, re.Match[str] | None]:
        manifests, openings = self.root / "manifests", {}
        for path in (manifests / kind).rglob("[!.]*.json"):
            with suppress(FileNotFoundError), path.open(encoding="utf-8-sig", errors="replace") as file:
                stage = path.relative_to(manifests).as_posix().removesuffix(".json")
                openings[stage] = _OPENING.match(file.read(_OPENING_CHARACTERS))
        return openings

    def _finish_publishing(self, stage: str) -> None:
        """A stage in mid-swap must not pass for one that was never run: wait for its command, or stand in for it."""

        def is_in_mid_swap() -> bool:
            return (self.staging_path(stage) / STAGED_MANIFEST).exists() and not self.manifest_path(stage).exists()

        if is_in_mid_swap() and os.access(self.root, os.W_OK):
            with self.gate(stage):
                if is_in_mid_swap():
                    publish(self, stage)


def _is_copy(stage: str, opening: re.Match[str] | None) -> bool:
    return opening is not None and opening[2] not in (None, stage)


def first_mismatch(folder: Path, digests: dict[str, str]) -> str | None:
    for name, expected in digests.items():
        if not (folder / name).is_file() or file_digest(folder / name) != expected:
            return name
    return None
