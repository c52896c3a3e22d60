"""Writes a work directory's monolingual text in the wikibio-mono format."""

from itertools import groupby
from pathlib import Path

from corpusbuild.core.options import SPLITS
from corpusbuild.exchange.jsonl import json_line
from corpusbuild.exchange.line_writers import LineFiles, section_field
from corpusbuild.exchange.outgoing import Outgoing
from corpusbuild.exchange.source import stem_and_language
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction, parse_direction
from corpusbuild.workspace.graph import MONOLINGUAL_STAGE
from corpusbuild.workspace.known_articles import KnownArticles
from corpusbuild.workspace.schemas import MonolingualSentence, Page, Sentence
from corpusbuild.workspace.tables import read_rows
from corpusbuild.workspace.workdir import Workdir

MONOLINGUAL_FOLDER = "monolingual"

_HELD_OUT = "monolingual sentence of a held-out article"


def monolingual_languages(workdir: Workdir) -> list[str]:
    manifest = workdir.manifest(MONOLINGUAL_STAGE)
    imported = (name.split("/")[1] for name in (manifest.files if manifest else ()))
    return sorted({*workdir.scopes("extract"), *imported})


def write_monolingual(outgoing: Outgoing, folder: Path, languages: list[str]) -> None:
    workdir = outgoing.workdir
    with LineFiles(folder) as files:
        for language in languages:
            if workdir.manifest(MONOLINGUAL_STAGE):
                workdir.require(MONOLINGUAL_STAGE, "monolingual text", "import")
                _write_imported(outgoing, files, language)
            if language in workdir.scopes("extract"):
                workdir.require(f"extract/{language}", f"{language} articles", "extract")
                _write_extracted(outgoing, files, language)


def _write_imported(outgoing: Outgoing, files: LineFiles, language: str) -> None:
    """Write the imported text under the names that its files had."""
    rows = read_rows(outgoing.workdir.shards(f"monolingual/{language}"), MonolingualSentence)
    held_out = list(map(KnownArticles.held_out, _corpora_from(outgoing.workdir, language)))
    for document_id, group in groupby(rows, key=lambda row: row.document_id):
        sentences = list(group)
        if any(known.includes(sentences[0].title, [row.text for row in sentences]) for known in held_out):
            outgoing.tally.dropped[_HELD_OUT] += len(sentences)
            continue
        name = document_id.partition(":")[0].lstrip(".")
        name = name if stem_and_language(name)[1] == language else f"{name}.{language}"
        outgoing.note_origin(None)
        _write_document(outgoing, files, name, language, sentences)


def _write_extracted(outgoing: Outgoing, files: LineFiles, language: str) -> None:
    workdir, held_out = outgoing.workdir, _held_out_pages(outgoing.workdir, language)
    for shard in workdir.shards(f"sentences/{language}"):
        pages = {page.page_id: page for page in read_rows(workdir / f"pages/{language}/{shard.name}", Page)}
        for page_id, rows in groupby(read_rows(shard, Sentence), key=lambda row: row.page_id):
            sentences = list(rows)
            if page_id in held_out:
                outgoing.tally.dropped[_HELD_OUT] += len(sentences)
                continue
            whole = [sentence for sentence in sentences if not sentence.has_gap]
            outgoing.tally.dropped["monolingual sentence with a gap"] += len(sentences) - len(whole)
            if whole:
                page = pages[page_id]
                origin = {"title": page.title, "url": page.url, "revision_id": page.revision_id}
                files.write("attribution.monolingual.jsonl", json_line({"document": page.title, language: origin}))
                outgoing.note_origin(page.url)
                _write_document(outgoing, files, f"articles.{language}", language, whole)


def _write_document(
    outgoing: Outgoing, files: LineFiles, name: str, language: str, rows: list[Sentence] | list[MonolingualSentence]
) -> None:
    for row in rows:
        title, text = (outgoing.on_one_line(field, in_a_field=True) for field in (row.title, row.text))
        files.write(f"{MONOLINGUAL_FOLDER}/{name}", title, section_field(row.section_path, outgoing), text)
    outgoing.tally.kept.update({f"{language} documents": 1, f"{language} sentences": len(rows)})


def stages_holding_out(workdir: Workdir, language: str) -> list[str]:
    """Return the corpora whose test and validation articles are left out of the language's text."""
    return [f"parallel/{pair}" for pair in _pairs_with(workdir, language)]


def _held_out_pages(workdir: Workdir, language: str) -> set[int | None]:
    """A model that learns from the monolingual text must not meet the test articles there."""
    corpora = _corpora_from(workdir, language)
    return {row.source_page_id for corpus in corpora for split in SPLITS[1:] for row in corpus.passages(split)}


def _pairs_with(workdir: Workdir, language: str) -> list[Direction]:
    return [pair for pair in map(parse_direction, workdir.scopes("parallel")) if language in pair]


def _corpora_from(workdir: Workdir, language: str) -> list[Corpus]:
    """Return the corpora that have the language, with that as their source."""
    directions = _pairs_with(workdir, language)
    return [Corpus.open(workdir, str(pair if pair.source == language else pair.reversed)) for pair in directions]
