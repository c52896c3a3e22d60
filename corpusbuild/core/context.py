"""The option --context, which training, translation and export share."""

from collections.abc import Sequence

from corpusbuild.core.options import listed, require_choice

CONTEXT_KINDS = ("title", "section", "topic", "previous")
CONTEXT_METAVAR = "|".join(CONTEXT_KINDS)


def context_kinds(given: str | Sequence[str]) -> tuple[str, ...]:
    """Return the kinds in one order, whether they were repeated or joined by commas."""
    names = [name for value in listed(given) for name in value.lower().replace(",", " ").split()]
    for name in names:
        require_choice(CONTEXT_KINDS, name, "context")
    return tuple(kind for kind in CONTEXT_KINDS if kind in names)
