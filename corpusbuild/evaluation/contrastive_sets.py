"""Reads the contrastive test sets of Voita et al. (2019), Bawden et al. (2018) and MT-GenEval (Currey et al., 2022)."""

import re
import tarfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from corpusbuild.core.errors import CorpusbuildError, UsageError, first_line
from corpusbuild.core.files import (
    DECOMPRESSION_ERRORS,
    parse_json,
    read_lines,
    read_whole,
    require_file,
    text_lines,
    tidied,
    uncompressed_name,
)
from corpusbuild.evaluation.segments import split_at_separators
from corpusbuild.workspace.direction import Direction, parse_direction

_VOITA, _BAWDEN = Direction("en", "ru"), Direction("en", "fr")
# A contextual set of MT-GenEval has three files, whose names differ in the role and the last ending.
_GENEVAL = re.compile(
    r"(?P<start>.*)-(?P<role>2to1|original|flipped)(?P<end>-\w+\.[a-z]+_[a-z]+)\.[a-z]+",
    re.IGNORECASE,
)
_GENEVAL_ROLES = ("2to1", "original", "flipped")
_FEMININE = re.compile(r"\b(she|her|herself)\b", re.IGNORECASE)

Sentences = tuple[str, ...]


@dataclass(frozen=True)
class Contrast:
    source: Sentences
    # The first is the true one. None stands twice. They may translate only the source's last sentences.
    candidates: tuple[Sentences, ...]
    kind: str


@dataclass(frozen=True)
class ContrastiveSet:
    name: str
    # That of the published sets in this format.
    direction: Direction
    contrasts: list[Contrast]
    # Whether the files themselves say so.
    names_direction: bool = False


def read_sets(paths: list[Path]) -> list[ContrastiveSet]:
    sets = []
    geneval = defaultdict[str, dict[str, tuple[str, list[str]]]](dict)
    for name, place, lines in chain.from_iterable(map(_set_files, paths)):
        if parts := _GENEVAL.fullmatch(name):
            geneval[f"{parts['start']}{parts['end']}".lower()][parts["role"].lower()] = place, list(lines)
        else:
            sets.append(_parse(name, place, lines))
    sets += [_of_geneval(name, files) for name, files in geneval.items()]
    if not sets:
        places = ", ".join(map(str, paths)) or "the arguments"
        raise CorpusbuildError(f"There is no .json file in {places}, and no contextual set of MT-GenEval.")
    if len({test_set.name for test_set in sets}) < len(sets):
        raise UsageError("Two of the sets have the same file name, and their results would be confused. Rename one.")
    return sorted(sets, key=lambda test_set: test_set.name)


def _set_files(path: Path) -> Iterator[tuple[str, str, Iterable[str]]]:
    """Yield each file's name, place and lines."""

    def is_set(file: Path) -> bool:
        name = uncompressed_name(file)
        return bool(name.lower().endswith(".json") or _GENEVAL.fullmatch(name)) and not name.startswith(".")

    if path.is_dir():
        for file in filter(is_set, sorted(path.rglob("*"))):
            yield uncompressed_name(file), str(file), read_lines(file)
    elif given := _GENEVAL.fullmatch(uncompressed_name(require_file(path))):
        for file in sorted(path.parent.iterdir()):
            if (parts := _GENEVAL.fullmatch(uncompressed_name(file))) and parts.group("start", "end") == given.group(
                "start", "end"
            ):
                yield uncompressed_name(file), str(file), read_lines(file)
    elif not uncompressed_name(path).lower().endswith((".tar", ".tgz")):
        yield uncompressed_name(path), str(path), read_lines(path)
    else:
        try:
            with tarfile.open(path) as archive:
                for member in archive:
                    if member.isfile() and is_set(Path(member.name)):
                        place = f"{member.name} in {path}"
                        yield Path(member.name).name, place, text_lines(archive.extractfile(member), place)
        except (tarfile.TarError, EOFError, *DECOMPRESSION_ERRORS) as error:
            raise CorpusbuildError(f"{path} cannot be unpacked ({first_line(error)}). Download it again.") from None


