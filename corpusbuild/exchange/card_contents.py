"""The parts of an export's card that describe its data: the layout, the counts, the quality and the limits."""

from collections.abc import Iterator, Mapping

from corpusbuild.core.options import Split
from corpusbuild.exchange.summary import WHOLE, Group, Summary
from corpusbuild.workspace.genders import UNKNOWN

_HOLES_IN_SIDECAR = (
    "Where a document has holes, `holes_before` in `attribution.jsonl` lists the passages, counted from 0, that do not "
    "directly follow the one before."
)
_RUNS = "A run is a stretch of passages without a hole. The files in `runs/` name each run's document."
LAYOUTS = {
    "wikibio": f"A line has a title, the two sections and the two texts, between tabs. {_HOLES_IN_SIDECAR}",
    "moses": f"Each language has a file with a passage a line, and `.docids` names its document. {_HOLES_IN_SIDECAR}",
    "chat": f"A line has one passage as `messages`, a prompt and its reply, and its `document_id`. {_HOLES_IN_SIDECAR}",
    "marked-runs": f"Each language has a file with a passage a line. A line of `<d>` opens each run. {_RUNS}",
    "joined-runs": f"Each language has a file with a run a line, and `<sep>` between its passages. {_RUNS}",
    "tsv": "A line is a passage, without quoting.",
    "tmx": "A translation unit is a passage. Its other columns are `x-` properties.",
    "jsonl": "A line is a passage.",
    "huggingface": "A row is a passage. `translation` repeats its two texts by language.",
    "documents": "A line is a whole document.",
}
_FOLLOWS = ("source_follows, target_follows", "Whether that side comes directly after the document's previous passage")
_PASSAGE_COLUMNS = [
    ("source_text, target_text", "The two sides, each of one or more sentences"),
    ("document_id, passage_index", "The document, and the passage's place in it"),
    _FOLLOWS,
    ("source_title, source_url, source_revision_id", "The article. Each source column has a target twin"),
    ("source_section_path", "The headings above the passage"),
    ("source_section_index, source_paragraph_index, source_sentence_indices", "Its place in the article"),
    ("score", "How sure the aligner is that the sides are each other's best match, from 0 to 1"),
    ("equivalence", "The estimated probability that each side says all that the other says, and no more"),
    ("original_language", "The language in which the document was first written, if that is known"),
    ("source_as_translated", "Whether the article is at the revision that was translated, if that is known"),
    ("machine_share", "The share of the translated document that is unedited machine output, if that is known"),
    ("gender, gender_evidence", "The gender of the document's subject, and what it was read from"),
]
COLUMNS = {
    **dict.fromkeys(("tmx", "jsonl", "huggingface"), _PASSAGE_COLUMNS),
    "tsv": [("source, target", "The two texts"), ("document_id", "The document"), _FOLLOWS],
    "documents": [
        ("document_id, split, original_language, gender", "The document, and the gender of its subject"),
        ("source, target", "Each article's language, title, URL, revision and sections"),
        ("sections", "Headings, and paragraphs of numbered sentences. Held-out text is null in training documents"),
        ("translations", "The passages to train or score on, with the numbers of their sentences"),
        ("dropped", "Sentences that match but were dropped, with the reason. They are only context"),
    ],
}


def count_rows(summaries: Mapping[Split, Summary]) -> Iterator[tuple[str, ...]]:
    """Yield each split's documents and passages: in all, and by original language and gender where any is known."""
    known = {column for summary in summaries.values() for column, value in summary.passages if value != UNKNOWN}
    for split, summary in summaries.items():
        for group in sorted(group for group in summary.passages if group[0] in known):
            yield split, _label(group), f"{summary.documents[group]:,}", f"{summary.passages[group]:,}"


def _label(group: Group) -> str:
    column, value = group
    return "all" if group == WHOLE else f"{column.replace('_', ' ')}: {value}"


def on_contiguity(summaries: Mapping[Split, Summary]) -> str:
    passages = sum(summary.passages[WHOLE] for summary in summaries.values())
    neighbours = passages - sum(summary.documents[WHOLE] for summary in summaries.values())
    runs = sum(summary.runs for summary in summaries.values())
    if not neighbours:
        return "Each document has one passage, so there is no context."
    return (
        f"Of the passages that are not the first of their document, {(passages - runs) / neighbours:.0%} directly "
        f"follow the one before on both sides. A run without a hole has {passages / runs:.1f} passages on average."
    )


def on_equivalence(summaries: Mapping[Split, Summary]) -> str:
    if not (rated := sum(summary.rated for summary in summaries.values())):
        return "The passages have not been rated as translations."
    mean = sum(summary.equivalence for summary in summaries.values()) / rated
    return (
        f"An estimated {mean:.0%} of the {rated:,} rated passages are full translations. That is their mean "
        "equivalence, which a statistical model gives, and no reader's judgement."
    )


def limits(is_aligned: bool, summaries: Mapping[Split, Summary]) -> list[str]:
    found = []
    if is_aligned:
        found += [
            "The sentences were aligned and filtered by a program. Some pairs differ in a clause, a name or a number.",
            "The filters favour literal translations, so free ones are rarer here than in the articles.",
            "Wikipedia's translators may have edited machine output, and public models may have seen these articles.",
        ]
    if any(
        column == "gender" and value != UNKNOWN for summary in summaries.values() for column, value in summary.passages
    ):
        found.append("Genders were not checked with the people concerned, and some may be wrong.")
    return found
