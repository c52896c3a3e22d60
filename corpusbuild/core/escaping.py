"""Text that is to stay text inside markup."""

import re

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# A terminal obeys these: controls other than tab and LF, and the overrides of the writing direction.
_TERMINAL_CODES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e]")
_LATEX = {
    "±": r"$\pm$",
    "|": r"\textbar{}",
    "≤": r"$\leq$",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\^{}",
}


def markdown_escaped(text: str) -> str:
    """Escape text for one line of Markdown, or for a table's cell. An underscore inside a word is no markup."""
    return re.sub(r"([\\`*|<>\[\]&~]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", " ".join(text.split()))


def terminal_escaped(text: str) -> str:
    return _TERMINAL_CODES.sub(lambda code: ascii(code[0])[1:-1], text)


def latex_escaped(text: str) -> str:
    return re.sub(r"[&%$#_{}|≤±\\~^]", lambda mark: _LATEX.get(mark[0], f"\\{mark[0]}"), text)
