"""Private-use characters that hold the places of links and gaps while a section is cleaned and split."""

import re

from corpusbuild.languages.sentences import STAND_INS, UNSEEN
from corpusbuild.wikitext.brackets import OverLimitError
from corpusbuild.wikitext.titles import normalise_title

MARKER = re.compile(f"[{UNSEEN}{STAND_INS}]")

_LINK = re.compile(f"([{UNSEEN}])")
_GAP = re.compile(f"[{STAND_INS}]")
# Attached to the end of a sentence or clause, with no word attached to it.
_GAPS_LIKE_FOOTNOTES = re.compile(f'[{STAND_INS}](?<=[.!?。"”»,;].)[{STAND_INS}]*+(?= |$)')
_FIRST_LINK, _FIRST_GAP = ord(UNSEEN[0]), ord(STAND_INS[0])
_CAPACITY = ord(UNSEEN[-1]) - _FIRST_LINK


def without_markers(text: str) -> str:
    # Only text beyond the Basic Multilingual Plane can hold one, which its size in UTF-16 shows quickest.
    return text if len(text.encode("utf-16-le", "surrogatepass")) == 2 * len(text) else MARKER.sub("", text)


class Markers:
    def __init__(self) -> None:
        self._targets: list[str] = []
        self._gaps: list[str] = []

    def links(self, targets: list[str]) -> list[str]:
        first = _FIRST_LINK + len(self._targets)
        self._targets += targets
        if len(self._targets) > _CAPACITY:
            raise OverLimitError("section with too many links")
        return list(map(chr, range(first, first + len(targets))))

    def gap(self, template_name: str) -> str:
        self._gaps.append(template_name)
        if len(self._gaps) > _CAPACITY:
            raise OverLimitError("section with too many templates")
        return chr(_FIRST_GAP + len(self._gaps) - 1)

    def without_footnotes(self, paragraph: str) -> str:
        return _GAPS_LIKE_FOOTNOTES.sub("", paragraph) if self._gaps else paragraph

    def take_out(self, sentence: str) -> tuple[str, list[str], list[str]]:
        """Return the bare sentence, the titles that it links to, and the templates that left gaps in it."""
        if sentence.isascii():
            return sentence, [], []
        pieces = _LINK.split(sentence)
        text = "".join(pieces[::2])
        links = [title for mark in pieces[1::2] if (title := normalise_title(self._targets[ord(mark) - _FIRST_LINK]))]
        if not self._gaps or not (gaps := _GAP.findall(text)):
            return text, links, []
        return _GAP.sub("", text), links, [self._gaps[ord(mark) - _FIRST_GAP] for mark in gaps]
