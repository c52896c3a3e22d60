"""All that the page's script knows of one corpus, cut to the room that the page has."""

import shlex
from dataclasses import asdict, dataclass

from corpusbuild.cleaning.correcting import APPLIED, UNMATCHED, stored_file
from corpusbuild.cleaning.corrections import Corrections, Review, read_corrections
from corpusbuild.cleaning.preview import MEASURES
from corpusbuild.cleaning.reasons import MEANINGS
from corpusbuild.cleaning.review import corpus_identity, draw_sample, origin_of
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.core.digests import digest
from corpusbuild.core.files import read_json, write_json
from corpusbuild.core.options import SPLITS
from corpusbuild.reporting.articles import Json, article_pairs
from corpusbuild.reporting.documents import Document, sample_of
from corpusbuild.reporting.folding import folding_table
from corpusbuild.reporting.parts import Results, fitting, json_size
from corpusbuild.reporting.settings import USUAL_REVIEW_SIZE, ReportSettings
from corpusbuild.reporting.thresholds import sweeps
from corpusbuild.workspace.corpus import Corpus

_MOST_ROWS = 600
_MOST_ARTICLE_BYTES = 5_000_000
# Of the room, what the titles of the other documents may take.
_TITLE_SHARE = 0.6


@dataclass(frozen=True)
class _AskedReview:
    """The last --review, and the corpus that it was given for."""

    size: int
    corpus: str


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
    # The commands are run in the folder that the browser saves to.
    place = f" --workdir {shlex.quote(str(workdir.root.resolve()))}"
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
        "cleanCommand": f"corpusbuild {clean}{'' if corpus.is_cleaned else ' --keep all'}{place}",
        "renewingCommand": f"corpusbuild {renewing}{place}",
        "reportCommand": f"corpusbuild report{place}",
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
    room -= json_size(data)
    entries = {document: _title_entry(document) for document in documents if document not in asked}
    titles, used = fitting(entries.items(), int(_TITLE_SHARE * room))
    shortened = (
        (document, pair | {"rows": pair["rows"][:_MOST_ROWS], "leftOut": len(pair["rows"][_MOST_ROWS:])})
        for document, pair in sample.items()
    )
    shown, _ = fitting(shortened, min(room - used, _MOST_ARTICLE_BYTES))
    return data | {
        "pairs": sorted([*data["pairs"], *shown.values()], key=lambda pair: pair["titles"]),
        "others": sorted(entry for document, entry in titles.items() if document not in shown),
    }


def _title_entry(document: Document) -> list[str]:
    """Return a short entry: the first title, then the second if it differs, then the reason if the document is lost."""
    first, second = document.titles
    entry = [first or second, "" if not first or second == first else second, document.lost_for or ""]
    while not entry[-1]:
        entry.pop()
    return entry


def _review(corpus: Corpus, corrections: Corrections, size: int | None) -> Review:
    """A review that is under way goes on, though its own corrections have changed the corpus."""
    path = corpus.workdir / f"reviews/{corpus.direction}.json"
    identity = corpus_identity(corpus.manifest.files)
    asked = _AskedReview(size, identity) if size else None
    if asked and corpus.workdir.is_writable:
        write_json(path, asdict(asked))
    asked = asked or (read_json(path, _AskedReview, "Delete it.") if path.exists() else None)
    earlier = corrections.review
    if earlier and earlier.origin == origin_of(corpus.manifest) and not (asked and asked.corpus == identity):
        return earlier
    return draw_sample(
        corpus, corrections, asked.size if asked else len(earlier.sample) if earlier else USUAL_REVIEW_SIZE
    )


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
