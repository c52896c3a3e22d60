"""Finds the numbers in a text."""

import re
import unicodedata

NUMBER = r"\d{1,3}(?:[ ,.'’]\d{3})+(?!\d)|\d+"

_DIGIT = re.compile(r"\d")
_DATE = re.compile(r"(?<![\d.])(\d\d?)\.(\d\d?)\.(?=\d)")
_SHORT_RANGE = re.compile(r"(?<!\d)((\d\d)\d\d ?[-–—/] ?)(?=\d\d(?![-–/\d]))")
_NUMBER = re.compile(rf"(?:{NUMBER})(?:[.,]\d\d?(?!\d))?")
_NEXT_MYRIAD = re.compile(r"(?<=\d)[万萬亿億](\d{1,4})(?!\d)")
# Before 米, 克 or 瓦, it is the kilo of a unit.
_THOUSANDS = re.compile(r"(?<=\d)(?<![\d.]\d)千(?![\d米克瓦])")
_MONTH = re.compile(r"\d+月")


def digits_of(number: str) -> str:
    if number.isascii() and number.isdecimal():
        return number.lstrip("0") or "0"
    return "".join(str(unicodedata.decimal(digit)) for digit in number if digit.isdecimal()).lstrip("0") or "0"


def numbers_in(text: str) -> list[str]:
    return [digits_of(number[0]) for number in number_matches(text)]


def number_matches(text: str) -> list[re.Match[str]]:
    """Months go, since the other side may name them. 1914–18 is read as 1914–1918, and 2万5千 as 25000."""
    if not _DIGIT.search(text := unicodedata.normalize("NFKC", text)):
        return []
    text = _DATE.sub(r"\1; ", text)
    if any(character in text for character in "月千万萬亿億"):
        text = _NEXT_MYRIAD.sub(lambda match: match[1].zfill(4), _THOUSANDS.sub("000", _MONTH.sub(" ", text)))
    return list(_NUMBER.finditer(_SHORT_RANGE.sub(r"\1\2", text)))
