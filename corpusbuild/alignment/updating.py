"""What a new alignment takes over from the one before: the lexicon, and the passages of unchanged article pairs."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from corpusbuild.alignment.settings import ArticleAlignerSettings
from corpusbuild.core.files import file_digest, require_file
from corpusbuild.runtime.runner import Stage
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import LEXICON_ORIGIN, Manifest, lexicon_file
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir, first_mismatch

log = logging.getLogger(__name__)

# In the stage's settings, when the lexicon does not follow from its inputs: the file's digest.
_LEXICON = "lexicon"
# In its details.
ALIGNER = "aligner"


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

    def stage(self, fresh: Stage) -> Stage:
        return replace(fresh, settings=fresh.settings | {_LEXICON: file_digest(self.lexicon)})

    def shards_by_document(self, workdir: Workdir, direction: Direction) -> dict[str, EarlierShard]:
        """Where each earlier pair lies. Those of a damaged shard are aligned again."""
        found: dict[str, EarlierShard] = {}
        for shares in self.earlier.shards_in(f"shares/{direction}") if self.earlier else ():
            passages = f"alignments/{direction}/{Path(shares).name}"
            if self.earlier and _are_whole(workdir, self.earlier, [passages, shares]):
                shard = EarlierShard(workdir / passages, workdir / shares)
                found |= {document: shard for (document,) in read_columns(shard.shares, "document_id")}
        return found


def aligner_identity(fresh: Stage) -> list[str]:
    """Digests of all that decides a pair's beads, besides the pair and the lexicon."""
    return [fresh.settings_key, *fresh.input_files.values()]


def plan_update(
    workdir: Workdir, direction: Direction, settings: ArticleAlignerSettings, fresh: Stage
) -> Update | None:
    """`fresh` is the stage that learns and aligns everything. None if that is what is to run."""
    before, name = workdir.manifest(fresh.name), lexicon_file(direction)
    alike = before if before and before.details.get(ALIGNER) == aligner_identity(fresh) else None
    if settings.lexicon:
        given = require_file(Path(settings.lexicon).expanduser())
        if alike and alike.files[name] == file_digest(given):
            return Update(given, alike.details[LEXICON_ORIGIN], alike)
        return Update(given, [], None)
    if settings.relearn or not alike or alike.key == fresh.key:
        return None
    if not _are_whole(workdir, alike, [name]):
        log.warning(f"{workdir / name} is missing or damaged, so the lexicon is learned again.")
        return None
    return Update(workdir / name, alike.details[LEXICON_ORIGIN], alike)


def _are_whole(workdir: Workdir, manifest: Manifest, names: Iterable[str]) -> bool:
    return not first_mismatch(workdir.root, {name: manifest.files[name] for name in names})
