"""The aligners, by the name that --method takes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from corpusbuild.alignment.aligners.bleualign import prepare_bleualign
from corpusbuild.alignment.aligners.embedding import prepare_embedding
from corpusbuild.alignment.aligners.hunalign import prepare_hunalign
from corpusbuild.alignment.aligners.lexical import prepare_lexical
from corpusbuild.alignment.request import Documents, Prepared, Request


@dataclass(frozen=True)
class Method:
    prepare: Callable[[Request, Documents], Prepared]
    # Which of the options that only some methods have it takes.
    options: tuple[str, ...]
    # For --verify, where the encoder can also find beads that the method alone would doubt.
    prepare_verified: Callable[[Request, Documents], Prepared] | None = None
    always_verifies: bool = False


METHODS = {
    "lexical": Method(
        prepare_lexical, ("dictionary", "save_dictionary"), partial(prepare_embedding, candidates_only=True)
    ),
    "embedding": Method(prepare_embedding, ("dictionary", "save_dictionary", "model"), always_verifies=True),
    "bleualign": Method(prepare_bleualign, ("model", "translation")),
    "hunalign": Method(prepare_hunalign, ("dictionary",)),
}
