import gzip

import pytest
from hypothesis import given, strategies as st

from benchmarks.treebanks import unpacked
from corpusbuild import CorpusbuildError, format_rst, read_rst
from corpusbuild.core.files import tidied
from corpusbuild.discourse.formats.bracketed import bracketed, from_bracketed
from corpusbuild.discourse.formats.rs3 import from_rs3
from corpusbuild.discourse.parseval import parseval
from corpusbuild.discourse.spacing import natural
from corpusbuild.discourse.treebank import subtrees
from corpusbuild.languages.words import token_count
from tests.discourse.trees import assert_valid, trees
from tests.helpers import needs_shared, write

BRACKETS = (
    "[ [ If it rains (as now) , ] satellite condition [ we stay ] nucleus span "
    "[ [ to read ] nucleus list [ & sew ] nucleus list [ and cook . ] nucleus list ] satellite purpose ] nucleus span\n"
)
DIS = """( Root (span 1 5)
  ( Satellite (leaf 1) (rel2par Condition) (text _!If it rains (as now) ,_!) )
  ( Nucleus (leaf 2) (rel2par span) (text _!we  stay_!) )
  ( Satellite (span 3 5) (rel2par purpose)
    ( Nucleus (leaf 3) (rel2par List) (text _!to read_!) )
    ( Nucleus (leaf 4) (rel2par List) (text _!& sew_!) )
    ( Nucleus (leaf 5) (rel2par List) (text _!and cook .<P>_!) )
  )
)
"""
RS3 = """<rst><header><relations><rel name="list" type="multinuc"/><rel name="purpose" type="rst"/></relations></header>
<body>
<segment id="1" parent="2" relname="condition">If it rains (as now) ,</segment>
<segment id="2" parent="9" relname="span">
  we stay</segment>
<segment id="7" parent="8" relname="list">to read</segment>
<segment id="4" parent="8" relname="list">&amp; sew</segment>
<segment id="5" parent="8" relname="list">and cook .</segment>
<group id="8" type="multinuc" parent="2" relname="purpose"/>
<group id="9" type="span"/>
<secedges><secedge id="4-5" source="4" target="5" relname="cause"/></secedges>
</body></rst>
"""


@given(trees())
def test_writing_and_reading_is_the_identity(tree):
    assert from_bracketed(bracketed(tree)) == tree
    tree = from_bracketed(tidied(bracketed(tree)))
    assert from_rs3(format_rst([tree, tree], "rs3").encode()) == [tree, tree]


@given(trees())
def test_binarising_keeps_every_span(tree):
    binary = tree.binarised()
    assert_valid(tree.text, binary.root)
    assert {(own.start, own.end) for own in tree.root.nodes()} <= {(own.start, own.end) for own in binary.root.nodes()}
    assert binary.binarised() == binary


@given(trees(), st.data())
def test_a_part_of_a_tree_is_a_tree(tree, data):
    start = data.draw(st.sampled_from([at for at, mark in enumerate(tree.text) if mark != " "]))
    part = tree.part(start, data.draw(st.integers(start + 1, len(tree.text))))
    assert_valid(part.text, part.root, binary=False)


@given(trees())
def test_a_tree_moves_between_spacings(tree):
    for text in (natural(tree.text), tree.text.replace(" ", ""), " \n".join(tree.text)):
        assert tree.over(text).over(tree.text) == tree


@given(trees())
def test_dependencies_lead_to_one_root(tree):
    heads = [head for head, _ in tree.dependencies()]
    assert heads.count(None) == 1
    for unit in range(len(heads)):
        for _ in heads:
            unit = unit if heads[unit] is None else heads[unit]
        assert heads[unit] is None


@given(trees(), st.integers(1, 30))
def test_subtrees_cover_the_text_within_the_budget(tree, budget):
    parts = list(subtrees(tree, budget))
    assert " ".join(part.text for part in parts) == tree.text
    assert all(token_count(part.text) <= budget or not part.root.children for part in parts)


