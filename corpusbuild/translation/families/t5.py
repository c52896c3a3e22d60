"""T5, which is told its task in English; and MADLAD, a T5 that is told its target language by a token."""

import re
from typing import Any

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.languages.codes import base_language
from corpusbuild.neural.hub import Conventions
from corpusbuild.neural.language_codes import code_among, english_names
from corpusbuild.translation.families.family import Family
from corpusbuild.workspace.direction import Direction

_TASK = re.compile(r"translation_([a-z]+)_to_([a-z]+)")
_TARGET_TOKEN = re.compile(r"<2([a-z]{2,3}(?:_\w+)?)>")


class T5(Family):
    preset = "fine-tune-t5"
    dropout = "dropout_rate"

    def require_pair(self, config: Any, tokenizer: Any, direction: Direction, name: str) -> None:
        """The original T5 answers any task but its own in German."""
        pairs = _learned_pairs(config)
        if pairs and Direction(*map(base_language, direction)) not in pairs:
            raise CorpusbuildError(
                f"{name} translates only {', '.join(map(str, pairs))}, not {direction}. "
                "Choose another model, or give one of those as --langs."
            )

    def translates_as_it_is(self, config: Any, conventions: Conventions) -> bool:
        """mT5 has only learned to fill gaps."""
        return bool(_learned_pairs(config) or _TARGET_TOKEN.match(conventions.prefix))

    def conventions(self, tokenizer: Any, direction: Direction, name: str) -> Conventions:
        if targets := [match[1] for token in tokenizer.get_vocab() if (match := _TARGET_TOKEN.fullmatch(token))]:
            return Conventions(prefix=f"<2{code_among(targets, direction.target, name)}> ")
        source, target = english_names(direction)
        return Conventions(prefix=f"translate {source} to {target}: ")


def _learned_pairs(config: Any) -> list[Direction]:
    """Return the language pairs that the configuration lists. T5's gated successors have only copied that list."""
    tasks = map(_TASK.fullmatch, getattr(config, "task_specific_params", None) or ())
    return [] if config.is_gated_act else [Direction(*task.groups()) for task in tasks if task]
