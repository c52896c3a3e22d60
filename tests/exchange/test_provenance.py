import hashlib
import shutil

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.cleaning.split_files import read_splits
from corpusbuild.commands.recipe import load_recipe
from corpusbuild.commands.table import COMMANDS
from corpusbuild.core.files import files_under, read_yaml
from corpusbuild.workspace.splits import LARGEST_SHARES
from tests.helpers import SAMPLES, biography, page, rows, snapshot, write, write_dump, write_newer_sample

RECIPE = "provenance/recipe.yaml"


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def export(workdir, format="jsonl", **options):
    return corpusbuild.export(format=format, output=workdir.parent / "published", workdir=workdir, **options)


def rebuild(published, data):
    """Holds the new export to the published one, and gives the new work directory."""
    folder = published.folders[0]
    result = corpusbuild.run(folder / RECIPE, data=data, workdir=folder.parent / "rebuilt")
    ours, theirs = (
        {name: content for name, content in snapshot(own).items() if not name.startswith(("provenance", "README"))}
        for own in (result.workdir / "export", folder)
    )
    assert ours == theirs != {}
    assert result.stages[-1].details["fingerprint"] == published.details["fingerprint"]
    return result.workdir


def test_an_updated_corpus_is_rebuilt_from_its_recipe_with_the_same_rows(aligned, tmp_path, monkeypatch):
    """Its lexicon is an older dump's, and its splits are not those that its seed would draw now."""
    data = shutil.copytree(SAMPLES, tmp_path / "data", ignore=shutil.ignore_patterns("enwiki*"))
    rules = write(tmp_path / "mine/rules.yaml", "end_matter: [Scientific work]\n")
    corpusbuild.extract(write_newer_sample(data), rules=rules, workers=1, workdir=aligned)
    monkeypatch.setitem(LARGEST_SHARES, "test", 0.1)
    corpusbuild.align(min_score=0.8, keep="conflicting-numbers", workers=1, workdir=aligned)
    published = export(aligned, langs="en-fr", balance="gender")
    moved = aligned.rename(tmp_path / "moved")
    rules.unlink()
    rebuilt = rebuild(published, data)
    for table in ("alignments", "parallel/fr-en/train", "parallel/fr-en/validation", "parallel/fr-en/test"):
        assert rows(rebuilt / table) == rows(moved / table) != []


def test_an_export_names_its_sources_every_setting_and_its_own_files(aligned, tmp_path):
    folder = export(aligned, "huggingface").folders[0]
    recipe, card = read_yaml(folder / RECIPE), (folder / "README.md").read_text("utf-8")
    assert recipe["corpusbuild"] == corpusbuild.__version__
    for source in SAMPLES.glob("*wiki*"):
        assert recipe["checksums"][source.name] == sha256(source)
        assert sha256(source) in card
    config = read_yaml(aligned / "config.yaml")
    assert recipe["align"] == config["align"]
    assert recipe["clean"] == config["clean"] | {"splits": "splits.fr-en.tsv"}
    assert recipe["pair"] == config["pair"] | {"links": ["frwiki-sample-langlinks.sql"]}
    assert recipe["extract"][0].keys() == config["extract"][0].keys()
    assert recipe["export"].keys() == COMMANDS["export"].settings.options().keys() - {"workdir"}
    listed = dict(line.split("  ")[::-1] for line in (folder / "provenance/SHA256SUMS").read_text().splitlines())
    assert listed.keys() == snapshot(folder).keys() - {"provenance/SHA256SUMS"}
    assert all(sha256(folder / name) == value for name, value in listed.items())
    assert not any(str(SAMPLES).encode() in path.read_bytes() for path in files_under(folder))


def test_outside_scores_are_named_without_the_users_folder_and_applied_again(aligned, tmp_path):
    data = shutil.copytree(SAMPLES, tmp_path / "data")
    first = rows(aligned / "parallel")[0]
    scores = write(data / "scores.tsv", f"{first['source_text']}\t{first['target_text']}\t0.1\n")
    corpusbuild.clean(scores=scores, min=0.5, workdir=aligned)
    published = export(aligned)
    recipe = read_yaml(published.folders[0] / RECIPE)
    assert (recipe["clean"]["scores"], recipe["checksums"]["scores.tsv"]) == ("scores.tsv", sha256(scores))
    assert rows(rebuild(published, data) / "parallel") == rows(aligned / "parallel")


