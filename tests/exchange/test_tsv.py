import json

import corpusbuild
from tests.helpers import rows, write


def test_tsv_is_unquoted_and_comes_back_with_its_documents(workdir, tmp_path):
    pairs = [('"Oui", dit-il.', 'Six feet, 2"', "a"), ("un\tdeux\ntrois", "one two", "a"), ("fin", "end", "b")]
    lines = "".join(json.dumps(dict(zip(("fr", "en", "doc"), pair, strict=True))) + "\n" for pair in pairs)
    corpusbuild.import_corpus(write(tmp_path / "train.jsonl", lines), format="jsonl", workdir=workdir)
    result = corpusbuild.export(format="tsv", output=tmp_path / "out", workdir=workdir)
    written = [line.split("\t") for line in (tmp_path / "out/train.fr-en.tsv").read_text("utf-8").splitlines()]
    texts = [['"Oui", dit-il.', 'Six feet, 2"'], ["un deux trois", "one two"], ["fin", "end"]]
    assert [cells[:2] for cells in written] == [["source", "target"], *texts]
    assert result.noted["tabs and line breaks made spaces"] == 2
    corpusbuild.import_corpus(tmp_path / "out", format="tsv", workdir=tmp_path / "again")
    again = rows(tmp_path / "again/parallel/fr-en/train")
    assert [[row["source_text"], row["target_text"]] for row in again] == texts
    assert [row["passage_index"] for row in again] == [0, 1, 0]


def test_tsv_keeps_its_attribution_over_a_round_trip(aligned, tmp_path):
    corpusbuild.export(format="tsv", output=tmp_path / "out", workdir=aligned)
    corpusbuild.import_corpus(tmp_path / "out", format="tsv", workdir=tmp_path / "again")
    result = corpusbuild.export(format="jsonl", output=tmp_path / "last", workdir=tmp_path / "again")
    assert result.details["license"] == "cc-by-sa-4.0"