def test_all_nuclei_of_a_satellite_depend_on_its_nucleus():
    assert format_rst([from_bracketed(BRACKETS)], "dependencies").splitlines() == [
        "1\t2\tcondition\tIf it rains (as now) ,",
        "2\t0\troot\twe stay",
        "3\t2\tpurpose\tto read",
        "4\t2\tpurpose\t& sew",
        "5\t2\tpurpose\tand cook .",
    ]


@pytest.mark.parametrize(
    ("name", "content"), [("a.dis", DIS), ("a.rs3", RS3), ("a.rs4", RS3), ("a.brackets", BRACKETS)]
)
def test_every_format_gives_the_same_tree_however_it_is_saved(tmp_path, name, content):
    saved = gzip.compress(("\ufeff" + content.replace("\n", "\r\n\r\n")).encode())
    for path in (write(tmp_path / name, content), write(tmp_path / f"{name.upper()}.gz", saved)):
        assert format_rst(read_rst(path)) == BRACKETS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.dis", DIS[:-3], "ends before its tree"),
        ("a.dis", DIS.replace("(leaf 2)", "(lef 2)"), "line 3"),
        ("a.dis", "\n", "holds no tree"),
        ("a.rs3", RS3[:-9], "not XML"),
        ("a.rs3", RS3.replace('id="7" parent="8"', 'id="7" parent="66"'), "parent of segment 7 is missing"),
        ("a.rs3", RS3.replace('id="7"', 'id="4"'), "repeated"),
        ("a.rs3", RS3.replace('id="1" parent="2"', 'id="1" parent="5"'), "not neighbours"),
        ("a.brackets", "\n" + BRACKETS.replace("satellite purpose", ""), "line 2"),
        ("a.txt", BRACKETS, "does not give its format"),
    ],
)
def test_a_broken_file_is_named_with_its_fault(tmp_path, name, content, message):
    with pytest.raises(CorpusbuildError, match=f"{name}.*{message}"):
        read_rst(write(tmp_path / name, content))


def test_penn_treebank_brackets_are_brackets(tmp_path):
    assert read_rst(write(tmp_path / "a.dis", "( Root (leaf 1) (text _!a -LSB- 1 -RSB-_!) )"))[0].text == "a [ 1 ]"


def test_parseval_counts_inner_nodes_with_their_joint_labels():
    gold = from_bracketed(
        "[ [ a ] nucleus span [ [ b ] nucleus joint-list [ c d ] nucleus joint-list ] satellite causal ] nucleus span"
    )
    other = from_bracketed(
        "[ [ a ] satellite causal [ [ b c ] nucleus joint [ d ] nucleus joint ] nucleus span ] nucleus span"
    )
    expected = {"segmentation": 50, "span": 100, "nuclearity": 50, "relation": 100, "full": 50}
    assert parseval([(gold.root, other.root)]) == expected


@pytest.mark.parametrize(
    ("tokenised", "written"),
    [
        ('" I do n\'t , " she said ( twice ) .', '"I don\'t," she said (twice).'),
        ("Roe 's well - known “ work ” of .5 m", "Roe's well-known “work” of .5 m"),
        ("„ Weg “ ist kurz", "„Weg“ ist kurz"),
        ("她 出生 于 1901年 ， 在 伦敦 。", "她出生于1901年，在伦敦。"),
    ],
)
def test_a_treebanks_spacing_becomes_that_of_real_text(tokenised, written):
    assert natural(tokenised) == natural(written) == written


@needs_shared
def test_gums_rs4_files_binarise_to_its_dis_files(tmp_path):
    folder = unpacked(tmp_path, "gum_by_bysa") / "rst"
    files = sorted(folder.rglob("*bio*.dis"))
    assert len(files) == 20
    for path in files:
        (tree,) = read_rst(folder / f"rstweb/{path.stem}.rs4")
        assert [tree.binarised()] == read_rst(path)
