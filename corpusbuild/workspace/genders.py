"""The groups by which a corpus is balanced, and its translations are scored."""

from corpusbuild.core.options import Split
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.schemas import FEMALE, MALE

UNKNOWN = "unknown"

_GROUPS = {"trans woman": FEMALE, "cisgender woman": FEMALE, "trans man": MALE, "cisgender man": MALE}


def gender_group(gender: str | None) -> str:
    """All women are one group, and all men. Any other value is a group of its own."""
    return "; ".join(sorted({_GROUPS.get(value, value) for value in (gender or UNKNOWN).split("; ")}))


def document_genders(corpus: Corpus, split: Split) -> dict[str, str]:
    """Return each document's group. It is unknown where imported rows of one document differ."""
    stated: dict[str, set[str]] = {}
    for document_id, gender in dict.fromkeys(corpus.columns(split, "document_id", "gender")):
        stated.setdefault(document_id, set()).update([gender_group(gender)] if gender else [])
    return {document_id: groups.pop() if len(groups) == 1 else UNKNOWN for document_id, groups in stated.items()}
