from collections import Counter
from pathlib import Path

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.commands.recipe import load_recipe
from corpusbuild.commands.run import run_steps
from corpusbuild.core.digests import file_digest
from tests.helpers import T5_SMALL, biography, download_or_skip, rows, write, write_dump, write_themed_corpus

RECIPE = """\
workdir: out
langs: fr-en
train-mt:
  - {system: baseline, base: tiny, max-steps: 2, learning_rate: 1e-3}
  - {base: tiny, max_steps: 2}
evaluate: {beam_size: 1}
topics:
import: {format: wikibio, files: [train.fr-en, dev.fr-en, fr2en-test.fr-en]}
"""


def steps_trained(result):
    return [stage.details["steps"] for stage in result.stages if "steps" in stage.details]


def test_a_recipe_runs_in_the_flows_order_and_then_is_up_to_date(tmp_path):
    write_themed_corpus(tmp_path)
    first = corpusbuild.run(write(tmp_path / "recipe.yaml", RECIPE))
    assert first.workdir == tmp_path / "out"
    assert [stage.stage for stage in first.stages] == [
        "parallel/fr-en",
        "topics/fr-en/section",
        "models/baseline",
        "models/side-constraints",
    ]
    assert [evaluation.model for evaluation in first.evaluations] == ["baseline", "side-constraints"]
    assert steps_trained(first) == [2, 2]
    again = corpusbuild.run(write(tmp_path / "windows.yaml", "\ufeff" + RECIPE.replace("\n", "\r\n\r\n")))
    assert [stage.up_to_date for stage in again.stages] == [True] * 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("topic: {}", "Unknown key 'topic' in the recipe. Did you mean topics?"),
        ("train-mt: {max_step: 3}", "Unknown key 'max_step' in train-mt. Did you mean max_steps?"),
        ("train-mt: {max_steps: many}", "In train-mt, max_steps cannot be 'many'"),
        ("train-mt: {system: magic}", "Unknown system 'magic'"),
        ("train-mt: [{base: tiny}, {base: small}]", "same model"),
        ("extract: {}", "dumps is missing"),
        ("extract: {dumps: gone.xml}", "gone.xml does not exist"),
        ("align: {}\nalign: {}", "line 2 is not valid YAML"),
        ("langs: french\nalign:", "two different language codes"),
        ("langs: fr-en", "nothing to run"),
        ("", "Expected `key: value`"),
    ],
)
def test_a_wrong_recipe_is_refused_before_any_work(tmp_path, workdir, text, message):
    with pytest.raises(UsageError) as error:
        corpusbuild.run(write(tmp_path / "recipe.yaml", text), workdir=workdir)
    assert message in str(error.value)
    assert "recipe.yaml" in str(error.value)
    assert not workdir.exists()


