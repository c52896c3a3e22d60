import ast
import inspect
import re
import runpy
import tomllib
from pathlib import Path

import pytest

import corpusbuild
from tests.flags import missing_flags

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8")
    for path in [
        ROOT / "README.md",
        ROOT / "CHANGELOG.md",
        ROOT / "CONTRIBUTING.md",
        ROOT / "benchmarks/README.md",
        *sorted((ROOT / "docs").glob("*.md")),
    ]
}
OTHER_PROGRAMS = re.compile(r"benchmarks\.|dask|accelerate|wikiextractor|sacrebleu|pip |shared/tools", re.IGNORECASE)


def test_the_api_page_lists_every_public_name_and_each_is_typed():
    for name in corpusbuild.__all__:
        assert re.search(f"`{name}[`(]", PAGES[ROOT / "docs/api.md"]), name
        if inspect.isfunction(function := getattr(corpusbuild, name)):
            assert function.__annotations__.keys() == {*inspect.signature(function).parameters, "return"}


def test_the_architecture_page_has_the_layers_that_are_enforced():
    section = PAGES[ROOT / "docs/architecture.md"].partition("## Layers")[2].partition("## ")[0]
    rows = [re.findall(r"`(\w+)`", row) for row in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)]
    contract = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"][0]
    assert rows == [layer.split(" | ") for layer in contract["layers"]]


def test_the_reference_is_that_of_the_settings():
    assert PAGES[ROOT / "docs/reference.md"] == runpy.run_path(ROOT / "docs/make_reference.py")["reference"]()


def test_the_readmes_figures_are_on_the_figures_page():
    claims = PAGES[ROOT / "README.md"].partition("## Figures")[2].partition("## Documentation")[0]
    ours, theirs = (set(re.findall(r"\d+\.\d+", text)) for text in (claims, PAGES[ROOT / "docs/figures.md"]))
    assert len(ours) > 10 and ours <= theirs


def test_every_flag_in_the_sources_texts_exists():
    texts = [
        node.value
        for path in (ROOT / "corpusbuild").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    # These are Slurm's, a Dask worker's and comet-score's.
    assert set().union(*map(missing_flags, texts)) == {
        "--test-only",
        "--noheader",
        "--user",
        "--no-dashboard",
        "--dashboard-address",
        "--gpus",
        "--enable-context",
        "--to_json",
    }
    assert missing_flags("Give --lora, or run `train-mt --lora` or `topics --text`.", "translate") == {
        "--lora",
        "--text",
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_flags_exist_and_links_lead_somewhere(page):
    parts = PAGES[page].split("```")
    spans = [*"".join(parts[1::2]).replace("\\\n", "").splitlines(), *"".join(parts[::2]).split("`")[1::2]]
    assert spans
    for span in spans:
        ours = "corpusbuild " + span.rpartition("corpusbuild ")[2] if "corpusbuild " in span else span
        if ours is not span or not OTHER_PROGRAMS.search(span):
            assert not missing_flags(f"`{ours}`"), span
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", own.lower()).replace(" ", "-") for own in headings], (
            anchor
        )
