"""Numbers, units and conversions, as the templates print them."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal

from corpusbuild.languages.profile import Profile, Unit
from corpusbuild.wikitext.inline import raised

_PLAIN_NUMBER = re.compile(r"(?<![\d.,&#])(\d+)(?:[.,](\d+))?(?![\d;])")
_AMOUNT = re.compile(r"[-−]?[0-9][0-9,]{0,19}(\.[0-9]{0,12})?")
_WHOLE_NUMBER = re.compile("[0-9]{1,4}")
_COMPOUND_UNITS = {("ft", "in"), ("st", "lb"), ("lb", "oz")}
_EXPONENT = re.compile(r"-?\d")
_ROUNDING = Context(prec=100, rounding=ROUND_HALF_UP)
_RANGE_WORDS = {
    "to": " to ",
    "and": " and ",
    "or": " or ",
    "by": " by ",
    "-": "–",
    "–": "–",
    "x": " × ",
    "to(-)": " to ",
    "and(-)": " and ",
}
_LAYOUTS = {
    "b": "{0} ({1})",
    "flip": "{0} ({1})",
    "or": "{0} or {1}",
    "comma": "{0}, {1}",
    "sqbr": "{0} &#91;{1}&#93;",
    "output only": "{1}",
    "out": "{1}",
}
_UNIT_ALIASES = {
    "°C": "C",
    "°F": "F",
    "acres": "acre",
    "lbs": "lb",
    "mi2": "sqmi",
    "ft2": "sqft",
    "kph": "km/h",
    "mi/h": "mph",
    "kmh": "km/h",
    "sqm": "m2",
    "sqkm": "km2",
    "feet": "ft",
    "foot": "ft",
    "mile": "mi",
    "miles": "mi",
    "knot": "kn",
    "knots": "kn",
}


def format_number(text: str, profile: Profile) -> str:
    formats = profile.formats

    def regroup(match: re.Match[str]) -> str:
        if "," in match[0] and formats.thousands == ",":
            return match[0]
        whole = match[1]
        last, others = formats.grouping
        groups = [whole[-last:], *(whole[max(end - others, 0) : end] for end in range(len(whole) - last, 0, -others))]
        return formats.thousands.join(reversed(groups)) + (formats.decimal + match[2] if match[2] else "")

    return in_local_digits(_PLAIN_NUMBER.sub(regroup, text), profile)


def in_local_digits(text: str, profile: Profile) -> str:
    """Write the digits in the language's own script, except those of an entity."""
    digits = str.maketrans("0123456789", profile.formats.digits)
    return re.sub(r"(&#\w+;)|[0-9]+", lambda run: run[1] or run[0].translate(digits), text)


def quantity(arguments: dict[str, str], profile: Profile) -> str | None:
    """Render an amount followed by units, each with an optional exponent: 2 500 km²."""
    if "1" not in arguments:
        return None
    text = format_number(arguments["1"], profile)
    for word in ("à", "et", "ou", "–"):
        if word in arguments:
            text += (word if word == "–" else f" {word} ") + format_number(arguments[word], profile)
    if "e" in arguments:
        text += " × 10" + raised(arguments["e"])
    for position in "234567":
        if value := arguments.get(position):
            text += raised(value) if _EXPONENT.fullmatch(value) else f" {value}"
    return re.sub(r"(?<=m)[23]\b", lambda match: raised(match[0]), text)


def convert(arguments: dict[str, str], profile: Profile, abbreviation: str = "out") -> str | None:
    """10 kilometres (6.2 mi)."""
    values = [arguments[position] for position in "1234567" if position in arguments]
    if len(values) > 3 and (values[1], values[3]) in _COMPOUND_UNITS:
        return _compound(values, arguments, profile, abbreviation)
    is_range = len(values) > 3 and values[1] in _RANGE_WORDS
    amounts, joiner, rest = (
        (values[:3:2], _RANGE_WORDS[values[1]], values[3:]) if is_range else (values[:1], "", values[1:])
    )
    precision = int(rest.pop()) if rest and _EXPONENT.fullmatch(rest[-1]) else None
    source = _unit(rest[0], profile) if len(rest) in (1, 2) else None
    if source is None or not all(map(_AMOUNT.fullmatch, amounts)):
        return None
    if rest[1:] == ["ftin"]:
        return (
            None if is_range or precision else _in_feet_and_inches(amounts[0], source, arguments, profile, abbreviation)
        )
    targets = [_unit(name, profile) for name in (rest[1] if rest[1:] else source.default).split()]
    amounts = [amount.replace(",", "").replace("−", "-") for amount in amounts]
    sides = [(amounts, source)]
    for target in targets:
        if target is None:
            return None
        figures = int(arguments["sigfig"]) if re.fullmatch("[1-9]", arguments.get("sigfig", "")) else None
        sides.append((_converted(amounts, source, target, precision, figures), target))
    if "flip" in (arguments.get("order"), arguments.get("disp")):
        sides[:2] = sides[1::-1]
    abbreviation = arguments.get("abbr", abbreviation)
    first, *others = (
        _phrase(numbers, joiner, unit, abbreviation in ("on", "out" if index else "in"), arguments, profile)
        for index, (numbers, unit) in enumerate(sides)
    )
    layout = _LAYOUTS.get(arguments.get("disp", "b"))
    return layout and layout.format(first, "; ".join(others))