def test_the_tiny_demo_needs_no_download_and_shows_translations(cli, workdir, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    status, out, _ = cli("demo", "--base", "tiny", "--max-steps", 4)
    assert status == 0
    assert rows(workdir / "translations")[0]["source_text"] in out
    assert "tok:13a" in out
    assert f"Open {workdir / 'report.html'}" in out
    assert '<section id="comparison">' in (workdir / "report.html").read_text("utf-8")


def test_the_demo_leaves_a_users_own_data_alone(tmp_path, workdir):
    corpusbuild.extract(write_dump(tmp_path, "en", [biography("en", 1, "Roe")]), workdir=workdir)
    with pytest.raises(CorpusbuildError, match="your own data"):
        corpusbuild.demo(workdir=workdir)


@pytest.mark.slow
def test_the_demo_translates_into_real_french(workdir):
    download_or_skip(T5_SMALL)
    result = corpusbuild.demo(max_steps=2, workdir=workdir)
    (evaluation,) = result.evaluations
    assert steps_trained(result) == [2]
    assert evaluation.bleu > 30


@pytest.mark.slow
def test_the_papers_recipe_pretrains_and_scores_six_systems(tmp_path, workdir, monkeypatch):
    train, *_ = write_themed_corpus(tmp_path, (("train", 12), ("dev", 1), ("fr2en-test", 1)))
    lines = [line.split("\t") for line in train.read_text(encoding="utf-8").splitlines()]
    for language, column in (("fr", 3), ("en", 4)):
        write(tmp_path / f"out-of-domain/train.{language}", "".join(f"{own[column]}\n" for own in lines))
        write(tmp_path / f"monolingual/bios.{language}", "".join(f"a\t{own[1]}\t{own[column]}\n" for own in lines))
    monkeypatch.chdir(tmp_path)
    steps = load_recipe("dobreva-2020").steps
    for step in steps:
        if step.command == "train-mt":
            step.options.setdefault("max_steps", 1)
            step.options["base"] = step.options["base"].replace("transformer-base", "tiny")
        elif step.command == "topics":
            step.options["workers"] = 1
    result = run_steps(steps, workdir, None)
    assert [evaluation.model for evaluation in result.evaluations] == [
        *("out-of-domain", "in-domain", "side-constraints-document", "side-constraints", "cache-document", "cache")
    ]
    # The second is the pretrained model, scored as it is.
    assert steps_trained(result) == [1, 0, 1, 1, 1, 1, 1]
    pretrained, untouched, tuned = (
        file_digest(workdir / folder / "model.safetensors")
        for folder in ("pretraining/models/pretrained", "models/out-of-domain", "models/in-domain")
    )
    assert pretrained == untouched != tuned
    assert (workdir / "table-4.md").read_text("utf-8").splitlines()[2].startswith("| in-domain ")


def test_a_papers_recipe_says_where_it_looked_for_data(tmp_path):
    with pytest.raises(UsageError, match=r"No file in .* matches train\.\*-\*\. --data"):
        corpusbuild.run("dobreva-2020-small", data=tmp_path)
    write_themed_corpus(tmp_path)
    assert len(load_recipe("dobreva-2020-small", tmp_path).steps) == 12


def test_hu_and_wans_recipes_hold_their_tables_and_the_small_one_runs(tmp_path, workdir):
    for name in ("ted.dev", "ted.test", "news.test", "europarl.test"):
        for code in ("en", "de"):
            write(tmp_path / f"{name}.{code}", f"<d>\nShe left {code} {name}.\nShe wrote {name}.\n" * 2)
    models = Counter(
        str(own.workdir) for own in load_recipe("hu-wan-2023", tmp_path).steps if own.command == "train-mt"
    )
    assert models == {"ted": 8, "news": 8, "europarl": 4}
    changes = {"train-mt": {"base": "tiny"}, "discourse": {"parser": "sentences", "workers": 1}}
    steps = load_recipe("hu-wan-2023-small", tmp_path).steps
    for step in steps:
        step.options.update(changes.get(step.command, {}))
    result = run_steps(steps, workdir, None)
    assert steps_trained(result) == [1] * 4
    assert [evaluation.model for evaluation in result.evaluations] == ["baseline", "para2para", "rst-seq", "rst-att"]


@pytest.mark.parametrize("recipe", ["featured", "featured-small"])
def test_the_featured_recipes_give_seven_systems_the_same_base_and_steps(tmp_path, recipe):
    for name in ("enwiki.xml.bz2", "frwiki.xml.bz2", "fr-en.tsv"):
        write(tmp_path / name, "")
    trainings = [step.options for step in load_recipe(recipe, tmp_path).steps if step.command == "train-mt"]
    assert len(trainings) == 7 and len({(options["base"], options["max_steps"]) for options in trainings}) == 1
    assert [options["system"] for options in trainings if options.get("seeds") == 3] == ["baseline", "para2para"]


def write_kyoto(folder):
    """Model-written, in the corpus's columns."""
    header = "document_id\tja_section\ten_section\tja_paragraph_index\ten_paragraph_index\tja\ten\n"
    places = [("寺", "temple"), ("神社", "shrine"), ("城", "castle"), ("庭園", "garden")]
    for start, (split, documents) in enumerate([("train", 120), ("validation", 3), ("test", 2)], start=1):
        lines = [
            f"{split}{number}\t歴史\tHistory\t0\t0\t"
            f"彼は{year}年に{place}を{verb}。\tHe {english_verb} the {english} in {year}.\n"
            for number, year in enumerate(range(500 * start, 500 * start + documents))
            for place, english in [places[number // 12 % 4]]
            for verb, english_verb in (("建立した", "built"), ("訪問した", "visited"))
        ]
        write(folder / f"{split}.ja-en.tsv", header + "".join(lines))


@pytest.mark.slow
@pytest.mark.parametrize("size", ["", "-small"])
@pytest.mark.parametrize(
    ("langs", "systems"),
    [
        ("ja-en", ["baseline", "side-constraints", "side-constraints-document", "cache", "cache-document"]),
        ("en-ja", ["baseline", "para2para", "rst-seq", "rst-att", "rst-graph"]),
    ],
)
def test_the_kyoto_recipes_continue_one_model_for_equal_steps(tmp_path, workdir, langs, systems, size):
    write_kyoto(tmp_path)
    steps = load_recipe(f"kyoto-{langs}{size}", tmp_path).steps
    trainings = [step.options for step in steps if step.command == "train-mt"]
    by_name = {options.get("name"): options for options in trainings}

    def schedule(options):
        base = Path(options["base"]).name
        earlier = () if base == "pretrained" else schedule(by_name[base])
        return *earlier, (options["max_steps"], options["learning_rate"])

    scored = [step.options for step in steps if step.command == "train-mt" and step.workdir == Path()]
    assert len({schedule(options) for options in scored if options.get("name") != "pretrained"}) == 1
    trainings[0]["base"] = "tiny"
    changes = {
        "train-mt": {"max_steps": 1},
        "topics": {"num_topics": 2, "workers": 1},
        "discourse": {"parser": "sentences", "workers": 1},
        "evaluate": {"beam_size": 1},
        "compare": {"samples": 10},
    }
    for step in steps:
        step.options.update(changes.get(step.command, {}))
    result = run_steps(steps, workdir, None)
    assert set(systems) <= {evaluation.model for evaluation in result.evaluations}
    bases = {stage.stage: Path(stage.details["base"]).name for stage in result.stages if "steps" in stage.details}
    assert all(bases[f"models/{name}"] == Path(options["base"]).name for name, options in by_name.items() if name)
    assert len(result.comparisons) >= 4


def test_a_recipe_names_folders_of_trees(tmp_path):
    train, dev = (write(tmp_path / f"{split}/a.dis", "") for split in ("train", "dev"))
    (step,) = load_recipe("rst-t5", tmp_path).steps
    assert (step.options["files"], step.options["validation"]) == ([train], [dev])
