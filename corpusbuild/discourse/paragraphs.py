"""The paragraphs stage: runs of aligned passages that are translated together."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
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
from corpusbuild.workspace.schemas import Paragraph, Passage
from corpusbuild.workspace.tables import read_columns, write_rows

_SHARD_PASSAGES = 5000


def cut_paragraphs(corpus: Corpus, settings: DiscourseSettings) -> StageResult:
    """Each direction has its own paragraphs, since the cuts go by the source."""
    name = f"paragraphs/{corpus.direction}"

    def tasks() -> Iterator[Task]:
        for split in SPLITS:
            for number, shard in enumerate(corpus.shards(split, _SHARD_PASSAGES)):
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
        if paragraphs == passages:
            job.warn("Every paragraph is one passage. For more, import lines with <d> marks or with --document-ids.")

    return run_stage(corpus.workdir, Stage(name, settings, [corpus.manifest]), build, settings.workers)


def current_paragraphs(corpus: Corpus) -> Manifest | None:
    manifest = corpus.workdir.manifest(f"paragraphs/{corpus.direction}")
    is_current = manifest and manifest.was_built_from(corpus.manifest) and not corpus.workdir.damaged_file(manifest)
    return manifest if is_current else None


def paragraph_starts(corpus: Corpus, split: Split) -> set[tuple[str, int]]:
    """Return each paragraph's document and first passage: as the stage has cut them, or else as it would by default."""
    if stored := current_paragraphs(corpus):
        rows = read_columns(corpus.workdir.shards(f"{stored.stage}/{split}"), "document_id", "passage_indices")
        return {(document_id, indices[0]) for document_id, indices in rows}
    cut = (_runs(document, corpus.direction.source, "auto", PARAGRAPH_TOKENS) for document in corpus.documents(split))
    return {(passages[0].document_id, passages[0].passage_index) for runs in cut for passages, _ in runs}


def _write_shard(
    passages: list[Passage], direction: Direction, cuts: Cuts, budget: int, split: str, file: str, folder: Path
) -> Tally:
    rows = [
        _paragraph(index, run, origin, direction)
        for _, document in groupby(passages, key=lambda passage: passage.document_id)
        for index, (run, origin) in enumerate(_runs(list(document), direction.source, cuts, budget))
    ]
    write_rows(folder / file, Paragraph, rows)
    tally = Tally()
    tally.kept[f"{split} paragraphs"] = len(rows)
    tally.noted.update(f"paragraphs by {row.origin}" for row in rows)
    tally.noted["single passages over the budget"] = sum(token_count(row.source_text) > budget for row in rows)
    return tally


def _runs(document: list[Passage], language: str, cuts: Cuts, budget: int) -> Iterator[tuple[list[Passage], str]]:
    def place(passage: Passage) -> tuple[int, int | None]:
        return passage.source_section_index, passage.source_paragraph_index if cuts == "auto" else None

    for (_, paragraph), group in groupby(document, key=place):
        passages = list(group)
        texts = [passage.source_text for passage in passages]
        if paragraph is not None and (len(texts) == 1 or sum(map(token_count, texts)) <= budget):
            yield passages, "wikipedia"
            continue
        cutter, origin = (fixed_lengths, "fixed") if cuts == "fixed" else (tiles, "texttiling")
        yield from ((passages[tile], origin) for tile in ranges(cutter(texts, language, budget), len(texts)))


def _paragraph(index: int, passages: list[Passage], origin: str, direction: Direction) -> Paragraph:
    source = Prose.of([tidied(passage.source_text) for passage in passages], direction.source)
    target = Prose.of([passage.target_text.strip() for passage in passages], direction.target)
    return Paragraph(
        document_id=passages[0].document_id,
        paragraph_index=index,
        source_section_index=passages[0].source_section_index,
        passage_indices=[passage.passage_index for passage in passages],
        source_text=source.text,
        target_text=target.text,
        source_starts=list(source.starts),
        target_starts=list(target.starts),
        origin=origin,
        original_language=passages[0].original_language,
    )
