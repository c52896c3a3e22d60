"""Segments written for an outside tool, and the scores that it gives back."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from corpusbuild.core.cells import cells_of, separator_of
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import parse_json, read_lines, tidied, write_text
from corpusbuild.evaluation.metrics.metric import Rows
from corpusbuild.languages.headers import column_key

_SIDES = {"src": "source_text", "ref": "reference_text", "hyp": "translated_text"}
# Besides the metric's name. The second is MetricX's.
_SCORE_FIELDS = ("score", "prediction", "comet")
_OUTPUT_FIELDS = ("mt", "hypothesis", "hyp", "translation")
# The last is the unnamed first column in which pandas and R write the row numbers.
_ID_FIELDS = ("id", "segment_id", "seg_id", "segid", "segment", "line", "index", "idx", "")
_NUMBERED = re.compile(r"(\D*)([0-9]{1,18})(?:\.0)?")
_COMET_LINE = re.compile(r".*\tSegment (\d+)\tscore: (\S+)")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|[-+]?(?:nan|inf)", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+,[0-9]+")

# Where an entry stands, and a number or a mapping of fields.
_Entries = Iterator[tuple[str, Any]]


class OutsideScore(NamedTuple):
    value: float
    # The translation that was scored, where the file tells it.
    output: str | None = None
    # Where the file tells them: the segment's id, and its document's id and passage index as in our tables.
    id: str | None = None
    start: tuple[str, str] | None = None


def write_segments(stem: Path, segments: Rows) -> list[Path]:
    """Write the source, the reference and the output, each with a segment a line."""
    paths = [stem.with_name(f"{stem.name}.{ending}") for ending in _SIDES]
    for path, side in zip(paths, _SIDES.values(), strict=True):
        write_text(path, "".join(f"{tidied(getattr(row, side))}\n" for row in segments))
    return paths


def read_scores(path: Path, metric: str) -> list[OutsideScore]:
    """Read a number a line, a table with a header, JSON or JSON lines, or what comet-score prints."""
    lines = {f"line {number:,}": line for number, line in enumerate(read_lines(path), 1) if line.strip()}
    if not lines:
        raise CorpusbuildError(f"{path} is empty. It should have a score for each segment.")
    matches = {place: _COMET_LINE.fullmatch(line.strip()) for place, line in lines.items()}
    printed = {place: {"id": match[1], "score": match[2]} for place, match in matches.items() if match}
    if printed:
        entries: _Entries = iter(printed.items())
    elif next(iter(lines.values())).lstrip().startswith(("[", "{")):
        entries = _json_entries(path, lines)
    else:
        entries = _table_entries(path, lines)
    return [_score(f"{path}, {place}", entry, metric) for place, entry in entries]


def in_segment_order(path: Path, scores: list[OutsideScore], segments: Rows) -> list[OutsideScore]:
    """Scores that name their segments may come in any order. There are as many as there are segments."""
    keys: list[object]
    if all(score.start for score in scores):
        keys = [score.start for score in scores]
        wanted: Sequence[object] = [(row.document_id, str(row.passage_index)) for row in segments]
    elif any(score.id is not None for score in scores):
        numbered = [_NUMBERED.fullmatch(score.id or "") for score in scores]
        keys = [(match[1], int(match[2])) if match else None for match in numbered]
        prefix = numbered[0][1] if numbered[0] else ""
        first = 0 if (prefix, 0) in keys else 1
        wanted = [(prefix, number) for number in range(first, first + len(scores))]
    else:
        return scores
    by_key = dict(zip(keys, scores, strict=True))
    if by_key.keys() == set(wanted):
        return [by_key[key] for key in wanted]
    # Whatever the ids mean, the texts will show whether the order is right.
    if all(score.output is not None for score in scores):
        return scores
    raise CorpusbuildError(
        f"The ids in {path} do not name each segment once. Number the lines of the files that --segments writes, "
        "from 0 or from 1; or leave the ids out, and keep the order of those lines."
    )


def _json_entries(path: Path, lines: dict[str, str]) -> _Entries:
    try:
        whole = parse_json("\n".join(lines.values()))
    except ValueError:
        for place, line in lines.items():
            try:
                yield place, parse_json(line)
            except ValueError:
                raise CorpusbuildError(f"{path} is neither JSON nor JSON lines: see {place}.") from None
        return
    lists = [value for value in whole.values() if isinstance(value, list)] if isinstance(whole, dict) else [whole]
    if len(lists) > 1:
        raise CorpusbuildError(f"{path} has {len(lists)} lists, as of several systems. Give one system's scores.")
    yield from ((f"entry {number:,}", entry) for number, entry in enumerate(lists[0] if lists else [whole], 1))


def _table_entries(path: Path, lines: dict[str, str]) -> _Entries:
    first = next(iter(lines.values())).strip()
    separator = "\t" if _DECIMAL_COMMA.fullmatch(first) else separator_of(first)
    rows = {place: cells for place, line in lines.items() if any(cells := cells_of(line, separator))}
    header: list[str] = next(iter(rows.values()), [])
    if any(_NUMBER.fullmatch(cell) or _DECIMAL_COMMA.fullmatch(cell) for cell in header):
        for place, cells in rows.items():
            if len(filled := list(filter(None, cells))) > 1:
                raise CorpusbuildError(f"{path}, {place} has several columns. Add a header that calls one `score`.")
            yield place, filled[0]
        return
    for place, cells in list(rows.items())[1:]:
        if any(cells[len(header) :]):
            raise CorpusbuildError(f"{path}, {place} has more columns than the header. Check its quotes and commas.")
        yield (
            place,
            {
                name: cell
                for at, (name, cell) in enumerate(zip(header, cells, strict=False))
                if name or (cell and not at)
            },
        )


def _score(place: str, entry: Any, metric: str) -> OutsideScore:
    if not isinstance(entry, dict):
        return OutsideScore(_number(place, entry))
    fields = {column_key(name): value for name, value in entry.items()}
    named = [name for name in (column_key(metric), *_SCORE_FIELDS) if name in fields]
    others = [name for name in fields if name not in _ID_FIELDS]
    if not named and len(others) != 1:
        raise CorpusbuildError(f"{place} has no field `{metric}` or `score`. Its fields are: {', '.join(entry)}.")
    start = tuple(str(fields[name]) for name in ("document_id", "passage_index") if name in fields)
    return OutsideScore(
        value=_number(place, fields[(named or others)[0]]),
        output=next((fields[name] for name in _OUTPUT_FIELDS if isinstance(fields.get(name), str)), None),
        id=next((str(fields[name]).strip() for name in _ID_FIELDS if name in fields), None),
        start=(start[0], start[1]) if len(start) == 2 else None,
    )


def _number(place: str, value: Any) -> float:
    written = str(value).strip()
    if _NUMBER.fullmatch(written) and math.isfinite(float(written)):
        return float(written)
    remedy = "Write it with a decimal point." if _DECIMAL_COMMA.fullmatch(written) else "Every segment needs a score."
    raise CorpusbuildError(f"{place} has '{written[:40]}', which is not a number. {remedy}")
