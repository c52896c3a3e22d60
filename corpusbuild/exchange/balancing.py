"""`export --balance gender`: as many documents on women as on men, and about as many passages."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from corpusbuild.core.digests import digest
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import Split
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.genders import UNKNOWN, document_genders
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import FEMALE, MALE


def balanced_by_gender(corpus: Corpus, splits: Iterable[Split], tally: Tally) -> dict[Split, set[str]]:
    """Return the documents to write. Other genders are too few to cut the rest down to, and are all kept."""
    chosen: dict[Split, set[str]] = {}
    for split in splits:
        genders = document_genders(corpus, split)
        sizes = Counter(document for (document,) in corpus.columns(split, "document_id"))
        groups = (
            {document: size for document, size in sizes.items() if genders[document] == group}
            for group in (FEMALE, MALE)
        )
        fewer, more = sorted(groups, key=len)
        others = (document for document, group in genders.items() if group not in (FEMALE, MALE, UNKNOWN))
        chosen[split] = {*fewer, *of_like_sizes(fewer.values(), more), *others}
        for document, group in genders.items():
            if document in chosen[split]:
                tally.kept.update({f"{split} {group} documents": 1, f"{split} {group} passages": sizes[document]})
            else:
                why = "of unknown gender" if group == UNKNOWN else f"beyond the balance ({group})"
                tally.dropped[f"passage {why}"] += sizes[document]
    if not any(tally.kept[f"{split} {FEMALE} documents"] for split in chosen):
        raise CorpusbuildError(
            f"There is nothing to balance: no exported split of {corpus.stored_as} has both a woman and a man. "
            "Genders come from the Wikidata file of `extract`, categories, pronouns or an imported column."
        )
    return chosen


def of_like_sizes(wanted: Iterable[int], sizes: Mapping[str, int]) -> list[str]:
    """Return a document for each wanted size: the nearest to it, after making up for the earlier ones.

    Lots break ties.
    """
    by_size = defaultdict(list)
    for document in sorted(sizes, key=digest):
        by_size[sizes[document]].append(document)
    chosen, lacking = [], 0
    for size in sorted(wanted, reverse=True):
        _, nearest = min((abs(other - size - lacking), other) for other in by_size)
        chosen.append(by_size[nearest].pop())
        lacking += size - nearest
        if not by_size[nearest]:
            del by_size[nearest]
    return chosen
