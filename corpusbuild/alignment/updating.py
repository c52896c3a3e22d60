"""What a new alignment takes over from the one before: the lexicon, and the passages of unchanged article pairs."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.alignment.settings import ArticleAlignerSettings
from corpusbuild.core.digests import first_mismatch
from corpusbuild.core.files import require_file
from corpusbuild.runtime.runner import Stage
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import LEXICON_ORIGIN, Manifest, Specification, lexicon_file
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class EarlierShard:
    passages: Path
    shares: Path


@dataclass(frozen=True)
class Update:
    """A run with a lexicon that it does not learn itself."""

    lexicon: Path
    # The names of the dumps that taught it. Empty where they are not known.
    origin: list[str]
    # The earlier result, if this lexicon and these settings made it.
    earlier: Manifest | None

    def shards_by_document(self, workdir: Workdir, direction: Direction) -> dict[str, EarlierShard]:
        """Return the shard of each earlier pair. The pairs of a damaged shard are aligned again."""
        found: dict[str, EarlierShard] = {}
        for shares in self.earlier.shards_in(f"shares/{direction}") if self.earlier else ():
            passages = f"alignments/{direction}/{Path(shares).name}"
            if self.earlier and _are_whole(workdir, self.earlier, [passages, shares]):
                shard = EarlierShard(workdir / passages, workdir / shares)
                found |= {document: shard for (document,) in read_columns(shard.shares, "document_id")}
        return found


def plan_update(workdir: Workdir, settings: ArticleAlignerSettings, stage: Stage) -> Update | None:
    """Return None if the lexicon is to be learned from the present articles."""
    before = workdir.manifest(stage.name)
    wanted = stage.specification(workdir, before)
    alike = before if before and _aligner_key(before) == _aligner_key(wanted) else None
    name = lexicon_file(settings.langs)
    if settings.lexicon:
        given = Path(settings.lexicon).expanduser()
        if before and wanted.input_checksums("lexicon") == [before.files.get(name)]:
            return Update(
                given if given.exists() else require_file(workdir / name), before.details[LEXICON_ORIGIN], alike
            )
        return Update(require_file(given), [], None)
    if settings.relearn or not alike or alike.key == wanted.key:
        return None
    if not _are_whole(workdir, alike, [name]):
        log.warning(f"{workdir / name} is missing or damaged, so the lexicon is learned again.")
        return None
    return Update(workdir / name, alike.details[LEXICON_ORIGIN], alike)


def _aligner_key(stage: Specification) -> list[object]:
    """Return all that decides a pair's beads, besides the pair and the lexicon."""
    return [stage.settings_key, stage.input_checksums("dictionary"), stage.input_checksums("translation")]


def _are_whole(workdir: Workdir, manifest: Manifest, names: Iterable[str]) -> bool:
    return not first_mismatch(workdir.root, {name: manifest.files[name] for name in names})
