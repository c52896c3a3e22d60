"""Page titles, as MediaWiki compares them."""

from functools import lru_cache
from urllib.parse import quote

from corpusbuild.languages.codes import host_of

# Namespaces.
ARTICLE, TALK, FILE, TEMPLATE, CATEGORY = 0, 1, 6, 10, 14


@lru_cache(maxsize=50_000)
def normalise_title(title: str) -> str:
    title = " ".join(title.partition("#")[0].replace("_", " ").replace("\u200e", "").split())
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title


def without_qualifier(title: str) -> str:
    """`Jean Roy (peintre)` gives `Jean Roy`."""
    return title.rpartition(" (")[0] if title.endswith(")") and " (" in title else title


def article_url(language: str, title: str) -> str:
    path = quote(title.replace(" ", "_"), safe="/:(),!*;@$")
    return f"https://{host_of(language)}/wiki/{path}"
