import pytest
from hypothesis import given, strategies as st

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.discourse import parsing
from corpusbuild.discourse.formats.bracketed import from_bracketed
from corpusbuild.discourse.parsers.choice import SentenceParser
from corpusbuild.discourse.texttiling import fixed_lengths, ranges, tiles
from corpusbuild.languages.words import token_count
from tests.helpers import rows, snapshot, write

SUBJECTS = {
    "en": ["The violin played a sonata in the opera.", "A soldier fired a cannon in the siege."],
    "zh": ["她在歌剧院演奏小提琴和钢琴奏鸣曲。", "士兵在战争中用大炮围攻城堡。"],
}
PASSAGES = st.lists(
    st.lists(st.sampled_from(["opera", "siege", "the", "."]), min_size=1, max_size=30).map(" ".join),
    min_size=1,
    max_size=25,
)


@given(PASSAGES, st.integers(1, 80), st.sampled_from([tiles, fixed_lengths]))
def test_cuts_keep_every_passage_in_order_and_within_the_budget(passages, budget, cutter):
    parts = [passages[own] for own in ranges(cutter(passages, "en", budget), len(passages))]
    assert [passage for part in parts for passage in part] == passages
    assert all(len(part) == 1 or 0 < sum(map(token_count, part)) <= budget for part in parts)


@pytest.mark.parametrize("language", SUBJECTS)
def test_texttiling_cuts_where_the_subject_changes(language):
    music, war = SUBJECTS[language]
    assert tiles([music] * 14 + [war] * 21 + [music] * 16, language, 1000) == [0, 14, 35]


@pytest.mark.parametrize("langs", ["fr-en", "en-fr"])
def test_wikipedias_paragraphs_are_kept_whole_and_every_passage_is_in_one(aligned, langs):
    (result,) = corpusbuild.parse_discourse(langs=langs, parser="none", workers=1, workdir=aligned)
    side = "source" if langs == "fr-en" else "target"
    passages = {(row["document_id"], row["passage_index"]): row for row in rows(aligned / "parallel")}
    paragraphs = rows(aligned / "paragraphs")
    sentences = rows(aligned / f"sentences/{langs[:2]}")
    assert set(result.noted) == {"paragraphs by wikipedia", "passages and sentences that are only context"}
    assert len(paragraphs) < len(passages)
    for paragraph in paragraphs:
        own = [passages.pop((paragraph["document_id"], index)) for index in paragraph["passage_indices"]]
        assert len({row[f"{side}_paragraph_index"] for row in own}) == 1
        place = own[0][f"{side}_page_id"], own[0][f"{side}_paragraph_index"]
        whole = " ".join(row["text"] for row in sentences if (row["page_id"], row["paragraph_index"]) == place)
        assert paragraph["source_text"] == whole
        for start, row in zip(paragraph["source_starts"], own, strict=True):
            assert whole.startswith(row[f"{side}_text"], start)
    assert not passages


def test_texttiling_stays_within_sections(themed):
    corpusbuild.parse_discourse(parser="none", workers=1, workdir=themed)
    assert [row["passage_indices"] for row in rows(themed / "paragraphs/fr-en/test")] == [
        [0, 1, 2, 3],
        [4, 5, 6, 7],
    ] * 10


def test_no_paragraph_is_parsed_twice(aligned, monkeypatch):
    seen, parse = [], SentenceParser.parse

    def interrupted(parser, sources, language):
        if len(seen) == 10:
            seen.append(None)
            raise KeyboardInterrupt
        seen.extend(sources)
        return parse(parser, sources, language)

    monkeypatch.setattr(parsing, "_CHUNK_PARAGRAPHS", 5)
    monkeypatch.setattr(SentenceParser, "parse", interrupted)
    options = {"parser": "sentences", "workers": 1, "workdir": aligned}
    with pytest.raises(KeyboardInterrupt):
        corpusbuild.parse_discourse(**options)
    corpusbuild.parse_discourse(**options)
    assert all(result.up_to_date for result in corpusbuild.parse_discourse(**options))
    assert not corpusbuild.parse_discourse(max_tokens=30, **options)[1].up_to_date
    assert len(seen) == len(set(seen))
    for paragraph, tree in zip(rows(aligned / "paragraphs"), rows(aligned / "discourse"), strict=True):
        units = [
            paragraph["source_text"][start:end]
            for start, end in zip(tree["unit_starts"], tree["unit_ends"], strict=True)
        ]
        assert " ".join(units) == paragraph["source_text"] == from_bracketed(tree["bracketed"]).text
    assert corpusbuild.status(workdir=aligned).next_command == "train-mt --system rst-att"


@pytest.fixture
def three_documents(tmp_path, workdir):
    text = "<d>\nShe left, he said.\nIt rained.\n<d>\nWe sang.\nOui,\tme\u0302me.\n<d>\nNo tree.\n"
    files = [write(tmp_path / f"train.{code}", text) for code in ("en", "de")]
    corpusbuild.import_corpus(files, format="moses", langs="en-de", workdir=workdir)
    return {"parser": "sentences", "max_tokens": 7, "workers": 1, "workdir": workdir}


def test_another_parsers_trees_are_found_by_their_text(three_documents, tmp_path, workdir):
    said = "[ [ She left , ] nucleus span [ he said . ] satellite attribution ] nucleus"
    write(tmp_path / "trees/document.brackets", f"[ {said} span [ It rained . ] satellite causal ] nucleus span")
    write(tmp_path / "trees/paragraphs.brackets", "[ We sang. Oui, même. ] nucleus span\n[ Unused ] nucleus span")
    _, result = corpusbuild.parse_discourse(trees=tmp_path / "trees", **three_documents)
    relations = [row["unit_relations"] for row in rows(workdir / "discourse")]
    assert relations == [["root", "attribution"], ["root"], ["root"], ["root"]]
    assert result.noted == {"trees supplied": 3, "trees parsed": 1}
    assert "no tree in --trees" in result.warnings[0]


def test_trees_of_another_text_are_refused_and_change_nothing(three_documents, tmp_path, workdir):
    corpusbuild.parse_discourse(**three_documents)
    before = snapshot(workdir)
    with pytest.raises(CorpusbuildError, match="No tree in --trees has the text"):
        corpusbuild.parse_discourse(trees=write(tmp_path / "a.brackets", "[ Other ] nucleus span"), **three_documents)
    assert snapshot(workdir) == before


def test_a_system_asks_for_what_it_lacks(three_documents, workdir):
    with pytest.raises(CorpusbuildError, match=r"no en-de paragraphs.*corpusbuild discourse"):
        corpusbuild.train_mt(system="para2para", workdir=workdir)
    corpusbuild.parse_discourse(**three_documents)
    corpusbuild.parse_discourse(parser="none", reset=True, workdir=workdir)
    with pytest.raises(CorpusbuildError, match=r"RST trees are older than paragraphs/en-de.*--parser light"):
        corpusbuild.train_mt(system="rst-att", workdir=workdir)
