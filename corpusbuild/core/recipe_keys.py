"""Reads the keys of a recipe or of config.yaml."""

import difflib
from collections.abc import Iterable
from typing import Any

from corpusbuild.core.errors import UsageError


def key_name(key: object) -> str:
    """Keys may have any letter case, and hyphens as on the command line."""
    return str(key).lower().replace("-", "_")


def checked_keys(content: Any, known: Iterable[str], where: str) -> dict[str, Any]:
    """Return a YAML mapping under the known spellings of its keys, and refuse any other key."""
    if not isinstance(content, dict):
        raise UsageError(f"Expected `key: value` lines in {where}.")
    spellings = {key_name(key): key for key in known}
    checked = {}
    for key, value in content.items():
        if key_name(key) not in spellings:
            close = difflib.get_close_matches(key_name(key), spellings, n=1)
            hint = f"Did you mean {spellings[close[0]]}?" if close else f"Keys are: {', '.join(spellings.values())}."
            raise UsageError(f"Unknown key '{key}' in {where}. {hint}")
        if spellings[key_name(key)] in checked:
            raise UsageError(f"The key '{key}' stands twice in {where}.")
        checked[spellings[key_name(key)]] = value
    return checked


def entries_of(section: Any) -> list[Any]:
    """A section is one entry or a list of them, and an empty entry asks for the defaults."""
    return [{} if entry is None else entry for entry in (section if isinstance(section, list) else [section])]