def test_another_dump_of_the_same_name_is_refused_before_any_work(aligned, tmp_path):
    data = shutil.copytree(SAMPLES, tmp_path / "data")
    write_newer_sample(data).replace(data / "enwiki-sample.xml")
    with pytest.raises(UsageError, match=r"enwiki-sample\.xml does not have the recipe's checksum"):
        corpusbuild.run(export(aligned).folders[0] / RECIPE, data=data, workdir=tmp_path / "rebuilt")
    assert not (tmp_path / "rebuilt").exists()


@pytest.mark.parametrize("is_replaced", [False, True])
def test_biographies_taken_from_the_other_wiki_are_taken_again(tmp_path, workdir, is_replaced):
    data = tmp_path / "data"
    french = write_dump(data, "fr", [biography("fr", 1, "A"), page(2, "B", "Texte."), page(3, "C", "Texte.")])
    english = write_dump(data, "en", [page(1, "A", "Text."), biography("en", 2, "B"), biography("en", 3, "C")])
    links = write(data / "links.tsv", "fr\ten\nA\tA\nB\tB\nC\tC\n")
    corpusbuild.extract(english, workers=1, workdir=workdir)
    corpusbuild.extract(french, biographies_from="en", links=links, workers=1, workdir=workdir)
    if is_replaced:
        english = write_dump(data, "en", [page(1, "A", "Text."), biography("en", 2, "B")])
    corpusbuild.extract(english, biographies_from="fr", links=links, workers=1, workdir=workdir)
    if is_replaced:
        assert "built partners/fr" in export(workdir, "wikibio-mono").warnings[0]
        corpusbuild.run(workdir=workdir)
    assert rows(rebuild(export(workdir, "wikibio-mono"), data) / "pages") == rows(workdir / "pages")
    assert len(rows(workdir / "pages")) == (4 if is_replaced else 6)


def test_imports_are_made_again_with_their_options_and_cleaned(tmp_path, workdir):
    data = tmp_path / "data"
    table = write(data / "a.csv", "x,y\nIl part.,He leaves.\nIl part.,He leaves.\n")
    corpusbuild.import_corpus(table, format="csv", columns="x,y", langs="fr-en", split="test", workdir=workdir)
    write(table, "x,y\nElle part.,She leaves.\nElle part.,She leaves.\nOui.,Yes.\n")
    corpusbuild.import_corpus(table, format="csv", columns="x,y", langs="fr-en", split="train", workdir=workdir)
    corpusbuild.clean(keep=["not-equivalent", "wrong-language"], workdir=workdir)
    for ending, text in {"fr": "Un chat.\nUn chien.", "en": "A cat.\nA dog.", "docids": "a\nb"}.items():
        write(data / f"more/dev.{ending}", text)
    corpusbuild.import_corpus(data / "more", format="moses", max_documents=1, workdir=workdir)
    corpusbuild.import_corpus(write(data / "mono.fr", "A\tVie\tTexte.\n"), format="wikibio-mono", workdir=workdir)
    assert len(rows(rebuild(export(workdir, "wikibio"), data) / "parallel")) == 3


def test_a_file_that_is_gone_and_a_stage_of_other_settings_are_said(aligned, tmp_path):
    dictionary = write(tmp_path / "words.tsv", "père\tfather\n")
    corpusbuild.align(dictionary=dictionary, pairs="marked", workers=1, workdir=aligned)
    dictionary.unlink()
    published = export(aligned)
    assert "words.tsv is gone or has changed" in published.warnings[0]
    with pytest.raises(UsageError, match=r"words\.tsv does not exist"):
        load_recipe(published.folders[0] / RECIPE, SAMPLES)
    write(aligned / "config.yaml", (aligned / "config.yaml").read_text().replace("lists: true", "lists: false"))
    assert "does not have the settings that built extract/" in export(aligned).warnings[0]
    assert not (published.folders[0] / RECIPE).exists()


@pytest.mark.parametrize(
    "text",
    ["en1-fr2\ttest\nen3-fr4\ttrain", '\ufeffSplits\r\n\r\nsplit;id\r\n"Test"; EN1-FR2\r\ntrain;en3-fr4\r\n;\r\n'],
)
def test_a_file_of_splits_as_users_save_it(tmp_path, text):
    assert read_splits(write(tmp_path / "splits.csv", text)) == {"en1-fr2": "test", "en3-fr4": "train"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("en1-fr2\ttset", "line 1, is not"),
        ("en1-fr2\ttest\nen1-fr2\ttrain", "second split"),
        ("document_id\tsplit", "has no document"),
        ("de1-en2\ttest", "names no document of fr-en"),
    ],
)
def test_a_wrong_file_of_splits_is_refused(aligned, tmp_path, text, message):
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.clean(splits=write(tmp_path / "splits.tsv", text), workdir=aligned)
