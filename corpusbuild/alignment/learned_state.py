"""All that an aligner learns from a corpus, as one file. With it, a pair's beads depend on that pair alone."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.evidence.form import Lengths
from corpusbuild.alignment.evidence.lexicon import FOLDS, Lexicon, Tallies, Vocabulary
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import require_known_format
from corpusbuild.core.version import DATA_FORMAT_VERSION
from corpusbuild.workspace.direction import SIDES, Direction


class _Words(BaseModel):
    # Of each side, in the order of their ids.
    tokens: tuple[list[str], list[str]]
    lengths: Lengths


class _Header(BaseModel):
    format_version: int = DATA_FORMAT_VERSION
    langs: str
    article_pairs: int
    numbers: dict[str, float]
    knowledge: dict[str, _Words]


@dataclass
class LearnedState:
    direction: Direction
    # The size of the corpus that taught them.
    article_pairs: int
    by_name: dict[str, BilingualModel | float] = field(default_factory=dict)

    def save(self, path: Path) -> None:
        header = _Header(langs=str(self.direction), article_pairs=self.article_pairs, numbers={}, knowledge={})
        arrays: dict[str, Any] = {}
        for name, learned in self.by_name.items():
            if not isinstance(learned, BilingualModel):
                header.numbers[name] = float(learned)
                continue
            (source, target), tallies = learned.lexicon.vocabularies, learned.lexicon.tallies
            header.knowledge[name] = _Words(tokens=(list(source.ids), list(target.ids)), lengths=learned.lengths)
            arrays |= {f"{name} cells": tallies.cells, f"{name} counts": tallies.counts}
            for side, vocabulary, totals in zip(SIDES, (source, target), tallies.totals, strict=True):
                arrays |= {f"{name} {side} shares": vocabulary.shares, f"{name} {side} totals": totals}
        arrays["header"] = np.frombuffer(json.dumps(header.model_dump()).encode(), np.uint8)
        # As `np.savez_compressed` does it, but three times as fast.
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, array in arrays.items():
                with archive.open(f"{name}.npy", "w") as file:
                    np.save(file, array)

    @classmethod
    def load(cls, path: Path, direction: Direction) -> "LearnedState":
        try:
            with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
                header = _Header.model_validate(json.loads(arrays["header"].tobytes()))
                require_known_format(path, header.format_version)
                known = {
                    name: _bilingual_model(direction, name, words, arrays) for name, words in header.knowledge.items()
                }
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error):
            raise CorpusbuildError(
                f"{path} is no whole lexicon.npz of a work directory or an export. For word pairs, use a dictionary."
            ) from None
        if header.langs != str(direction):
            raise CorpusbuildError(f"{path} is a {header.langs} lexicon, not one for {direction}.")
        return cls(direction, header.article_pairs, {**known, **header.numbers})


def _bilingual_model(direction: Direction, name: str, words: _Words, arrays: Mapping[str, Any]) -> BilingualModel:
    source, target = (
        Vocabulary.restored(tokens, arrays[f"{name} {side} shares"])
        for side, tokens in zip(SIDES, words.tokens, strict=True)
    )
    totals = arrays[f"{name} source totals"], arrays[f"{name} target totals"]
    tallies = Tallies(arrays[f"{name} cells"], arrays[f"{name} counts"], totals)
    # Compiled loops read these arrays without checking their bounds.
    for vocabulary, ids, side_totals in zip((source, target), tallies.ids, totals, strict=True):
        size = len(vocabulary.ids)
        if ((ids < 0) | (ids >= size)).any() or len(side_totals) > size or side_totals.shape[1:] != (FOLDS + 1,):
            raise ValueError(name)
    if tallies.counts.shape != (len(tallies.cells), len(SIDES), FOLDS + 1):
        raise ValueError(name)
    return BilingualModel(direction, Lexicon((source, target), tallies), words.lengths)
