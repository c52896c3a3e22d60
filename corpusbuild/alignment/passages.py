"""Writes one shard of the alignments. A pair that has not changed keeps its passages."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from corpusbuild.alignment.articles import OF_THE_PAIR, ArticleShard, document_id_of
from corpusbuild.alignment.beads import Aligner
from corpusbuild.alignment.updating import EarlierShard
from corpusbuild.runtime.loaded import Shared
from corpusbuild.workspace.direction import SIDES
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import AlignedPair, Passage
from corpusbuild.workspace.tables import read_columns, read_table, table_of, write_table

# From this aligned share on, an unmarked pair is counted as a translation.
TRANSLATED_SHARE = 0.5


def write_passages(
    shard: ArticleShard, aligner: Shared[Aligner], earlier: Sequence[EarlierShard], folder: Path
) -> Tally:
    """`earlier` are the shards that held these pairs before."""
    tally = Tally()
    fingerprints = shard.fingerprints()
    known = dict(read_columns([old.shares for old in earlier], "document_id", "fingerprint"))
    unchanged = {document for document, fingerprint in fingerprints.items() if known.get(document) == fingerprint}
    changed = [pair for pair in shard.pairs if document_id_of(shard.direction, pair) not in unchanged]
    new_passages, new_shares = _aligned(replace(shard, pairs=changed), aligner, fingerprints, tally)
    passages = _merged(shard, new_passages, [old.passages for old in earlier], unchanged)
    shares = _merged(shard, new_shares, [old.shares for old in earlier], unchanged)
    write_table(folder / f"alignments/{shard.direction}/{shard.number:05d}.parquet", passages)
    write_table(folder / f"shares/{shard.direction}/{shard.number:05d}.parquet", shares)
    tally.kept.update({"article pairs": len(shares), "passages": len(passages)})
    for side, language in zip(SIDES, shard.direction, strict=True):
        aligned = len(pc.list_flatten(passages[f"{side}_sentence_indices"]))
        tally.dropped[f"unaligned {language} sentence"] += shard.sentence_counts[language] - aligned
    translated = shares.filter(~pc.field("is_marked") & (pc.field("aligned_share") >= TRANSLATED_SHARE))
    tally.noted["unmarked pairs that read as translations"] += len(translated)
    tally.noted["unchanged pairs, not aligned again"] += len(unchanged)
    return tally


def _aligned(
    shard: ArticleShard, aligner: Shared[Aligner], fingerprints: dict[str, str], tally: Tally
) -> tuple[pa.Table, pa.Table]:
    """Return the pairs' passages and shares."""
    passages = []
    shares = []
    paired = shard.articles()
    aligned = aligner.value([articles.documents() for articles in paired], tally) if paired else []
    for articles, beads in zip(paired, aligned, strict=True):
        passages += (found := [articles.passage(index, bead) for index, bead in enumerate(beads)])
        shares.append(replace(articles.shares(found), fingerprint=fingerprints[articles.document_id]))
    return table_of(Passage, passages), table_of(AlignedPair, shares)


def _merged(shard: ArticleShard, new: pa.Table, earlier: Sequence[Path], unchanged: set[str]) -> pa.Table:
    """Return the new rows, and the earlier ones of the unchanged pairs, as if all had been aligned now."""
    if not unchanged:
        return new
    is_unchanged = pc.field("document_id").isin(list(unchanged))
    rows = pa.concat_tables([new, *(read_table(path).cast(new.schema).filter(is_unchanged) for path in earlier)])
    documents = pa.array([document_id_of(shard.direction, pair) for pair in shard.pairs])
    places = pc.index_in(rows["document_id"], documents)
    for name in {*OF_THE_PAIR, "is_marked"}.intersection(rows.column_names):
        values = pa.array([getattr(pair, name) for pair in shard.pairs], rows.field(name).type)
        rows = rows.set_column(rows.column_names.index(name), name, values.take(places))
    return rows.take(pc.sort_indices(places))
