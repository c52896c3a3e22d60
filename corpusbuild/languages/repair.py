"""Undoes what careless tools do to a text."""

from ftfy import fix_encoding
from ftfy.fixes import unescape_html


def repaired(text: str) -> str:
    """Decode HTML entities, and UTF-8 that was read in another encoding. Quotes and spacing stay as they are."""
    return fix_encoding(unescape_html(text))
