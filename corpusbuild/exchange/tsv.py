"""Writes plain TSV: unquoted, with the two texts first, for `cut -f1,2`."""

from pathlib import Path

from corpusbuild.exchange.line_writers import LineFiles
from corpusbuild.exchange.outgoing import Outgoing


def write_tsv(outgoing: Outgoing, folder: Path) -> None:
    with LineFiles(folder) as files:
        for split in outgoing.splits:
            name = f"{split}.{outgoing.corpus.direction}.tsv"
            files.write(name, "source", "target", "document_id", "source_follows", "target_follows")
            for rows in outgoing.documents(split):
                document = outgoing.on_one_line(rows[0].document_id, in_a_field=True)
                files.describe(document, rows)
                for row in rows:
                    texts = (outgoing.on_one_line(text, in_a_field=True) for text in (row.source_text, row.target_text))
                    follows = (str(value).lower() for value in (row.source_follows, row.target_follows))
                    files.write(name, *texts, document, *follows)
