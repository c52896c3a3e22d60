import json
import tarfile

import pytest
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

import corpusbuild
from benchmarks.data import DATA
from corpusbuild import CorpusbuildError
from corpusbuild.evaluation.contrastive import credit
from corpusbuild.evaluation.contrastive_sets import read_sets
from corpusbuild.translation.systems import SYSTEMS
from tests.helpers import needs_shared, rows, write
from tests.translation.families import save_base, t5

# The context says how `air` is translated. As in the published sets, each candidate is true once.
CONTEXTS = {"tune": ("violon sonate", "violin sonata"), "march": ("soldat canon", "soldier cannon")}
ITEMS = [
    {
        "src": f"{source} _eos air",
        "dst": [f"{target} _eos {word}" for word in CONTEXTS],
        "true_ind": true,
        "ctx_dist": 1,
    }
    for true, (source, target) in enumerate(CONTEXTS.values())
]


@pytest.fixture
def made_up(tmp_path):
    return write(tmp_path / "sets/air.json", json.dumps(ITEMS))


def test_a_tie_gets_what_a_guess_would():
    assert [credit(own) for own in ([1, 0], [0, 1], [1, 1], [2, 2, 2, 0], [1, 1, 2])] == [1, 0, 0.5, 1 / 3, 0]


@pytest.mark.parametrize("by_paragraph", [False, True])
def test_scores_are_the_models_own_log_probabilities(made_up, tmp_path, workdir, by_paragraph):
    base = save_base(t5, tmp_path)
    corpusbuild.contrastive(made_up, base=base, paragraphs=by_paragraph, langs="fr-en", workdir=workdir)
    model, tokenizer = AutoModelForSeq2SeqLM.from_pretrained(base), AutoTokenizer.from_pretrained(base)
    source, target = ("soldat canon air", "soldier cannon march") if by_paragraph else ("air", "march")
    inputs = tokenizer(f"translate French to English: {source}", text_target=target, return_tensors="pt")
    with torch.no_grad():
        expected = -model(**inputs).loss.item() * inputs["labels"].numel()
    assert rows(workdir / "contrastive")[1]["log_probabilities"][0] == pytest.approx(expected, rel=1e-4)


@pytest.mark.slow
def test_every_system_but_the_baseline_is_given_the_context(cli, themed, made_up):
    corpusbuild.parse_discourse(parser="sentences", workers=1, workdir=themed)
    for system in SYSTEMS:
        corpusbuild.train_mt(system=system, base="tiny", max_steps=1, workdir=themed)
    corpusbuild.train_mt(base="tiny", max_steps=250, batch_tokens=300, name="learned", workdir=themed)
    results = {own.model: own for own in corpusbuild.contrastive(made_up.parent, langs="fr-en", workdir=themed)}
    assert (results["baseline"].accuracy, results["learned"].by_kind) == (50, {"distance 1": 100})
    for system in SYSTEMS:
        first, second = (row["log_probabilities"] for row in rows(themed / "contrastive" / system))
        assert (first == second[::-1]) == (system == "baseline")
    assert "air is taken to be en-ru" in cli("contrastive", made_up)[2]


@pytest.mark.slow
@needs_shared
def test_a_context_blind_model_scores_half_on_deixis(tmp_path, workdir):
    sets = {own.name: own.contrasts for own in read_sets(sorted((DATA / "contrastive").iterdir()))}
    sizes = {"anaphora": 200, "lexical-choice": 200, "deixis_test": 2500, "lex_cohesion_test": 1500}
    sizes |= {f"geneval-context-wikiprofessions-dev.en_{code}": size for code, size in (("de", 598), ("fr", 477))}
    assert {name: len(own) for name, own in sets.items()} == dict.fromkeys(sets, 500) | sizes
    pairs = [{"en": own.source[-1], "ru": own.candidates[0][-1]} for own in sets["ellipsis_vp"] + sets["deixis_dev"]]
    path = write(tmp_path / "train.jsonl", "\n".join(map(json.dumps, pairs)))
    corpusbuild.import_corpus(path, format="jsonl", langs="en-ru", workdir=workdir)
    corpusbuild.train_mt(system="baseline", base="tiny", max_steps=3, workdir=workdir)
    with tarfile.open(DATA / "contrastive/voita2019_en-ru.tar.xz") as archive:
        deixis = write(tmp_path / "deixis.json", archive.extractfile("consistency_testsets/deixis_test.json").read())
    (result,) = corpusbuild.contrastive(deixis, workdir=workdir)
    assert (result.contrasts, result.accuracy, result.ties) == (2500, 50, 0)


def test_bawdens_two_layouts(tmp_path):
    source, true, false = ["A.", "It is."], ["La.", "Elle est."], ["La.", "Il est."]
    anaphora = {"src": source, "trg": [{"semi-correct": true, "incorrect": false, "type": "f.sg"}]}
    lexical = {"type": "repet", "examples": [{"src": source, "trg": {"correct": true, "incorrect": false}}]}
    (found,) = read_sets([write(tmp_path / "a.json", "\ufeff" + json.dumps({"1": anaphora, "2": lexical}))])
    assert str(found.direction) == "en-fr"
    assert [(own.kind, list(own.candidates[0])) for own in found.contrasts] == [("f.sg", true), ("repet", true)]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"true_ind": 2}, "true_ind is 2"), ({"src": "air"}, "same number of sentences"), ({"dst": [None]}, "texts")],
)
def test_a_wrong_item_is_named(tmp_path, change, message):
    with pytest.raises(CorpusbuildError, match=f"item 2, .*{message}"):
        read_sets([write(tmp_path / "a.json", json.dumps([ITEMS[0], ITEMS[1] | change]))])


def geneval(folder, **changed):
    """Model-written, in MT-GenEval's files."""
    texts = {
        "2to1": "She left. <sep> The singer came.\n<sep> The singer saw her.\n",
        "original": "La chanteuse vint.\nLe chanteur la vit.\n",
        "flipped": "Le chanteur vint.\nLa chanteuse la vit.\n",
    }
    return [
        write(folder / f"geneval-{role}-dev.en_fr.{'en' if role == '2to1' else 'fr'}", text)
        for role, text in (texts | changed).items()
        if text is not None
    ]


def test_a_set_of_mt_geneval_is_found_by_any_of_its_files_and_tells_women_by_the_context(tmp_path):
    files = geneval(tmp_path)
    (found,) = read_sets([tmp_path])
    assert all(read_sets(paths) == [found] for paths in (files, files[:1], files[2:]))
    assert (found.name, str(found.direction)) == ("geneval-dev.en_fr", "en-fr")
    assert [(contrast.source, contrast.candidates[0], contrast.kind) for contrast in found.contrasts] == [
        (("She left.", "The singer came."), ("La chanteuse vint.",), "women"),
        (("The singer saw her.",), ("Le chanteur la vit.",), "the rest"),
    ]


@pytest.mark.parametrize(("flipped", "message"), [(None, "lacks its flipped file"), ("Un.\n", r"flipped.* has 1\.")])
def test_an_incomplete_set_of_mt_geneval_is_refused(tmp_path, flipped, message):
    with pytest.raises(CorpusbuildError, match=message):
        read_sets(geneval(tmp_path, flipped=flipped)[:1])


def test_a_set_that_names_its_languages_is_not_taken_for_others(tmp_path, workdir):
    with pytest.raises(CorpusbuildError, match="is en-fr, and no set is en-de"):
        corpusbuild.contrastive(geneval(tmp_path), base="a/b", langs="en-de", workdir=workdir)
