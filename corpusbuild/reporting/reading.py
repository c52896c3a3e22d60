"""The systems' translations, article by article, for the page's script."""

from collections import Counter
from collections.abc import Collection, Sequence
from heapq import nlargest

from corpusbuild.core.options import Split
from corpusbuild.evaluation.segments import in_common_segments
from corpusbuild.languages.words import TOKEN
from corpusbuild.reporting.articles import Json
from corpusbuild.reporting.documents import titles_of
from corpusbuild.reporting.parts import clipped, fitting, sampled
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import Translation

_MOST_DIFFERENT = 20


def reading_of(
    corpus: Corpus, split: Split, systems: dict[str, list[Translation]], asked: Collection[str], room: int
) -> Json:
    """The first system is the baseline. `asked` are ids of documents that are shown whatever the `room` in bytes."""
    segments = list(zip(*in_common_segments(list(systems.values())), strict=True))
    columns = corpus.columns(split, "document_id", "passage_index", "source_section_path")
    sections = {(document_id, index): clipped(" › ".join(path)) for document_id, index, path in columns}
    titles = titles_of(corpus, {rows[0].document_id for rows in segments})
    articles: dict[str, list[list[str]]] = {document_id: [] for document_id in titles}
    differences = []
    for rows in segments:
        first = rows[0]
        texts = [first.source_text, first.reference_text, *(row.translated_text for row in rows)]
        shown = articles[first.document_id]
        shown.append([sections.get((first.document_id, first.passage_index), ""), *map(clipped, texts)])
        # A single system differs from the reference.
        differences.append((_words_apart(texts[1 if len(rows) == 1 else 2 :]), first.document_id, len(shown) - 1))
    most = [entry for entry in nlargest(_MOST_DIFFERENT, differences) if entry[0]]
    order = dict.fromkeys([*(document_id for _, document_id, _ in most), *sampled(articles, len(articles), str)])
    chosen, _ = fitting(((name, articles[name]) for name in order if name not in asked), room)
    names = sorted([*chosen, *filter(articles.__contains__, asked)], key=lambda name: (name not in asked, titles[name]))
    return {
        "languages": list(corpus.direction),
        "systems": list(systems),
        "total": len(articles),
        "articles": [{"title": titles[name], "rows": articles[name]} for name in names],
        "mostDifferent": [[names.index(name), place] for _, name, place in most if name in names],
    }


def _words_apart(texts: Sequence[str]) -> int:
    """Return the most words that the first text and one of the others do not share."""
    first, *others = (Counter(TOKEN.findall(text)) for text in texts)
    return max((first - other).total() + (other - first).total() for other in others)
