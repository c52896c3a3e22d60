"""Writes a document a row: all sentences of both sides, in their sections and paragraphs, and their alignment."""

from itertools import groupby
from operator import attrgetter, itemgetter
from pathlib import Path

from corpusbuild.exchange.jsonl import json_line
from corpusbuild.exchange.line_writers import LineFiles
from corpusbuild.exchange.outgoing import Outgoing
from corpusbuild.exchange.records import Record
from corpusbuild.workspace.schemas import Passage
from corpusbuild.workspace.whole_documents import DocumentSentence, WholeDocument, whole_documents


def write_documents(outgoing: Outgoing, folder: Path) -> None:
    corpus = outgoing.corpus
    for language in corpus.direction if corpus.is_from_dumps else ():
        corpus.workdir.require(f"extract/{language}", f"{language} articles", "extract")
    with LineFiles(folder) as files:
        for split in outgoing.splits:
            for document in whole_documents(corpus, split, outgoing.documents(split)):
                files.write(f"{split}.jsonl", json_line(_record(document)))


def _record(document: WholeDocument) -> Record:
    first = document.translations[0]
    record = {name: getattr(first, name) for name in ("document_id", "split", "original_language", "gender")}
    for side, sentences in (("source", document.source), ("target", document.target)):
        origin = {name: getattr(first, f"{side}_{name}") for name in ("language", "title", "url", "revision_id")}
        record[side] = origin | {"sections": _sections(sentences)}
    # A correction may have changed a translation, so it has its own texts.
    translations = [
        _link(row) | {"source_text": row.source_text, "target_text": row.target_text} for row in document.translations
    ]
    dropped = [_link(row) | {"reason": row.reason} for row in document.dropped]
    return record | {
        name: sorted(links, key=itemgetter("source"))
        for name, links in (("translations", translations), ("dropped", dropped))
    }


def _sections(sentences: list[DocumentSentence]) -> list[Record]:
    return [
        {
            "headings": path,
            "paragraphs": [
                [{"index": sentence.index, "text": sentence.text} for sentence in paragraph]
                for _, paragraph in groupby(section, key=attrgetter("paragraph_index"))
            ],
        }
        for (_, path), section in groupby(sentences, key=attrgetter("section_index", "section_path"))
    ]


def _link(passage: Passage) -> Record:
    return {
        "source": passage.source_sentence_indices,
        "target": passage.target_sentence_indices,
        "score": passage.score,
        "equivalence": passage.equivalence,
    }
