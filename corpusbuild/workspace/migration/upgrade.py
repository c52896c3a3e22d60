"""Upgrades a work directory when a command opens it. A kill at any point loses nothing, and the next command goes on.

All new files are first worked out from the old manifests, and saved as one plan. Carrying out the plan only adds
files and replaces manifests, so it can be repeated. The old manifests are kept in replaced/.
"""

import logging
import shutil

from filelock import FileLock

from corpusbuild.core.errors import CorpusbuildError, reporting_full_disk
from corpusbuild.core.files import link_or_copy, read_json, replacing, require_known_format, write_json
from corpusbuild.core.version import FORMAT_VERSION
from corpusbuild.workspace.config import Change, Config
from corpusbuild.workspace.graph import entry_scope
from corpusbuild.workspace.locks import finish_interrupted_swaps, publish_staged
from corpusbuild.workspace.migration.format_1 import Upgrade, keep_training_texts, plan_upgrade
from corpusbuild.workspace.workdir import STAGED_MANIFEST, Workdir, read_header

log = logging.getLogger(__name__)

_PLAN = ".upgrade.json"
_OLD_MANIFESTS = "replaced/manifests-format-1"


def upgrade_workdir(workdir: Workdir) -> None:
    if not _is_due(workdir):
        return
    if not workdir.is_writable:
        raise CorpusbuildError(
            f"{workdir.root} must be upgraded to format {FORMAT_VERSION}, and you cannot write in it. Use a copy."
        )
    with reporting_full_disk(workdir.root), FileLock(workdir.lock_path("upgrade")):
        if not _is_due(workdir):
            return
        if not (workdir / _PLAN).exists():
            _publish_finished_results(workdir)
            keep_training_texts(workdir)
            write_json(workdir / _PLAN, plan_upgrade(workdir).model_dump())
        _carry_out(workdir, read_json(workdir / _PLAN, Upgrade))
        (workdir / _PLAN).unlink()
    log.info(f"{workdir.root} is upgraded to format {FORMAT_VERSION}. Its settings are now in config.yaml.")


def _is_due(workdir: Workdir) -> bool:
    versions = {stage: header.format_version for stage, header in workdir.headers().items() if header}
    for stage, version in versions.items():
        require_known_format(workdir.manifest_path(stage), version)
    stages = workdir.stages()
    is_old = any(version < FORMAT_VERSION for stage, version in versions.items() if stage in stages)
    return is_old or (workdir / _PLAN).exists() or bool(_old_staged_results(workdir))


def _old_staged_results(workdir: Workdir) -> list[str]:
    headers = {stage: read_header(workdir.staging_path(stage) / STAGED_MANIFEST) for stage in workdir.staged_stages()}
    return [stage for stage, header in headers.items() if header and header.format_version < FORMAT_VERSION]


def _publish_finished_results(workdir: Workdir) -> None:
    """A command of the earlier release may have been killed just as it ended."""
    finish_interrupted_swaps(workdir)
    for stage in _old_staged_results(workdir):
        publish_staged(workdir, stage)


def _carry_out(workdir: Workdir, upgrade: Upgrade) -> None:
    for stage in upgrade.old_stages:
        if not (kept := workdir / f"{_OLD_MANIFESTS}/{stage}.json").exists():
            with replacing(kept) as temporary:
                shutil.copyfile(workdir.manifest_path(stage), temporary)
    for name, source in upgrade.links.items():
        if (workdir / source).is_file():
            with replacing(workdir / name) as temporary:
                link_or_copy(workdir / source, temporary)
    changes = [Change(section, entry_scope(section, entry), entry) for section, entry in upgrade.entries]
    Config(workdir).write(changes)
    for manifest in upgrade.manifests:
        write_json(workdir.manifest_path(manifest.stage), manifest.model_dump())
