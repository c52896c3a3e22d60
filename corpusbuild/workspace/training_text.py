"""The text that a model has been trained on, as fingerprints, so that it is never scored on that text."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.errors import DamagedFileError, first_line
from corpusbuild.core.files import replacing
from corpusbuild.core.options import Split
from corpusbuild.languages.copies import fingerprint
from corpusbuild.languages.words import word_count
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

# In a model's folder.
TRAINING_TEXT = "training_text.npy"
Fingerprints = NDArray[np.uint64]

_SIDES = ("source_text", "target_text")
_NONE: Fingerprints = np.zeros(0, np.uint64)
# Stock phrases such as "Thank you." recur in any two corpora. They are no leak while they are this little of a split.
_STOCK_PHRASE_WORDS, _STOCK_PHRASE_SHARE = 4, 0.01


def record_training_text(folder: Path, corpus: Corpus | None, base: Path | None) -> None:
    """Writes the corpus's training split into a new model's folder, with all that its base has been trained on."""
    own = _fingerprints(corpus.columns("train", *_SIDES)) if corpus else _NONE
    inherited = _training_text(base) if base else None
    _save(folder / TRAINING_TEXT, own if inherited is None else np.union1d(own, inherited))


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


def keep_training_text(workdir: Workdir) -> None:
    """Models of release 0.1 have no record of their own, so theirs is made before their corpus can change."""
    for model in filter(None, map(workdir.manifest, workdir.stages("models"))):
        if f"{model.stage}/{TRAINING_TEXT}" not in model.files and not (path := _kept_path(workdir, model)).exists():
            known = _of_present_corpus(workdir, model)
            if known is not None:
                _save(path, known)


def _training_text(folder: Path) -> Fingerprints | None:
    """None if it is lost. Nothing is known of a model from elsewhere, which counts as having seen nothing."""
    if (folder / TRAINING_TEXT).is_file():
        return _load(folder / TRAINING_TEXT)
    folder = folder.resolve()
    if folder.parent.name != "models":
        return _NONE
    workdir = Workdir(folder.parent.parent)
    model = workdir.manifest(f"models/{folder.name}")
    if model is None or not model.details["steps"]:
        return _NONE
    path = _kept_path(workdir, model)
    return _load(path) if path.is_file() else _of_present_corpus(workdir, model)


def _corpus_stage(model: Manifest) -> str:
    return next(stage for stage in model.input_stages if stage.startswith("parallel/"))


def _kept_path(workdir: Workdir, model: Manifest) -> Path:
    return workdir / f"training_texts/{model.input_stages[_corpus_stage(model)]}.npy"


def _of_present_corpus(workdir: Workdir, model: Manifest) -> Fingerprints | None:
    corpus = workdir.manifest(_corpus_stage(model))
    if not corpus or not model.was_built_from(corpus) or workdir.damaged_file(corpus):
        return None
    return _fingerprints(read_columns(workdir.shards(f"{corpus.stage}/train"), *_SIDES))


def _fingerprints(rows: Iterable[tuple[str, ...]]) -> Fingerprints:
    return np.unique(np.fromiter((fingerprint(text) for row in rows for text in row), np.uint64))


def _save(path: Path, fingerprints: Fingerprints) -> None:
    with replacing(path) as temporary, temporary.open("wb") as file:
        np.save(file, fingerprints)


def _load(path: Path) -> Fingerprints:
    try:
        return np.load(path)
    except (ValueError, EOFError) as error:
        raise DamagedFileError(path, first_line(error), "Copy it again, or train the model again.") from None
