"""3bdd638.tar.xz is a work directory of release 0.1.0, with its model-written inputs. Never write it anew.

It has two extractions, an updated alignment with its lexicon, corrections with a review, cleaned and uncleaned imports,
monolingual text, topics, trees, two models and an adapter, scores, verdicts, and an export with its recipe.
"""

import json
import shutil
from pathlib import Path

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.core.files import read_json, read_lines, read_yaml
from corpusbuild.workspace.migration import upgrade
from tests.helpers import rows, snapshot, write
from tests.translation.families import validation_loss

# Its manifests name the inputs by whole paths.
MADE_IN = "/srv/mt"
# They are new, or come from new weights.
LATER_COLUMNS = (
    "source_as_translated",
    "target_as_translated",
    "machine_share",
    "source_follows",
    "target_follows",
    "equivalence",
)
TEXT = "violon piano\n\nbataille soldat"


def unpacked(folder, inputs):
    shutil.unpack_archive(Path(__file__).with_name("3bdd638.tar.xz"), folder, filter="data")
    for path in folder.glob("corpus/manifests/**/*.json"):
        write(path, path.read_text("utf-8").replace(MADE_IN, str(inputs)))
    return folder / "corpus"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return unpacked(tmp_path, tmp_path)


def states(workdir="corpus"):
    return {stage.stage: stage.state for stage in corpusbuild.status(workdir=workdir).stages}


def without_manifests(files):
    return {name: content for name, content in files.items() if not name.startswith("manifests/")}


def test_no_file_changes_and_only_results_of_changed_methods_are_stale(stored):
    before = snapshot(stored)
    found = states()
    assert without_manifests(before).items() < snapshot(stored).items()
    assert set(before.values()) <= set(snapshot(stored).values())
    assert len(found) == 27 and set(found.values()) == {"done", "stale"}
    assert {stage.partition("/")[0] for stage, state in found.items() if state == "done"} == {
        *("partners", "imported", "monolingual", "discourse", "scores"),
    }
    assert rows(stored / "imported/it-en") == rows(stored / "parallel/it-en") != []


def test_its_settings_are_in_the_config(stored, tmp_path):
    corpusbuild.status()
    config = read_yaml(stored / "config.yaml")
    english, french = config["extract"]
    assert (english["biographies_from"], english["rules"]) == ("fr", [str(tmp_path / "rules.yaml")])
    assert french["all_articles"] and config["align"]["dictionary"] == str(tmp_path / "words.tsv")
    assert [(entry["max_words"], entry["keep"]) for entry in config["clean"]] == [
        (40, []),
        (150, ["gap in a sentence"]),
    ]
    assert [(entry["name"], entry["base"], entry["max_steps"]) for entry in config["train-mt"]] == [
        ("baseline", str(tmp_path / "base"), 150),
        ("adapter", "./models/baseline", 10),
        ("rst-att", "./models/baseline", 20),
    ]


def test_what_is_up_to_date_is_not_built_again(stored):
    imported = snapshot(stored / "parallel/it-en")
    corpusbuild.import_corpus(["train.it-en", "dev.it-en", "test.it-en"], format="wikibio")
    assert snapshot(stored / "parallel/it-en") == imported


def test_its_documents_keep_their_splits_when_they_are_aligned_again(stored):
    before = rows(stored / "splits/fr-en")
    assert not corpusbuild.align(langs="fr-en")[-1].up_to_date
    assert rows(stored / "splits/fr-en") == before


def test_its_models_scores_and_verdicts_hold_without_any_input(tmp_path):
    workdir = unpacked(tmp_path, tmp_path / "gone")
    translations = {name: rows(workdir / f"translations/{name}/test") for name in ("baseline", "adapter")}
    for name, earlier in translations.items():
        assert corpusbuild.translate(text=TEXT, model=name, workdir=workdir) == ["choir violin", "", "battle"]
        with pytest.raises(CorpusbuildError, match="test passages in its training text"):
            corpusbuild.evaluate(model=name, workdir=workdir)
        assert corpusbuild.translate(model=name, workdir=workdir) == [row["translated_text"] for row in earlier]
    for name in ("adapter", "rst-att"):
        recorded = read_json(workdir / f"manifests/models/{name}.json")["details"]["best_validation_loss"]
        assert validation_loss(workdir / f"models/{name}", workdir, "it-en") == pytest.approx(recorded, abs=1e-3)
    report = corpusbuild.report(workdir=workdir).read_text("utf-8")
    assert "baseline against theirs" in report
    reasons = {stage.stage: stage.reason for stage in corpusbuild.status(workdir=workdir).stages}
    assert "cannot be built again without" in reasons["extract/fr"]


def test_its_corrections_review_and_lexicon_go_on(stored, tmp_path):
    lexicon = shutil.copy(stored / "dictionaries/fr-en/lexicon.npz", tmp_path)
    (tmp_path / "corrections-fr-en.json").unlink()
    shutil.rmtree(stored / "parallel/fr-en/test")
    corpus = corpusbuild.clean(langs="fr-en", workers=1)
    assert (corpus.dropped["rejected"], corpus.noted["passages edited"]) == (1, 1)
    assert "4 of 6 passages are judged" in corpus.details["precision"]
    corpusbuild.extract(lang="en", workers=1)
    assert corpusbuild.align(langs="fr-en", lexicon=lexicon, workers=1)[-1].dropped["rejected"] == 1
    assert (stored / "dictionaries/fr-en/lexicon.npz").read_bytes() == Path(lexicon).read_bytes()


def test_a_review_that_is_under_way_keeps_its_sample(stored, tmp_path):
    review = json.loads((tmp_path / "corrections-fr-en.json").read_text("utf-8"))["review"]
    assert corpusbuild.report().read_text("utf-8").count(review["origin"]) == 2


def test_later_imports_add_to_its_rows(stored):
    line = write(Path("more/train2.it-en"), "a\tb\tc\tviolon air\tviolin tune\n")
    before = len(rows(stored / "parallel/it-en/train"))
    assert corpusbuild.import_corpus(line, format="wikibio", split="train").kept["train passages"] == before + 1


def test_the_recipe_of_its_export_still_runs(stored, tmp_path):
    recipe = tmp_path / "published/provenance/recipe.yaml"
    assert "keep_gaps" in recipe.read_text("utf-8")
    corpusbuild.run(recipe, data=tmp_path, workdir="rebuilt")
    rebuilt, published = (
        [{**json.loads(line), **dict.fromkeys(LATER_COLUMNS)} for line in read_lines(folder / "train.jsonl")]
        for folder in (tmp_path / "rebuilt/export", tmp_path / "published")
    )
    assert rebuilt == published


@pytest.mark.slow
def test_a_kill_at_any_step_of_the_upgrade_changes_nothing_of_its_outcome(stored, tmp_path, monkeypatch):
    """Every step ends in a rename, so a copy before each is what a kill would leave."""
    stops = []
    replace = Path.replace

    def copying(path, target):
        stops.append(shutil.copytree(stored, tmp_path / f"stops/{len(stops)}/corpus"))
        return replace(path, target)

    def outcome(workdir):
        corpusbuild.status(workdir=workdir)
        return {name: content for name, content in snapshot(workdir).items() if "/." not in name}

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copying)
        upgrade.upgrade_workdir(upgrade.Workdir(stored))
    whole = outcome(stored)
    assert len(stops) > 50
    for stop in [*stops[:5], *stops[5::7], stops[-1]]:
        shutil.rmtree(stored)
        assert outcome(stop.rename(stored)) == whole, stop
