"""Turns inline templates into the text that a reader sees, by the rules in the language's file."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from corpusbuild.languages.profile import Profile
from corpusbuild.languages.scripts import name_normaliser
from corpusbuild.wikitext.brackets import Template
from corpusbuild.wikitext.template_functions import FILTERS, FUNCTIONS

_FIELD = re.compile(r"\{([^{}]+)\}")
_HIDDEN = re.compile(r"\{~([^{}]*)\}")
_OPTIONAL = re.compile(r"<([^<>]+)>")


class _MissingArgumentError(Exception):
    pass


@dataclass(frozen=True)
class _Form:
    """One of a rule's alternatives."""

    function: str | None
    # Odd ones are optional.
    pieces: list[str]
    # The arguments that it prints, or knows to be invisible. None for all.
    known: frozenset[str] | None

    def leaves_unread(self, arguments: Mapping[str, str], invisible: frozenset[str]) -> bool:
        return self.known is not None and not invisible.issuperset(arguments.keys() - self.known)


@cache
def _forms(rule: str) -> list[_Form]:
    forms = []
    for written in rule.split(" || "):
        text, hidden = _HIDDEN.sub("", written), _HIDDEN.findall(written)
        function = text[1:] if text.startswith("@") else None
        fields = [FUNCTIONS[function].reads] if function else [field.split(":")[0] for field in _FIELD.findall(text)]
        names = {name for field in (*fields, *hidden) for name in field.lower().split("|")}
        # What comes before a printed argument is a code or a link's target.
        last = max((int(name) for name in names if name.isdecimal() and len(name) < 3), default=0)
        names |= set(map(str, range(last)))
        forms.append(_Form(function, _OPTIONAL.split(text), None if "" in names else frozenset(names)))
    return forms


def lenient(rule: str) -> str:
    """Return the rule so that all the arguments it does not name are invisible, unless it says which are."""
    return rule if not rule or _HIDDEN.search(rule) else " || ".join(f"{form}{{~}}" for form in rule.split(" || "))


class TemplateRenderer:
    def __init__(self, profile: Profile, aliases: Mapping[str, str]) -> None:
        self._profile, self._aliases, self._fold = profile, aliases, name_normaliser(profile)
        self._named: dict[str, str] = {}
        for names, rule in profile.templates.items():
            for name in names.split(", "):
                self._named.setdefault(self._fold(name), rule)
        self._patterns = [
            (re.compile(pattern, re.IGNORECASE), rule) for pattern, rule in profile.template_patterns.items()
        ]
        self._silent = re.compile("|".join(profile.silent_templates), re.IGNORECASE)
        self._prefixes = set(map(self._fold, profile.template_namespaces))
        self._invisible = frozenset(profile.invisible_arguments)
        self._found: dict[str, tuple[str | None, dict[str, str]]] = {}

    def useful_aliases(self, redirects: Iterable[tuple[str, str]]) -> dict[str, str]:
        """Return the redirects between template pages that lead from a name without a rule to one with."""
        names = ((title.partition(":")[2], target.partition(":")[2]) for title, target in redirects)
        return {self._fold(name): target for name, target in names if self.has_rule(target) and not self.has_rule(name)}

    def render(self, template: Template) -> str | None:
        """Return None when no rule fits, or when the rule lacks an argument or would drop a visible one."""
        if template.name not in self._found:
            self._found[template.name] = self._find_rule(template.name)
        rule, given = self._found[template.name]
        if not rule:
            return rule
        arguments = template.arguments | given
        for form in _forms(rule):
            if form.leaves_unread(template.arguments, self._invisible):
                continue
            if (text := self._filled(form, arguments)) is not None:
                return text
        return None

    def _filled(self, form: _Form, arguments: dict[str, str]) -> str | None:
        if form.function:
            return FUNCTIONS[form.function].render(arguments, self._profile)
        pieces = []
        for index, piece in enumerate(form.pieces):
            try:
                pieces.append(_FIELD.sub(lambda field: self._fill(field[1], arguments), piece))
            except _MissingArgumentError:
                if not index % 2:
                    return None
        return "".join(pieces)

    def has_rule(self, name: str) -> bool:
        return self._find_rule(name)[0] is not None

    def _find_rule(self, written: str) -> tuple[str | None, dict[str, str]]:
        """Return the rule, and the arguments that come from the name itself."""
        written, given = written.strip(), {}
        prefix, colon, rest = written.partition(":")
        if colon and self._fold(prefix) in self._prefixes:
            written = rest.strip()
        elif colon:  # A parser function, such as formatnum:12000.
            written, given = f"{prefix}:", {"1": rest.strip()}
        written = self._aliases.get(self._fold(written), written)
        name, given = self._fold(written), given | {"0": written}
        if name in self._named:
            return self._named[name], given
        if self._silent.fullmatch(name):
            return "", given
        for pattern, rule in self._patterns:
            if match := pattern.fullmatch(name):
                groups = {f"match{number}": group for number, group in enumerate(match.groups(), 1) if group}
                return rule, given | groups
        return None, given

    def _fill(self, field: str, arguments: dict[str, str]) -> str:
        names, *filters = field.split(":")
        value = next((arguments[name] for name in names.lower().split("|") if name in arguments), None)
        for name in filters:
            value = value and FILTERS[name](value, self._profile)
        if value is None:
            raise _MissingArgumentError
        return value


def rule_problem(rule: str) -> str | None:
    for form in _HIDDEN.sub("", rule).split(" || "):
        if form.startswith("@") and form[1:] not in FUNCTIONS:
            return f"names no function; there are @{', @'.join(FUNCTIONS)}"
    unknown = [name for field in _FIELD.findall(rule) for name in field.split(":")[1:] if name not in FILTERS]
    return f"has the unknown filter '{unknown[0]}'; there are {', '.join(FILTERS)}" if unknown else None
