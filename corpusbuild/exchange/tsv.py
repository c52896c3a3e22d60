"""Writes plain TSV: unquoted, with the two texts first, for `cut -f1,2`."""

from pathlib import Path

from corpusbuild.exchange.jsonl import json_line
from corpusbuild.exchange.line_writers import LineFiles
from corpusbuild.exchange.outgoing import Outgoing
from corpusbuild.exchange.sidecar import SIDECAR, sidecar_entry


def write_tsv(outgoing: Outgoing, folder: Path) -> None:
    with LineFiles(folder) as files:
        for split in outgoing.splits:
            name, last_document = f"{split}.{outgoing.corpus.direction}.tsv", None
            files.write(name, "source", "target", "document_id")
            for row in outgoing.records(split):
                texts = row.source_text, row.target_text, row.document_id
                source, target, document = (outgoing.on_one_line(text, in_a_field=True) for text in texts)
                files.write(name, source, target, document)
                if document != last_document and (row.source_url or row.target_url):
                    files.write(SIDECAR, json_line(sidecar_entry(document, row)))
                last_document = document
