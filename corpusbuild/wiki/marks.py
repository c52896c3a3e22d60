"""Finds the marks that say an article was translated from another wiki."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corpusbuild.languages.profile import Profile
from corpusbuild.languages.scripts import name_normaliser
from corpusbuild.wiki.dump import RawPage
from corpusbuild.wikitext.titles import TALK, normalise_title
from corpusbuild.workspace.direction import normalise_code
from corpusbuild.workspace.schemas import Mark

_TEMPLATE = re.compile(r"\{\{([^{}|]{1,60}+)\|([^{}]*+)")
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}([-_][a-z]+)*|simple")
_OPENS_WITH_LANGUAGE = re.compile(rf"\s*+(?:(?:lang)?1\s*+=\s*+)?(?:{_LANGUAGE.pattern})\s*+\|")
# Content Translation words its edit summary differently on each wiki, but always links like this.
_SUMMARY_LINK = re.compile(r"\[\[:([a-z-]+):Special:Redirect/revision/\d+\|([^\[\]]+)\]\]")
_NAMED = re.compile(r"\s*+([\w -]++)\s*+=(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class PossibleMark(Mark):
    """A template of another name with a mark's arguments. It may turn out to be a redirect to one."""

    template: str


class MarkFinder:
    def __init__(self, profile: Profile) -> None:
        self._fold = name_normaliser(profile)
        self._names = set(map(self._fold, profile.translation_marks))
        self._inline = {self._fold(name) for names in profile.templates for name in names.split(", ")}

    def aliases(self, template_redirects: Iterable[tuple[str, str]]) -> set[str]:
        return {self._name(title) for title, target in template_redirects if self._name(target) in self._names}

    def _name(self, written: str) -> str:
        return self._fold(written.rpartition(":")[2])

    def find(self, page: RawPage, text: str) -> Iterator[Mark]:
        """`text` is the page's wikitext without comments. A talk page speaks for its article."""
        is_talk = page.namespace == TALK
        title, place = (page.title.partition(":")[2], "talk page") if is_talk else (page.title, "article")
        for written, body in _TEMPLATE.findall(text):
            name = self._name(written)
            if name in self._names:
                yield from (Mark(title, *original, place) for original in _originals(body))
            elif name not in self._inline and _OPENS_WITH_LANGUAGE.match(body):
                yield from (PossibleMark(title, *original, place, name) for original in _originals(body))
        for code, original in [] if is_talk else _SUMMARY_LINK.findall(page.comment):
            yield Mark(title, normalise_code(code), normalise_title(original), "edit summary")


def _originals(body: str) -> Iterator[tuple[str, str]]:
    values, named = [], {}
    for argument in body.split("|"):
        if match := _NAMED.fullmatch(argument):
            named[match[1].rstrip()] = match[2].strip()
        else:
            values.append(argument.strip())
    for position in sorted(int(key) for key in named if re.fullmatch("[1-9]", key)):
        values.insert(position - 1, named[str(position)])
    # French marks may name several originals, each as language, title and revision.
    pairs = [*zip(values[::3], values[1::3], strict=False)]
    pairs += [(named.get(f"lang{number}", ""), named.get(f"art{number}", "")) for number in "12345"]
    for code, title in pairs:
        if _LANGUAGE.fullmatch(code) and (title := normalise_title(html.unescape(title).strip("[]"))):
            yield normalise_code(code), title
