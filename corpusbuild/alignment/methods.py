"""The aligners, by the name that --method takes."""

from collections.abc import Callable
from dataclasses import dataclass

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

    @property
    def runs_a_model(self) -> bool:
        """A model uses every core, or the GPU, by itself: it gets no further workers."""
        return "model" in self.options


METHODS = {
    "lexical": Method(prepare_lexical, ("dictionary", "save_dictionary")),
    "embedding": Method(prepare_embedding, ("dictionary", "save_dictionary", "model")),
    "bleualign": Method(prepare_bleualign, ("model", "translation")),
    "hunalign": Method(prepare_hunalign, ("dictionary",)),
}
