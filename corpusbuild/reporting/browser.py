"""All that the page's script knows of one corpus, cut to the room that the page has."""

import shlex
from collections.abc import Iterable
from typing import Any, TypeVar

from jinja2.utils import htmlsafe_json_dumps

from corpusbuild.cleaning.correcting import APPLIED, UNMATCHED, remembered_file, stored_file
from corpusbuild.cleaning.corrections import Corrections, Review, read_corrections
from corpusbuild.cleaning.filters import MEANINGS
from corpusbuild.cleaning.preview import MEASURES
from corpusbuild.cleaning.review import draw_sample, origin_of
from corpusbuild.core.files import digest, file_digest, shortened
from corpusbuild.core.options import DEFAULT_WORKDIR, SPLITS
from corpusbuild.reporting.articles import Json, article_pairs
from corpusbuild.reporting.documents import Document, sample_of
from corpusbuild.reporting.folding import folding_table
from corpusbuild.reporting.parts import Results
from corpusbuild.reporting.settings import USUAL_REVIEW_SIZE, ReportSettings
from corpusbuild.reporting.thresholds import sweeps
from corpusbuild.workspace.corpus import Corpus

T = TypeVar("T")

JSON_OPTIONS: dict[str, Any] = {"ensure_ascii": False, "separators": (",", ":")}

_MOST_ROWS = 600
_MOST_ARTICLE_BYTES = 5_000_000
# Of the room, what the titles of the other documents may take.
_TITLE_SHARE = 0.6


def browser_data(
    results: Results,
    corpus: Corpus,
    documents: list[Document],
    asked: list[Document],
    settings: ReportSettings,
    room: int,
) -> Json:
    """`room` is in bytes. Corrections, the review's sample and the `asked` articles are never cut."""
    workdir, manifest = corpus.workdir, corpus.manifest
    corrections, unmatched = (
        read_corrections(stored_file(workdir, manifest, name), corpus.direction) for name in (APPLIED, UNMATCHED)
    )
    chosen = list(dict.fromkeys([*asked, *sample_of(documents)]))
    obstacle = _why_no_preview(results, corpus)
    swept = [] if obstacle else list(sweeps(corpus, corrections, {document.document_id for document in chosen}))
    pairs = list(article_pairs(results, corpus, chosen, corrections, swept))
    in_workdir = "" if settings.workdir == DEFAULT_WORKDIR else f" --workdir {shlex.quote(str(workdir.root))}"
    data = {
        "languages": list(corpus.direction),
        "total": len(documents),
        "lost": sum(bool(document.lost_for) for document in documents),
        "passages": sum(map(corpus.size, SPLITS)),
        "staleness": results.staleness(manifest.stage),
        "whyNoPreview": obstacle,
        "thresholds": {measure: manifest.settings.get(f"min_{measure}", 0) for measure in MEASURES},
        "counts": {sweep.measure: sweep.counts for sweep in swept},
        "meanings": MEANINGS,
        "folding": folding_table(corpus.direction),
        "cleanCommand": f"corpusbuild clean{_clean_options(results, corpus)}{in_workdir}",
        "reportCommand": f"corpusbuild report{in_workdir}",
        # Browsers give all local files one storage.
        "storageKey": f"corpusbuild {digest(str(workdir.root.resolve()), manifest.stage)}",
        "applied": corrections.model_dump(exclude_none=True),
        "unmatched": [correction.texts for correction in unmatched.decisions],
        "review": _review(corpus, corrections, settings.review).model_dump(exclude_none=True),
        "precision": manifest.details.get("precision"),
        "pairs": [pair | {"isAsked": True} for pair in pairs[: len(asked)]],
    }
    return _filled(data, dict(zip(chosen[len(asked) :], pairs[len(asked) :], strict=True)), documents, asked, room)


def _filled(
    data: Json, sample: dict[Document, Json], documents: list[Document], asked: list[Document], room: int
) -> Json:
    room -= _size(data)
    entries = {document: _title_entry(document) for document in documents if document not in asked}
    titles, used = _fitting(entries.items(), int(_TITLE_SHARE * room))
    shortened = (
        (document, pair | {"rows": pair["rows"][:_MOST_ROWS], "leftOut": len(pair["rows"][_MOST_ROWS:])})
        for document, pair in sample.items()
    )
    shown, _ = _fitting(shortened, min(room - used, _MOST_ARTICLE_BYTES))
    return data | {
        "pairs": sorted([*data["pairs"], *shown.values()], key=lambda pair: pair["titles"]),
        "others": sorted(entry for document, entry in titles.items() if document not in shown),
    }


def _fitting(items: Iterable[tuple[Document, T]], room: int) -> tuple[dict[Document, T], int]:
    fitting, used = {}, 0
    for document, value in items:
        if used + (size := _size(value)) <= room:
            fitting[document] = value
            used += size
    return fitting, used


def _size(value: Any) -> int:
    return len(htmlsafe_json_dumps(value, **JSON_OPTIONS).encode()) + len(",")


def _title_entry(document: Document) -> list[str]:
    """As short as can be: the first title, then the second if it differs, then the reason if it is lost."""
    first, second = document.titles
    entry = [first or second, "" if not first or second == first else second, document.lost_for or ""]
    while not entry[-1]:
        entry.pop()
    return entry


def _review(corpus: Corpus, corrections: Corrections, size: int | None) -> Review:
    """One that is under way goes on, though its own corrections have changed the corpus."""
    earlier = corrections.review
    if earlier and not size and earlier.origin == origin_of(corpus.manifest):
        return earlier
    return draw_sample(corpus, corrections, size or USUAL_REVIEW_SIZE)


def _why_no_preview(results: Results, corpus: Corpus) -> str | None:
    manifest = corpus.manifest
    if manifest.command == "import":
        return "This corpus has not been cleaned"
    if f"dropped/{corpus.direction}" not in manifest.folders:
        return "An earlier release cleaned this corpus, and kept no reasons"
    if corpus.workdir.changed_input(manifest) or not manifest.input_stages.keys() <= results.manifests.keys():
        return "The passages that this corpus was chosen from have changed"
    file = remembered_file(corpus.workdir, manifest)
    if file and file_digest(file) not in map(shortened, manifest.input_files.values()):
        return f"{file.name} has changed since it was applied"
    return None


def _clean_options(results: Results, corpus: Corpus) -> str:
    options = f" --langs {corpus.direction}" if len(results.corpora) > 1 else ""
    # Or applying corrections would filter it for the first time.
    return options + (" --keep all" if corpus.manifest.command == "import" else "")
