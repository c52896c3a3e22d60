"""Says in words how a stage that was built differs from what its entry asks for."""

import json
from pathlib import Path

from corpusbuild.core.digests import file_digest, first_mismatch, shortened
from corpusbuild.core.settings import Settings
from corpusbuild.exchange.imported_files import sources_of
from corpusbuild.exchange.settings import ImportSettings
from corpusbuild.workspace.config import paths_in
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.specification import input_paths, specification
from corpusbuild.workspace.workdir import Workdir

# The work directory keeps a copy of what these options name.
_COPIED_OPTIONS = ("corrections", "splits", "lexicon")


def difference(workdir: Workdir, settings: Settings | None, built: Manifest) -> str | None:
    if isinstance(settings, ImportSettings):
        return _import_difference(workdir, settings, built)
    wanted = specification(workdir, built.stage, settings, built)
    for option in input_paths(built.stage, settings):
        if wanted.input_checksums(option) != built.input_checksums(option):
            is_same_place = wanted.input_files[option].keys() == built.input_files.get(option, {}).keys()
            names = ", ".join(wanted.input_names(option)[:3])
            return f"{names} has changed" if is_same_place else f"config.yaml has other {option}: {names}"
    for option in built.input_files.keys() & (settings.options() if settings else ()) - wanted.input_files.keys():
        return f"config.yaml no longer has {', '.join(built.input_names(option)[:3])} as {option}"
    for option in {**wanted.settings, **built.settings}:
        now, then = (json.dumps(stage.settings.get(option), ensure_ascii=False) for stage in (wanted, built))
        if now != then:
            return f"{option} is {now} in config.yaml, and was {then}"
    if wanted.version != built.version:
        return f"its method has changed since corpusbuild {built.written_by} built it"
    for name in {**wanted.resources, **built.resources}:
        if wanted.resources.get(name) != built.resources.get(name):
            return f"there is a change in {name if '/' in name else 'its ' + name.replace('_', ' ')}"
    return None


def missing_file(settings: Settings) -> Path | None:
    """Return a file without which the entry's stages cannot be built again."""
    options = (name for name in settings.options() if name not in _COPIED_OPTIONS)
    return next((path for name in options for path in paths_in(settings, name) if not path.exists()), None)


def _import_difference(workdir: Workdir, settings: ImportSettings, built: Manifest) -> str | None:
    sources = sources_of(workdir, settings, built)
    # A later import may have taken some of the entry's files over, with other options.
    if not any(built.derived[name] == settings.reading_options for name in sources):
        return f"{paths_in(settings, 'files')[0].name} has not been imported as config.yaml asks"
    for name in sources:
        if damaged := first_mismatch(workdir.root, built.shards[name].files):
            return f"{damaged} is missing or changed"
        for path, recorded in built.input_files[name].items():
            if (workdir / path).is_file() and file_digest(workdir / path) != shortened(recorded):
                return f"{Path(path).name} has changed"
    return None
