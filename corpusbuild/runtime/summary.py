"""A result's counts in words: totals with their units, and one kind of count on each line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

Counts = Mapping[str, int]

_MOST_PARTS = 8
# Counts that are parts of one total. The groups are the part and the unit.
_KEPT_PART = re.compile(r"(?P<part>(?:train|validation|test)(?: female| male)?) (?P<unit>\w+)")
_NOTED_PARTS = {
    r"gender (.+)": "pairs by gender",
    r"by (.+)": "pairs by evidence",
    r"original in (.+)": "pairs by original language",
    r"test passages original in (.+)": "test passages by original language",
    r"train passages original in (.+)": "train passages by original language",
    r"validation passages original in (.+)": "validation passages by original language",
    r"paragraphs by (.+)": "paragraphs by what cut them",
    r"unrendered (.+)": "gaps by template",
}
# What a kind of stage drops, unless the reason matches one of the patterns below.
_USUAL_UNITS = {
    "extract": "page",
    "pairs": "candidate pair",
    "download": "candidate",
    "imported": "row",
    "monolingual": "row",
}
_UNITS = {
    "end matter": "section",
    "^list item|on a line of its own|^line above|header$": "line",
    "^link ": "link",
    "^mark ": "mark",
    "article without a partner": "article",
    "^article pair": "article pair",
    "^unaligned|^monolingual|^sentence without": "sentence",
    "^machine translation beside|^second variant": "variant",
    "^subtree": "subtree",
    "^unit outside": "discourse unit",
    "^row |^unit ": "row",
    "^section ": "section",
}


def summary(
    kind: str, kept: Counts, dropped: Counts, noted: Counts, details: Mapping[str, Any]
) -> list[tuple[str, str]]:
    """Return the lines, each with the label of its group if it opens that."""
    groups = {
        "kept": list(kept_totals(kept)) or ["nothing"],
        "dropped": list(_dropped(kind, dropped)),
        "noted": list(_noted(noted)),
        "details": list(_details({name: value for name, value in details.items() if name != "changes"})),
    }
    if changes := details.get("changes"):
        groups["updated"] = ["{added:,} passages added, {changed:,} changed, {removed:,} removed".format(**changes)]
    return [("" if at else label, line) for label, lines in groups.items() for at, line in enumerate(lines)]


def kept_totals(kept: Counts) -> Iterator[str]:
    by_unit: dict[str, dict[str, int]] = defaultdict(dict)
    for what, count in kept.items():
        match = _KEPT_PART.fullmatch(what)
        by_unit[match["unit"] if match else what][match["part"] if match else ""] = count
    for unit, parts in by_unit.items():
        # A split's genders are parts of that split, and get a line of their own.
        genders = {part: count for part, count in parts.items() if " " in part and part.split()[0] in parts}
        splits = {part: count for part, count in parts.items() if part not in genders}
        yield _counted(sum(splits.values()), unit) + (f": {_largest_first(splits)}" if any(splits) else "")
        if genders:
            yield f"{unit} by gender: {_largest_first(genders)}"


def _dropped(kind: str, dropped: Counts) -> Iterator[str]:
    by_unit: dict[str, dict[str, int]] = defaultdict(dict)
    for reason, count in sorted(dropped.items(), key=lambda item: -item[1]):
        named = (unit for pattern, unit in _UNITS.items() if re.search(pattern, reason))
        by_unit[next(named, _USUAL_UNITS.get(kind, "passage"))][reason] = count
    for unit, reasons in by_unit.items():
        total = sum(reasons.values())
        heading = _counted(total, f"{unit}s")
        if len(reasons) == 1:
            yield f"{heading}: {next(iter(reasons))}"
        else:
            yield heading
            yield from (f"  {count:>{len(f'{total:,}')},} {reason}" for reason, count in reasons.items())


def _noted(noted: Counts) -> Iterator[str]:
    by_heading: dict[str, dict[str, int]] = defaultdict(dict)
    for what, count in noted.items():
        matches = ((re.fullmatch(pattern, what), heading) for pattern, heading in _NOTED_PARTS.items())
        if found := next(((match[1], heading) for match, heading in matches if match), None):
            by_heading[found[1]][found[0]] = count
        else:
            yield _counted(count, what)
    yield from (f"{heading}: {_largest_first(parts)}" for heading, parts in by_heading.items())


def _counted(count: int, plural: str) -> str:
    return f"{count:,} {plural}" if count != 1 else "1 " + re.sub(r"(?<=[a-rt-z])s\b", "", plural, count=1)


def _largest_first(parts: Counts) -> str:
    ranked = sorted(parts.items(), key=lambda item: (-item[1], item[0]))
    others = sum(count for _, count in ranked[_MOST_PARTS:])
    return ", ".join(
        [*(f"{count:,} {part}" for part, count in ranked[:_MOST_PARTS]), *[f"{others:,} others"] * bool(others)]
    )


def _details(details: Mapping[str, Any]) -> Iterator[str]:
    for name, value in details.items():
        values = value if isinstance(value, dict) else {"": value}
        shown = [f"{key} {text}".strip() for key, own in values.items() if (text := _shown(own))]
        if shown:
            yield f"{name.replace('_', ' ')}: {', '.join(shown)}"


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else value if isinstance(value, str) else ""
