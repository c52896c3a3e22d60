"""All that the page's script knows of one corpus, cut to the room that the page has."""

from collections.abc import Iterable
from typing import Any, TypeVar

from jinja2.utils import htmlsafe_json_dumps

from corpusbuild.cleaning.correcting import APPLIED, UNMATCHED, stored_file
from corpusbuild.cleaning.corrections import Corrections, Review, read_corrections
from corpusbuild.cleaning.preview import MEASURES
from corpusbuild.cleaning.reasons import MEANINGS
from corpusbuild.cleaning.review import draw_sample, origin_of
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.core.digests import digest
from corpusbuild.core.options import SPLITS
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
    cleaning = manifest.built_with(CleaningSettings)
    clean = "clean" + (f" --langs {corpus.direction}" if len(results.corpora) > 1 else "")
    status = results.statuses[manifest.stage]
    renewing = status.command if corpus.is_cleaned and status.state == "stale" and status.command else clean
    data = {
        "languages": list(corpus.direction),
        "total": len(documents),
        "lost": sum(bool(document.lost_for) for document in documents),
        "passages": sum(map(corpus.size, SPLITS)),
        "staleness": results.staleness(manifest.stage),
        "whyNoPreview": obstacle,
        "thresholds": {
            measure: getattr(cleaning, f"min_{measure}") if corpus.is_cleaned else 0 for measure in MEASURES
        },
        "counts": {sweep.measure: sweep.counts for sweep in swept},
        "meanings": MEANINGS,
        "folding": folding_table(corpus.direction),
        # Without --keep, applying corrections would filter an imported corpus for the first time.
        "cleanCommand": f"corpusbuild {clean}{'' if corpus.is_cleaned else ' --keep all'}{workdir.workdir_option}",
        "renewingCommand": f"corpusbuild {renewing}{workdir.workdir_option}",
        "reportCommand": f"corpusbuild report{workdir.workdir_option}",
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
    """Return a short entry: the first title, then the second if it differs, then the reason if the document is lost."""
    first, second = document.titles
    entry = [first or second, "" if not first or second == first else second, document.lost_for or ""]
    while not entry[-1]:
        entry.pop()
    return entry


def _review(corpus: Corpus, corrections: Corrections, size: int | None) -> Review:
    """A review that is under way goes on, though its own corrections have changed the corpus."""
    earlier = corrections.review
    if earlier and not size and earlier.origin == origin_of(corpus.manifest):
        return earlier
    return draw_sample(corpus, corrections, size or USUAL_REVIEW_SIZE)


def _why_no_preview(results: Results, corpus: Corpus) -> str | None:
    manifest = corpus.manifest
    if not corpus.is_cleaned:
        return "This corpus has not been cleaned"
    if f"dropped/{corpus.direction}" not in manifest.folders:
        return "The reasons for which passages were dropped are not stored"
    if corpus.workdir.changed_input(manifest) or not manifest.input_stages.keys() <= results.manifests.keys():
        return "The passages that this corpus was chosen from have changed"
    if not corpus.workdir.outdated_input(manifest) and (status := results.statuses[manifest.stage]).state == "stale":
        return f"This corpus is stale: {status.reason}"
    return None
