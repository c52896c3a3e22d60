"""The report command."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import write_text
from corpusbuild.core.options import SPLITS, check_output, choose
from corpusbuild.core.settings import command
from corpusbuild.core.version import __version__
from corpusbuild.reporting import distributions, statistics, systems, topics, training, trees
from corpusbuild.reporting.articles import article_pairs
from corpusbuild.reporting.parts import Results
from corpusbuild.reporting.settings import ReportSettings
from corpusbuild.runtime.states import stage_states
from corpusbuild.workspace.workdir import Workdir

MOST_BYTES = 9_500_000

_ARTICLE_BYTES = 5_000_000


@command(ReportSettings)
def report(settings: ReportSettings) -> Path:
    """Write one HTML file about whichever stages have run, by default `report.html` in the work directory.

    It runs no model. `baseline` is the system that the others are tested against.
    """
    check_output(settings.output, None)
    directory, baseline = Workdir(settings.workdir), settings.baseline
    stages = stage_states(directory)
    if not stages:
        raise CorpusbuildError(f"{directory.root} holds no results yet. Run `corpusbuild extract` or `import` first.")
    whole = (directory.manifest(stage.stage) for stage in stages if stage.state not in ("damaged", "unfinished"))
    results = Results(directory, {manifest.stage: manifest for manifest in whole if manifest})
    if baseline:
        choose(dict.fromkeys(scope.partition("/")[0] for scope in results.scopes("translations")), baseline, "baseline")
    sections = {"stages": stages, **_sections(results, baseline)}
    headline, is_cut = _headline(results), False
    # What is left after the other sections is for the articles. Only a freak of a work directory has those cut too.
    while (size := len(_page(results, headline, sections, [], is_cut).encode())) > MOST_BYTES - _ARTICLE_BYTES / 5:
        largest = max(sections, key=lambda name: len(repr(sections[name])))
        sections[largest], is_cut = sections[largest][: len(sections[largest]) // 2], True
    budget = min(_ARTICLE_BYTES, MOST_BYTES - size)
    while True:
        corpora = [article_pairs(results, corpus, budget // len(results.corpora)) for corpus in results.corpora]
        # Escaping can make a text several times longer.
        if len((page := _page(results, headline, sections, corpora, is_cut)).encode()) <= MOST_BYTES:
            break
        budget //= 2
    path = Path(settings.output).expanduser() if settings.output else directory / "report.html"
    write_text(path, page)
    return path


def _sections(results: Results, baseline: str | None) -> dict[str, list[Any]]:
    return {
        "tables": list(statistics.corpus_tables(results)),
        "distributions": list(distributions.distribution_charts(results)),
        "topic_lists": list(topics.topic_lists(results)),
        "tree_samples": list(trees.tree_samples(results)),
        "curves": list(training.training_charts(results)),
        "system_groups": list(systems.system_groups(results, baseline)),
        "other_evaluations": list(systems.other_evaluations(results)),
    }


def _headline(results: Results) -> dict[str, int]:
    figures = {
        f"{code} articles": results.manifests[f"extract/{code}"].tally.kept["articles"]
        for code in results.scopes("extract")
    }
    for corpus in results.corpora:
        for what in ("documents", "passages"):
            figures[f"{corpus.direction} {what}"] = sum(
                corpus.manifest.tally.kept[f"{split} {what}"] for split in SPLITS
            )
    return figures | ({"trained models": count} if (count := len(results.scopes("models"))) else {})


def _page(
    results: Results, headline: dict[str, int], sections: dict[str, list[Any]], corpora: list[Any], is_cut: bool
) -> str:
    templates = Environment(
        loader=PackageLoader("corpusbuild.reporting", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    templates.filters["number"] = "{:,}".format
    style, script = (
        (files("corpusbuild.reporting") / "page" / name).read_text("utf-8") for name in ("report.css", "articles.js")
    )
    return templates.get_template("report.html").render(
        name=results.workdir.root.resolve().name,
        version=__version__,
        style=style,
        script=script,
        script_digest=b64encode(sha256(script.encode()).digest()).decode(),
        headline=headline,
        corpora=corpora,
        is_cut=is_cut,
        **sections,
    )
