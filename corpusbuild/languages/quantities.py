"""Whether two texts give different numbers for the same thing."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from corpusbuild.languages.numbers import digits_of, number_matches

# The words that multiply the number before them. In much of Europe, a billion is a million millions.
_SCALES = {
    r"百": (1e2,),
    r"(?:thousand|mille|mil|mila|tausend|duizend|тыс\w*|тис\w*|хиляд\w*|nghìn|ngàn)\b|천": (1e3,),
    r"[万萬만]": (1e4,),
    r"(?:mil+[ijhy]*[oóõãö][neo]\w*|mio|mln|млн|м[иі]л+[иіь]й?он\w*|triệu)\b": (1e6,),
    r"[亿億억]": (1e8,),
    r"(?:mil+[ijy]+[aá]r\w*|mrd|mld|млрд|м[иі]л+(?:иа|ья)рд\w*|tỷ)\b": (1e9,),
    r"bil+[ijhy]*[oóõã][neo]\w*": (1e9, 1e12),
    r"trillions?\b|兆": (1e12,),
}
_SCALE = re.compile("[ -]?(?:" + "|".join(f"({words})" for words in _SCALES) + ")", re.IGNORECASE)
# What one of each imperial unit is, in the metric units that translators convert it to.
_UNITS = {
    r"(?:square|sq\.?) (?:miles?|mi)": (2.59,),
    r"(?:square|sq\.?) (?:feet|foot|ft)": (0.0929,),
    r"nautical miles?|knots?": (1.852,),
    r"acres?": (0.4047, 4047, 0.004047),
    r"miles?|mi|mph": (1.609,),
    r"feet|foot|ft": (0.3048, 30.48),
    r"inch(?:es)?": (2.54, 25.4),
    r"yards?|yd": (0.9144,),
    r"pounds?|lbs?": (0.4536,),
    r"ounces?|oz": (28.35,),
    r"gallons?": (3.785, 4.546),
}
_UNIT = re.compile("[ -]?(?:" + "|".join(f"({words})" for words in _UNITS) + r")\b", re.IGNORECASE)
_FAHRENHEIT = re.compile(r" ?(?:° ?F|degrees Fahrenheit)\b")
_DECIMALS = re.compile(r"[.,](\d\d?)$")
# Translators round what they convert.
_ROUNDING = 0.1
# Each is compared with each, so a table of figures would take long.
_MOST_NUMBERS = 200


@dataclass(frozen=True)
class _Quantity:
    digits: str
    # What it can be worth.
    values: list[float]
    # A small number may stand before a word for its scale that is not known here.
    is_scale_known: bool
    in_metric_units: list[float]

    @classmethod
    def of(cls, number: re.Match[str]) -> "_Quantity":
        digits = digits_of(number[0])
        decimals = _DECIMALS.search(number[0])
        values = [float(digits) / 10 ** (len(decimals[1]) if decimals else 0)]
        end = number.end()
        while scale := _SCALE.match(number.string, end):
            values = list({value * factor for value in values for factor in _entry_of(_SCALES, scale)})
            end = scale.end()
        is_scaled = end > number.end()
        if is_scaled and digits != number[0] and not decimals:
            # In 1.234 million, the three digits may be decimals.
            values += [value / 1000 for value in values]
        unit = _UNIT.match(number.string, end)
        converted = [value * factor for value in values for factor in _entry_of(_UNITS, unit)] if unit else []
        if _FAHRENHEIT.match(number.string, end):
            # The sign is not read.
            converted = [abs(sign * values[0] - 32) / 1.8 for sign in (1, -1)]
        return cls(digits, values, is_scaled or values[0] >= 1000, converted)

    def looks_like(self, other: "_Quantity") -> bool:
        # Without closing zeros, since 250万 is 2.5 million.
        return self.digits.rstrip("0") == other.digits.rstrip("0")

    def agrees_with(self, other: "_Quantity") -> bool:
        if self.looks_like(other) and not (self.is_scale_known and other.is_scale_known):
            return True
        return (
            _are_close(self.values, other.values, 1e-12)
            or _are_close(self.in_metric_units, other.values, _ROUNDING)
            or _are_close(self.values, other.in_metric_units, _ROUNDING)
        )


def numbers_conflict(source: str, target: str) -> bool:
    """Say whether each side has a number that the other lacks, and the two seem to stand for the same thing.

    They do if they have as many digits, as 1901 and 1902 have, or differ only in scale, as 12,000 and 120,000 do.
    """
    if not (ours := _quantities(source)):
        return False
    theirs = _quantities(target)
    their_lone = _lone(theirs, ours)
    return any(
        len(one.digits) == len(other.digits) or one.looks_like(other)
        for one in _lone(ours, theirs)
        for other in their_lone
    )


def _quantities(text: str) -> list[_Quantity]:
    return list(map(_Quantity.of, number_matches(text)[:_MOST_NUMBERS]))


def _lone(quantities: list[_Quantity], others: list[_Quantity]) -> list[_Quantity]:
    return [quantity for quantity in quantities if not any(map(quantity.agrees_with, others))]


def _entry_of(table: Mapping[str, tuple[float, ...]], match: re.Match[str]) -> tuple[float, ...]:
    return list(table.values())[(match.lastindex or 1) - 1]


def _are_close(ours: list[float], theirs: list[float], tolerance: float) -> bool:
    return any(math.isclose(one, other, rel_tol=tolerance) for one in ours for other in theirs)
