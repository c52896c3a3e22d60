"""Finds the marks that say an article was translated from another wiki."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat

from corpusbuild.languages.profile import Profile
from corpusbuild.languages.scripts import name_normaliser
from corpusbuild.wiki.dump import RawPage
from corpusbuild.wikitext.titles import TALK, normalise_title
from corpusbuild.workspace.direction import normalise_code
from corpusbuild.workspace.schemas import Mark, record_of

_TEMPLATE = re.compile(r"\{\{([^{}|]{1,60}+)\|([^{}]*+)")
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}([-_][a-z]+)*|simple")
_OPENS_WITH_LANGUAGE = re.compile(rf"\s*+(?:(?:lang)?1\s*+=\s*+)?(?:{_LANGUAGE.pattern})\s*+\|")
# Content Translation words its edit summary differently on each wiki, but always links like this.
_SUMMARY_LINK = re.compile(r"\[\[:([a-z-]+):Special:Redirect/revision/(\d{1,18})\|([^\[\]]+)\]\]")
_REVISION = re.compile(r"(?:.*[?&;]oldid=)?([0-9]{1,18})(?:[&#].*)?")
_DATE = re.compile(r"[0-9]{1,4}[-/. ].*[0-9]{2}")
_NAMED = re.compile(r"\s*+([\w -]++)\s*+=(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class PossibleMark(Mark):
    """A template of another name with a mark's arguments. It may turn out to be a redirect to one."""

    template: str = ""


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
                yield from _marks_in(body, title, place)
            elif name not in self._inline and _OPENS_WITH_LANGUAGE.match(body):
                yield from (PossibleMark(**record_of(mark), template=name) for mark in _marks_in(body, title, place))
        for revision_id, comment in () if is_talk else (*page.earlier_comments, (page.revision_id, page.comment)):
            for code, original_id, original in _SUMMARY_LINK.findall(comment):
                language = normalise_code(code)
                yield Mark(title, language, normalise_title(original), "edit summary", int(original_id), revision_id)


def _marks_in(body: str, title: str, place: str) -> Iterator[Mark]:
    values, named = [], {}
    for argument in body.split("|"):
        if match := _NAMED.fullmatch(argument):
            named[match[1].rstrip().lower()] = match[2].strip()
        else:
            values.append(argument.strip())
    for position in sorted(int(key) for key in named if re.fullmatch("[1-9]", key)):
        values.insert(position - 1, named[str(position)])
    # A language and a title are followed by the revision, or by a date and then the revision, or by a comment.
    code, original, third, fourth, fifth = [*values, *[""] * 5][:5]
    revisions = [fourth, fifth] if _DATE.fullmatch(third) or not third else [third, ""]
    originals = [
        (
            code,
            original,
            named.get("version") or named.get("oldid") or revisions[0],
            named.get("insertversion") or revisions[1],
        )
    ]
    # French marks may name further originals, each as language, title and revision.
    originals += zip(values[3::3], values[4::3], [*values[5::3], ""], repeat(""))
    originals += [(named.get(f"lang{n}", ""), named.get(f"art{n}", ""), named.get(f"id{n}", ""), "") for n in "12345"]
    for code, original, *ids in originals:
        if _LANGUAGE.fullmatch(code) and (original := normalise_title(html.unescape(original).strip("[]"))):
            original_id, own_id = (((match := _REVISION.fullmatch(text)) and int(match[1])) or None for text in ids)
            yield Mark(title, normalise_code(code), original, place, original_id, own_id)
