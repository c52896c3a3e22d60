"""The text that a model has been trained on, as fingerprints, so that it is never scored on that text."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.errors import DamagedFileError, first_line
from corpusbuild.core.options import Split
from corpusbuild.languages.copies import fingerprint
from corpusbuild.languages.words import word_count
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.migration.upgrade import upgrade_workdir
from corpusbuild.workspace.tables import write_array
from corpusbuild.workspace.workdir import Workdir

# In a model's folder.
TRAINING_TEXT = "training_text.npy"
Fingerprints = NDArray[np.uint64]

_SIDES = ("source_text", "target_text")
_NONE: Fingerprints = np.zeros(0, np.uint64)
# Stock phrases such as "Thank you." recur in any two corpora. They are no leak while they are this little of a split.
_STOCK_PHRASE_WORDS = 4
_STOCK_PHRASE_SHARE = 0.01


def record_training_text(folder: Path, corpus: Corpus | None, base: Path | None) -> None:
    """Write the corpus's training split into a new model's folder, with all that its base has been trained on."""
    own = _fingerprints(corpus.columns("train", *_SIDES)) if corpus else _NONE
    inherited = _training_text(base) if base else None
    write_array(folder / TRAINING_TEXT, own if inherited is None else np.union1d(own, inherited))


def why_not_held_out(model: Path, corpus: Corpus, split: Split) -> str | None:
    """Why the model in that folder must not be scored on the split, as words that follow its name. None if it may."""
    if split == "train":
        return None
    known = _training_text(model)
    if known is None:
        return "has no record of its training text, and the corpus has changed since it was trained"
    rows = list(corpus.columns(split, *_SIDES))
    sides = np.array([list(map(fingerprint, row)) for row in rows], np.uint64).reshape(-1, 2)
    is_seen = np.isin(sides, known).any(axis=1)
    if not is_seen.any():
        return None
    words = np.array([max(map(word_count, row)) for row in rows])
    if words[is_seen].max() <= _STOCK_PHRASE_WORDS and words[is_seen].sum() <= _STOCK_PHRASE_SHARE * words.sum():
        return None
    return f"had {is_seen.sum():,} of the {len(rows):,} {split} passages in its training text"


def refusal(system: str, reason: str) -> str:
    return (
        f"{system} {reason}, so it is not scored. "
        "Train it again on the present corpus, from a base that has not seen that text."
    )


def _training_text(folder: Path) -> Fingerprints | None:
    """Return None if the record is lost. A model from elsewhere counts as having seen nothing."""
    if (folder / TRAINING_TEXT).is_file():
        return _load(folder / TRAINING_TEXT)
    folder = folder.resolve()
    workdir = Workdir(folder.parent.parent)
    if folder.parent.name != "models" or not workdir.manifest_path(f"models/{folder.name}").exists():
        return _NONE
    upgrade_workdir(workdir)
    beside = workdir / f"training_texts/{folder.name}.npy"
    return _load(beside) if beside.is_file() else None


def _fingerprints(rows: Iterable[tuple[str, ...]]) -> Fingerprints:
    return np.unique(np.fromiter((fingerprint(text) for row in rows for text in row), np.uint64))


def _load(path: Path) -> Fingerprints:
    try:
        return np.load(path)
    except (ValueError, EOFError) as error:
        raise DamagedFileError(path, first_line(error), "Copy it again, or train the model again.") from None
