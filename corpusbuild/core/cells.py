"""Splits a line of a user's table into its cells."""

import csv
import re

QUOTED_FIELD = re.compile(r'"(?:[^"]|"")*+"')
# As R, pandas and spreadsheets write them.
MISSING_VALUES = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None")


def separator_of(line: str, separators: str = "\t;,|") -> str:
    """Return the first of the separators that the line has outside quotation marks, or else a tab."""
    unquoted = QUOTED_FIELD.sub("", line)
    return next((separator for separator in separators if separator in unquoted), "\t")


def cells_of(line: str, separator: str) -> list[str]:
    """Quotes are a spreadsheet's only where they enclose whole cells: `"Weird Al" Yankovic` keeps its own."""
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]
