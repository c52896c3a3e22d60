"""The paragraphs stage: the source's paragraphs that hold a translation, each with all its text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from pathlib import Path

from corpusbuild.core.files import tidied
from corpusbuild.core.options import SPLITS, Cuts, Split
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.settings import PARAGRAPH_TOKENS, DiscourseSettings
from corpusbuild.discourse.texttiling import fixed_lengths, ranges, tiles
from corpusbuild.languages.words import token_count
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Manifest, Tally
from corpusbuild.workspace.schemas import Paragraph
from corpusbuild.workspace.tables import read_columns, write_rows
from corpusbuild.workspace.whole_documents import DocumentRow, article_stages, whole_documents

_SHARD_PASSAGES = 5000
_CONTEXT = "passages and sentences that are only context"

Stretches = list[list[DocumentRow]]


def cut_paragraphs(corpus: Corpus, settings: DiscourseSettings) -> StageResult:
    """Each direction has its own paragraphs, since the cuts go by the source."""
    name = f"paragraphs/{corpus.direction}"

    def tasks() -> Iterator[Task]:
        for split in SPLITS:
            documents = whole_documents(corpus, split, corpus.documents(split))
            for number, passages in enumerate(corpus.shards(split, _SHARD_PASSAGES)):
                count = len({passage.document_id for passage in passages})
                shard = [document.stretches() for document in islice(documents, count)]
                file = f"{name}/{split}/{number:05d}.parquet"
                yield Task(
                    file,
                    partial(_write_shard, shard, corpus.direction, settings.cuts, settings.max_tokens, split, file),
                )

    def build(job: Job) -> None:
        job.run("Cutting paragraphs", tasks())
        paragraphs = sum(job.tally.kept[f"{split} paragraphs"] for split in SPLITS)
        passages = sum(corpus.size(split) for split in SPLITS)
        job.details["passages_per_paragraph"] = round(passages / max(paragraphs, 1), 2)
        if paragraphs == passages and not job.tally.noted[_CONTEXT]:
            job.warn("Every paragraph is one passage. For more, import lines with <d> marks or with --document-ids.")

    stage = Stage(name, settings, [corpus.manifest, *article_stages(corpus)])
    return run_stage(corpus.workdir, stage, build, settings.workers)


def current_paragraphs(corpus: Corpus) -> Manifest | None:
    manifest = corpus.workdir.manifest(f"paragraphs/{corpus.direction}")
    is_current = manifest and manifest.was_built_from(corpus.manifest) and not corpus.workdir.damaged_file(manifest)
    return manifest if is_current else None


def paragraph_starts(corpus: Corpus, split: Split) -> set[tuple[str, int]]:
    """Return each paragraph's document and first passage: as the stage has cut them, or else as it would by default."""
    if stored := current_paragraphs(corpus):
        rows = read_columns(corpus.workdir.shards(f"{stored.stage}/{split}"), "document_id", "passage_indices")
        return {(document_id, indices[0]) for document_id, indices in rows}
    documents = whole_documents(corpus, split, corpus.documents(split))
    cut = (_paragraphs(document.stretches(), corpus.direction, "auto", PARAGRAPH_TOKENS) for document in documents)
    return {(row.document_id, row.passage_indices[0]) for rows in cut for row in rows}


def _write_shard(
    documents: list[Stretches], direction: Direction, cuts: Cuts, budget: int, split: str, file: str, folder: Path
) -> Tally:
    rows = [row for stretches in documents for row in _paragraphs(stretches, direction, cuts, budget)]
    write_rows(folder / file, Paragraph, rows)
    tally = Tally()
    tally.kept[f"{split} paragraphs"] = len(rows)
    tally.noted.update(f"paragraphs by {row.origin}" for row in rows)
    tally.noted[_CONTEXT] = sum(len(row.context_starts or ()) for row in rows)
    tally.noted["single passages over the budget"] = sum(token_count(row.source_text) > budget for row in rows)
    return tally


def _paragraphs(stretches: Stretches, direction: Direction, cuts: Cuts, budget: int) -> list[Paragraph]:
    """Return a document's paragraphs in the corpus's order. Where a section has moved, that is not the source's."""
    placed = []
    for number, stretch in enumerate(stretches):
        for place, (rows, origin) in enumerate(_runs(stretch, direction.source, cuts, budget)):
            if any(row.translation for row in rows):
                placed.append((_paragraph(rows, origin, direction), (number, place)))
    placed.sort(key=lambda entry: entry[0].passage_indices)
    return [
        replace(paragraph, paragraph_index=index, follows=index > 0 and placed[index - 1][1] == (number, place - 1))
        for index, (paragraph, (number, place)) in enumerate(placed)
    ]


def _runs(
    stretch: list[DocumentRow], language: str, cuts: Cuts, budget: int
) -> Iterator[tuple[list[DocumentRow], str]]:
    def place(row: DocumentRow) -> tuple[int, int | None]:
        return row.section_index, row.paragraph_index if cuts == "auto" else None

    for (_, paragraph), group in groupby(stretch, key=place):
        for rows in _in_corpus_order(group):
            texts = [row.source_text for row in rows]
            if paragraph is not None and (len(texts) == 1 or sum(map(token_count, texts)) <= budget):
                yield rows, "wikipedia"
                continue
            cutter, origin = (fixed_lengths, "fixed") if cuts == "fixed" else (tiles, "texttiling")
            yield from ((rows[tile], origin) for tile in ranges(cutter(texts, language, budget), len(texts)))


def _in_corpus_order(rows: Iterable[DocumentRow]) -> Iterator[list[DocumentRow]]:
    """Cut where the other side has moved a passage, since a paragraph is scored as a run of the corpus."""
    run: list[DocumentRow] = []
    expected = None
    for row in rows:
        if row.translation:
            if expected not in (None, row.translation.passage_index):
                yield run
                run = []
            expected = row.translation.passage_index + 1
        run.append(row)
    yield run


def _paragraph(rows: list[DocumentRow], origin: str, direction: Direction) -> Paragraph:
    passages = [row.translation for row in rows if row.translation]
    source = Prose.of([tidied(row.source_text) for row in rows], direction.source)
    target = Prose.of([passage.target_text.strip() for passage in passages], direction.target)
    starts = list(zip(source.starts, rows, strict=True))
    return Paragraph(
        document_id=passages[0].document_id,
        paragraph_index=0,
        source_section_index=passages[0].source_section_index,
        passage_indices=[passage.passage_index for passage in passages],
        source_text=source.text,
        target_text=target.text,
        source_starts=[start for start, row in starts if row.translation],
        target_starts=list(target.starts),
        origin=origin,
        original_language=passages[0].original_language,
        context_starts=[start for start, row in starts if not row.translation],
        context_targets=[row.target_text.strip() for row in rows if not row.translation],
    )
