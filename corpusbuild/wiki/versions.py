"""Which of a page's records counts, in dumps that may have several: that of the highest revision."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.wiki.dump import CutShortError, RawPage
from corpusbuild.wiki.sources import Part
from corpusbuild.workspace.database import open_database
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import schema_of
from corpusbuild.workspace.tables import read_columns, shards_in, write_rows

SUPERSEDED = "earlier record of a page"

_VERSIONS = "versions"
# A deletion has the revision that it deletes, or none. A record with neither text nor a deletion is only a notice.
_SUPERSEDED_RECORDS = """
    SELECT part, position FROM versions
    QUALIFY row_number() OVER (
        PARTITION BY page_id
        ORDER BY is_withdrawn OR has_text DESC, is_withdrawn AND revision_id IS NULL DESC,
            revision_id DESC NULLS LAST, is_withdrawn DESC, part, position
    ) > 1
    ORDER BY part, position
"""


@dataclass(frozen=True, slots=True)
class _Version:
    part: str
    position: int
    page_id: int
    revision_id: int | None
    is_withdrawn: bool
    has_text: bool


def list_versions(part: Part, name: str, folder: Path) -> Tally:
    rows = []
    with suppress(CutShortError):
        for position, page in enumerate(part.pages()):
            if isinstance(page, RawPage) and page.page_id is not None:
                has_text = bool(page.text or page.html)
                rows.append(_Version(name, position, page.page_id, page.revision_id, bool(page.withdrawn), has_text))
    write_rows(folder / _VERSIONS / f"{name}.parquet", _Version, rows)
    return Tally()


def superseded_records(folder: Path) -> dict[str, list[int]]:
    """Return for each part that `list_versions` has read the positions of the records that another one overrules."""
    positions = defaultdict(list)
    with open_database(folder) as database:
        database.add_shards("versions", _Version, shards_in(folder / _VERSIONS), *schema_of(_Version).names)
        for name, position in database.rows(_SUPERSEDED_RECORDS):
            positions[name].append(position)
    return dict(positions)


def repeated_pages(batches: Sequence[Path]) -> dict[Path, list[int]]:
    """Where XML dumps overlap, return for each batch of selected pages the positions of those that a copy overrules."""

    def pages() -> Iterator[tuple[Path, int, int, int]]:
        for batch in batches:
            for position, (page_id, revision_id) in enumerate(read_columns(batch, "page_id", "revision_id")):
                yield batch, position, page_id, revision_id or 0

    # Bit sets of 256 ids each: thirty megabytes for the largest wiki.
    seen: defaultdict[int, int] = defaultdict(int)
    copies: dict[int, list[tuple[int, Path, int]]] = {}
    for _, _, page_id, _ in pages():
        block, bit = divmod(page_id, 256)
        if seen[block] >> bit & 1:
            copies[page_id] = []
        seen[block] |= 1 << bit
    for batch, position, page_id, revision_id in pages() if copies else ():
        if page_id in copies:
            copies[page_id].append((-revision_id, batch, position))
    positions = defaultdict(list)
    for found in copies.values():
        for _, batch, position in sorted(found)[1:]:
            positions[batch].append(position)
    return dict(positions)
