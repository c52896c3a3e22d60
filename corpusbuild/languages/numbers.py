"""Numbers in text, and whether two texts give different numbers for the same thing."""

import re
import unicodedata

NUMBER = r"\d{1,3}(?:[ ,.'’]\d{3})+(?!\d)|\d+"

_DIGIT = re.compile(r"\d")
_DATE = re.compile(r"(?<![\d.])(\d\d?)\.(\d\d?)\.(?=\d)")
_SHORT_RANGE = re.compile(r"(?<!\d)((\d\d)\d\d ?[-–—/] ?)(?=\d\d(?![-–/\d]))")
_NUMBER = re.compile(rf"(?:{NUMBER})(?:[.,]\d\d?(?!\d))?")
_NEXT_MYRIAD = re.compile(r"(?<=\d)[万萬亿億](\d{1,4})(?!\d)")
_MONTH = re.compile(r"\d+月")


def digits_of(number: str) -> str:
    return "".join(str(unicodedata.decimal(digit)) for digit in number if digit.isdecimal()).lstrip("0") or "0"


def numbers_conflict(source: str, target: str) -> bool:
    """Say whether each side has a number that the other lacks, of as many digits: 1901 against 1902, but not against
    45.
    """
    if not (ours := numbers_in(source)):
        return False
    theirs = numbers_in(target)
    return bool(_lengths_of_lone(ours, theirs) & _lengths_of_lone(theirs, ours))


def numbers_in(text: str) -> list[str]:
    """Months go, since the other side may name them. 1914–18 is read as 1914–1918, and 2万5000 as 25000."""
    if not _DIGIT.search(text := unicodedata.normalize("NFKC", text)):
        return []
    text = _MONTH.sub(" ", _DATE.sub(r"\1; ", text))
    text = _NEXT_MYRIAD.sub(lambda match: match[1].zfill(4), text)
    return [digits_of(number) for number in _NUMBER.findall(_SHORT_RANGE.sub(r"\1\2", text))]


def _lengths_of_lone(numbers: list[str], others: list[str]) -> set[int]:
    # Without closing zeros, since 250万 is 2.5 million.
    known = {other.rstrip("0") for other in others}
    return {len(number) for number in numbers if number.rstrip("0") not in known}
