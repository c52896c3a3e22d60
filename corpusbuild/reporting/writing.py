"""The report command."""

from base64 import b64encode
from collections import Counter
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import write_text
from corpusbuild.core.options import SPLITS, check_output, choose, listed
from corpusbuild.core.version import __version__
from corpusbuild.planning.states import plan
from corpusbuild.reporting import distributions, statistics, systems, topics, training, trees
from corpusbuild.reporting.browser import browser_data
from corpusbuild.reporting.documents import all_documents, asked_for
from corpusbuild.reporting.parts import JSON_OPTIONS, Results
from corpusbuild.reporting.settings import ReportSettings
from corpusbuild.runtime.command import command
from corpusbuild.workspace.workdir import Workdir

MOST_BYTES = 9_500_000

_LEAST_ROOM = 1_000_000
# They share one scope, in this order.
_SCRIPTS = (
    "dom",
    "search",
    "corrections",
    "passage",
    "thresholds",
    "article",
    "browser",
    "review",
    "decisions",
    "reading",
    "main",
)


@command(ReportSettings)
def report(settings: ReportSettings) -> Path:
    """Write one HTML file about whichever stages have run, by default `report.html` in the work directory.

    It runs no model. `baseline` is the system that the others are tested against.
    `article` names pairs to include besides the sample. `review` draws that many passages to judge.
    """
    check_output(settings.output, None)
    directory, baseline = Workdir(settings.workdir), settings.baseline
    stages = plan(directory).stages
    if not stages:
        raise CorpusbuildError(
            f"{directory.root} holds no results yet. Run {directory.command('extract --dump FILE')} first."
        )
    whole = (directory.manifest(stage.stage) for stage in stages if stage.state not in ("damaged", "unfinished"))
    results = Results(
        directory,
        {manifest.stage: manifest for manifest in whole if manifest},
        {stage.stage: stage for stage in stages},
    )
    if baseline:
        choose(dict.fromkeys(scope.partition("/")[0] for scope in results.scopes("translations")), baseline, "baseline")
    documents = {str(corpus.direction): all_documents(corpus) for corpus in results.corpora}
    asked = asked_for(listed(settings.article), documents)
    asked_ids = {document.document_id for own in asked.values() for document in own}
    sections = {"stages": stages, **_sections(results, baseline, asked_ids)}
    sections["lost"] = [
        (f"parallel/{langs}", Counter(filter(None, (one.lost_for for one in own)))) for langs, own in documents.items()
    ]
    headline, is_cut = _headline(results), False
    # What is left after the other sections is for the articles. Only a freak of a work directory has those cut too.
    while (room := MOST_BYTES - len(_page(results, headline, sections, [], is_cut).encode())) < _LEAST_ROOM:
        largest = max(sections, key=lambda name: len(repr(sections[name])))
        sections[largest], is_cut = sections[largest][: len(sections[largest]) // 2], True
    corpora = [
        browser_data(results, corpus, documents[langs], asked[langs], settings, room // len(documents))
        for corpus, langs in zip(results.corpora, documents, strict=True)
    ]
    path = Path(settings.output).expanduser() if settings.output else directory / "report.html"
    write_text(path, _page(results, headline, sections, corpora, is_cut))
    return path


def _sections(results: Results, baseline: str | None, asked: set[str]) -> dict[str, list[Any]]:
    return {
        "tables": list(statistics.corpus_tables(results)),
        "distributions": list(distributions.distribution_charts(results)),
        "topic_lists": list(topics.topic_lists(results)),
        "tree_samples": list(trees.tree_samples(results)),
        "curves": list(training.training_charts(results)),
        "system_groups": list(systems.system_groups(results, baseline, asked)),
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
    templates.policies["json.dumps_kwargs"] = JSON_OPTIONS
    templates.filters["number"] = "{:,}".format
    templates.filters["p_value"] = systems.shown_p_value
    folder = files("corpusbuild.reporting") / "page"
    style = "\n".join((folder / name).read_text("utf-8") for name in ("report.css", "browser.css"))
    script = "\n".join((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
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
