"""A wiki's other names for its namespaces and magic words, which its dump's header leaves out."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import parse_json, read_lines, read_whole
from corpusbuild.languages.codes import site_of
from corpusbuild.wikitext.titles import CATEGORY, FILE, TEMPLATE

_KEYS = {FILE: "file_namespaces", TEMPLATE: "template_namespaces", CATEGORY: "category_namespaces"}
_SILENT_WORDS = ("defaultsort", "displaytitle")


def siteinfo_beside(dumps: Sequence[Path], language: str) -> Path | None:
    """Return the wiki's siteinfo file, the newest where there are several dates."""
    name = re.compile(rf"{site_of(language)}-(.*-)?siteinfo-namespaces\.json(\.gz)?", re.IGNORECASE)
    return max((path for dump in dumps for path in dump.parent.iterdir() if name.fullmatch(path.name)), default=None)


def rules_in_siteinfo(path: Path) -> dict[str, Any]:
    try:
        query = parse_json(read_whole(read_lines(path), path))["query"]
        names = [*query["namespaces"].values(), *query.get("namespacealiases", ())]
        rules: dict[str, Any] = {
            key: [str(name.get("*") or name.get("alias") or name["name"]) for name in names if name["id"] == number]
            for number, key in _KEYS.items()
        }
        words = {
            word["name"]: [f"{alias.rstrip(':')}:" for alias in word["aliases"]] for word in query.get("magicwords", ())
        }
    except (ValueError, KeyError, TypeError, AttributeError):
        raise CorpusbuildError(f"{path} is not a wiki's list of namespaces. Download it again, or remove it.") from None
    return rules | {
        "silent_templates": [
            re.escape(alias.lower().replace("_", " ")) for name in _SILENT_WORDS for alias in words.get(name, ())
        ],
        "templates": dict.fromkeys(words.get("formatnum", ()), "{1:number}"),
    }
