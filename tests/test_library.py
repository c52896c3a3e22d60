"""The Python API with text in memory, and the example notebook."""

import json
from pathlib import Path

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.runtime.progress import ProgressBar, in_phases
from corpusbuild.runtime.summary import summary
from tests.helpers import T5_SMALL, download_or_skip, rows

ROOT = Path(__file__).parents[1]


def test_lists_of_sentences_are_aligned_and_beads_carry_their_text():
    french = corpusbuild.split_sentences(
        "M. Roy naît en 1901\r\nà Paris. Il épouse Anna en 1925.\n\nIl meurt en 1980", "fr"
    )
    assert french == ["M. Roy naît en 1901 à Paris.", "Il épouse Anna en 1925.", "Il meurt en 1980"]
    english = ("Mr Roy was born in 1901 in Paris.", "He married Anna in 1925.", "He died in 1980")
    beads = corpusbuild.align_text(french, english, langs="fr-en")
    assert [(bead.source_text, bead.target_text) for bead in beads] == list(zip(french, english, strict=True))
    with pytest.raises(UsageError, match="lists of sentences only"):
        corpusbuild.align_text(french, "en.txt", langs="fr-en")


def test_wikitext_gives_its_sections():
    text = "'''Ann''' sang.<ref>A</ref> She paid {{odd}} once.\r\n== Life ==\r\nOne.\r\n\r\nTwo.\n== References ==\nNo."
    assert [(own.headings, own.paragraphs, own.with_gaps) for own in corpusbuild.read_wikitext(text, "en")] == [
        (["Introduction"], [["Ann sang.", "She paid once."]], ["She paid once."]),
        (["Life"], [["One."], ["Two."]], []),
    ]


def test_the_corpus_loads_as_passages_or_whole_documents(aligned):
    test = [row["target_text"] for row in rows(aligned / "parallel/fr-en/test")]
    frame = corpusbuild.load_corpus(aligned, langs="en-fr", format="pandas")
    assert frame[frame.split == "test"].source_text.tolist() == test and len(frame) == len(rows(aligned / "parallel"))
    assert corpusbuild.load_corpus(aligned, format="datasets")["test"]["target_text"] == test
    documents = corpusbuild.load_corpus(aligned, unit="documents").to_pylist()
    items = [item for own in documents for item in zip(own["source_texts"], own["is_translation"], strict=True)]
    assert sum(is_translation for _, is_translation in items) == len(frame) < len(items)


def test_a_list_is_scored_against_the_split_or_its_own_references(aligned):
    references = [row["target_text"] for row in rows(aligned / "parallel/fr-en/test")]
    outputs = [text.replace(" in ", " at\n") for text in references]
    stored = corpusbuild.evaluate(translations=outputs, name="mine", workdir=aligned)
    alone = corpusbuild.evaluate(translations=outputs, references=references, langs="fr-en")
    assert 50 < stored.bleu == alone.bleu < 100
    with pytest.raises(CorpusbuildError, match="has 3 lines"):
        corpusbuild.evaluate(translations=outputs[:3], name="mine", workdir=aligned)
    assert {stage.state for stage in corpusbuild.status(workdir=aligned).stages} == {"done"}
    assert len(list((aligned / "given").iterdir())) == 1


def test_a_loaded_model_translates_as_the_command_does_without_its_files(themed):
    corpusbuild.train_mt(base="tiny", max_steps=1, workdir=themed)
    lines = ["violon\nopéra", "", "soldat canon"]
    expected = corpusbuild.translate(lines, beam_size=1, workdir=themed)
    model = corpusbuild.load_model(beam_size=1, workdir=themed)
    (themed / "models").rename(themed / "elsewhere")
    assert model.translate(lines) == expected and len(expected) == 3
    topics = corpusbuild.infer_topics(["# A", "violon opéra sonate", "# B", "soldat canon armée"], workdir=themed)
    assert len({own.topic for own in topics}) == 2


def test_results_print_briefly_and_keep_markup_as_text(aligned):
    status = corpusbuild.status(workdir=aligned)
    assert len(repr(status)) < 400 and "parallel/fr-en" in repr(status) and "<table>" in status._repr_html_()
    shown = corpusbuild.read_wikitext("A &lt;script&gt; is text.", "en")._repr_html_()
    assert "&lt;script&gt;" in shown and "<script>" not in shown


def test_a_summary_gives_totals_with_their_units():
    kept, dropped = (
        {"train passages": 1200, "test passages": 30},
        {"redirect": 2, "talk page": 1, "end matter section": 1},
    )
    assert summary("extract", kept, dropped, {"gender male": 62, "by langlinks": 18}, {}) == [
        ("kept", "1,230 passages: 1,200 train, 30 test"),
        ("dropped", "3 pages"),
        ("", "  2 redirect"),
        ("", "  1 talk page"),
        ("", "1 section: end matter section"),
        ("noted", "pairs by gender: 62 male"),
        ("", "pairs by evidence: 18 langlinks"),
    ]


def test_a_stages_one_bar_only_goes_forward():
    positions = []
    with in_phases("stage", {"First": 1, "Second": 3}):
        for label in ("First", "Other", "Second", "First again"):
            with ProgressBar(label, 2) as bar:
                bar.advance()
                positions.append(bar._phases.bar.done)
    assert positions == [0.5, 0.5, 2.5, 2.5]


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    download_or_skip(T5_SMALL)
    (tmp_path / "pipelines").symlink_to(ROOT / "pipelines")
    (tmp_path / "docs").mkdir()
    monkeypatch.chdir(tmp_path / "docs")
    cells = json.loads((ROOT / "docs/example.ipynb").read_text("utf-8"))["cells"]
    names = {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["scores"].bleu > 10 and len(names["beads"]) == 2