def _compound(values: list[str], arguments: dict[str, str], profile: Profile, abbreviation: str) -> str | None:
    """6 feet 4 inches (1.93 m): converted as so many of the smaller unit."""
    large, small = _unit(values[1], profile), _unit(values[3], profile)
    if not (large and small and _WHOLE_NUMBER.fullmatch(values[0]) and _WHOLE_NUMBER.fullmatch(values[2])):
        return None
    total = int(values[0]) * round(large.size / small.size) + int(values[2])
    rest = values[4:] if values[4:] and not _EXPONENT.fullmatch(values[4]) else [large.default, *values[4:]]
    if values[3] == "in" and len(rest) == 1 and (target := _unit(rest[0], profile)):
        rest.append(str(math.floor(math.log10(200 * target.size))))  # A height is given to the centimetre.
    # The point keeps a round total from passing for a rough one.
    positional = {str(position): value for position, value in enumerate([f"{total}.", values[3], *rest], start=1)}
    output = convert(positional | {"disp": "out"}, profile)
    is_short = arguments.get("abbr", abbreviation) in ("on", "in")
    parts = (
        _phrase([amount], "", unit, is_short, arguments, profile)
        for amount, unit in ((values[0], large), (values[2], small))
    )
    return output and f"{' '.join(parts)} ({output})"


def _in_feet_and_inches(
    amount: str, unit: Unit, arguments: dict[str, str], profile: Profile, abbreviation: str
) -> str | None:
    """1.88 metres (6 ft 2 in)."""
    abbreviation = arguments.get("abbr", abbreviation)
    if (
        abbreviation not in ("on", "out")
        or arguments.keys() & {"disp", "order", "sigfig"}
        or not re.fullmatch("[0-9.]+", amount)
    ):
        return None
    feet, inches = divmod(round(float(amount) * unit.size / profile.formats.units["in"].size), 12)
    return f"{_phrase([amount], '', unit, abbreviation == 'on', arguments, profile)} ({feet} ft {inches} in)"


def _unit(name: str, profile: Profile) -> Unit | None:
    return profile.formats.units.get(_UNIT_ALIASES.get(name, name))


def _converted(amounts: list[str], source: Unit, target: Unit, precision: int | None, figures: int | None) -> list[str]:
    results = [(float(amount) * source.size + source.zero - target.zero) / target.size for amount in amounts]
    precisions = []
    for amount, result in zip(amounts, results, strict=True):
        magnitude = math.floor(math.log10(abs(result)) + 1e-12) if abs(result) > 1e-12 else 0
        # As precise as the input, and never coarser than two significant figures (whole degrees for temperatures).
        decimals = len(amount.partition(".")[2]) or len(amount.rstrip("0")) - len(amount)
        size = 1 if target.is_fine and float(amount).is_integer() else target.size
        scaled = math.floor(decimals + math.log10(2 * size / source.size))
        default = max(decimals, 0) if source.zero else max(scaled, 1 - magnitude)
        precisions.append(figures - 1 - magnitude if figures else default)
    step = Decimal(1).scaleb(-(max(precisions) if precision is None else precision))
    return [f"{Decimal(f'{result:.12g}').quantize(step, context=_ROUNDING):f}" for result in results]


def _phrase(
    numbers: list[str], joiner: str, unit: Unit, abbreviated: bool, arguments: dict[str, str], profile: Profile
) -> str:
    amount = joiner.join(format_number(number, profile).replace("-", "−") for number in numbers)
    if abbreviated or unit.zero:
        return f"{amount} {unit.symbol}"
    is_adjective = "on" in (arguments.get("adj"), arguments.get("sing"))
    name = unit.singular if is_adjective or numbers == ["1"] else unit.plural
    if arguments.get("sp") == "us":
        name = name.replace("metre", "meter")
    return f"{amount} {name}".replace(" ", "-") if is_adjective else f"{amount} {name}"