def _parse(name: str, place: str, lines: Iterable[str]) -> ContrastiveSet:
    try:
        content = parse_json(read_whole(lines, place))
    except ValueError as error:
        raise CorpusbuildError(f"{place} is not JSON ({first_line(error)}). Give the set's .json file.") from None
    is_voita = isinstance(content, list)
    contrasts: list[Contrast] = []
    try:
        for item in content if is_voita else content.values():
            contrasts += [_of_voita(item)] if is_voita else _of_bawden(item)
        if not contrasts:
            raise ValueError("it is empty")
    except (KeyError, TypeError, AttributeError, IndexError, ValueError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else first_line(error)
        raise CorpusbuildError(
            f"{place}, item {len(contrasts) + 1:,}, is no contrast in Voita's or Bawden's format: {cause}."
        ) from None
    return ContrastiveSet(Path(name).stem, _VOITA if is_voita else _BAWDEN, contrasts)


def _of_voita(item: dict[str, Any]) -> Contrast:
    if not all(isinstance(text, str) for text in [item["src"], *item["dst"]]):
        raise ValueError("src and dst must be texts")
    candidates = [split_at_separators(text) for text in item["dst"]]
    if (true := str(item["true_ind"]).removesuffix(".0")) not in map(str, range(len(candidates))):
        raise ValueError(f"true_ind is {true}, with {len(candidates)} candidates")
    kind = f"distance {item['ctx_dist']}" if "ctx_dist" in item else ""
    return _contrast(split_at_separators(item["src"]), [candidates[int(true)], *candidates], kind)


def _of_bawden(block: dict[str, Any]) -> Iterator[Contrast]:
    """Anaphora has several targets for a source; lexical choice has several examples with one each."""
    for example in block.get("examples", [block]):
        for target in example["trg"] if isinstance(example["trg"], list) else [example["trg"]]:
            true = target.get("semi-correct") or target["correct"]
            yield _contrast(example["src"], [true, target["incorrect"]], target.get("type") or block.get("type", ""))


def _of_geneval(name: str, files: dict[str, tuple[str, list[str]]]) -> ContrastiveSet:
    """An item is a woman's if its English context has a feminine pronoun."""
    if missing := [role for role in _GENEVAL_ROLES if role not in files]:
        place, _ = next(iter(files.values()))
        raise CorpusbuildError(
            f"{place} lacks its {' and '.join(missing)} file. Put the set's three files in one folder."
        )
    sides = [[tidied(line) for line in files[role][1] if line.strip()] for role in _GENEVAL_ROLES]
    if len(set(map(len, sides))) > 1 or not sides[0]:
        counts = ", ".join(
            f"{files[role][0]} has {len(lines):,}" for role, lines in zip(_GENEVAL_ROLES, sides, strict=True)
        )
        raise CorpusbuildError(f"Each file of {name} needs a line for every item: {counts}. Download them again.")
    contrasts = []
    for number, (line, *translations) in enumerate(zip(*sides, strict=True), start=1):
        if not (source := split_at_separators(line)):
            raise CorpusbuildError(f"{files['2to1'][0]}, item {number:,}, has no sentence. Download it again.")
        kind = "women" if any(map(_FEMININE.search, source[:-1])) else "the rest"
        contrasts.append(Contrast(tuple(source), tuple((text,) for text in dict.fromkeys(translations)), kind))
    return ContrastiveSet(name, parse_direction(name.rpartition(".")[2].replace("_", "-")), contrasts, True)


def _contrast(source: list[str], candidates: list[list[str]], kind: str) -> Contrast:
    if not source or any(not isinstance(texts, list) or len(texts) != len(source) for texts in [source, *candidates]):
        raise ValueError("source and candidates must have the same number of sentences")
    distinct = tuple(dict.fromkeys(tuple(map(tidied, texts)) for texts in candidates))
    return Contrast(tuple(map(tidied, source)), distinct, str(kind))
