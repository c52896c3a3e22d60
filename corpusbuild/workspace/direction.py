"""Language codes, and which way a corpus or a model goes."""

import re
from collections.abc import Collection
from typing import NamedTuple

from corpusbuild.core.errors import UsageError
from corpusbuild.languages.codes import COMPOUND_CODES, current_code

SIDES = ("source", "target")
_CODE = re.compile(r"[a-z]{2,12}(_[a-z]+)*")


class Direction(NamedTuple):
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"

    @property
    def reversed(self) -> "Direction":
        return Direction(self.target, self.source)

    def as_named_in(self, codes: Collection[str]) -> "Direction":
        """A renamed wiki may be stored under either of its codes."""
        stored = {current_code(code): code for code in codes}
        return Direction(*(code if code in codes else stored.get(current_code(code), code) for code in self))


def normalise_code(code: str) -> str:
    """Hyphens separate the two languages of a pair, so zh-yue is spelled zh_yue, as in its dump's name."""
    return code.strip().lower().replace("-", "_")


def parse_language(code: str) -> str:
    if not _CODE.fullmatch(normalise_code(code)):
        raise UsageError(f"'{code}' is not a language code. Use Wikipedia's, such as fr or zh_yue.")
    return normalise_code(code)


def parse_direction(langs: str) -> Direction:
    written = langs.strip().lower()
    for code in COMPOUND_CODES:
        if written.count("-") > 1:
            written = written.replace(code.replace("_", "-"), code)
    codes = written.split("-")
    if len(codes) != 2 or codes[0] == codes[1] or not all(_CODE.fullmatch(code) for code in codes):
        raise UsageError(f"--langs takes two different language codes, source first, such as fr-en; not '{langs}'.")
    return Direction(*codes)


def direction_between(languages: Collection[str]) -> Direction | None:
    """Return the one direction that a set of languages allows, if any. Of two, English is the target."""
    if len(languages) != 2 or "en" not in languages:
        return None
    return Direction(next(code for code in languages if code != "en"), "en")
