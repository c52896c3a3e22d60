"""T5, which is told its task in English."""

import re
from typing import Any

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.languages.codes import base_language
from corpusbuild.neural.hub import Conventions
from corpusbuild.neural.language_codes import english_names
from corpusbuild.translation.families.family import Family
from corpusbuild.workspace.direction import Direction

_TASK = re.compile(r"translation_([a-z]+)_to_([a-z]+)")


class T5(Family):
    preset = "fine-tune-t5"
    dropout = "dropout_rate"

    def require_pair(self, config: Any, tokenizer: Any, direction: Direction, name: str) -> None:
        """The original T5 knows three tasks, and answers any other in German. Its gated successors copied its list."""
        tasks = map(_TASK.fullmatch, getattr(config, "task_specific_params", None) or ())
        pairs = [Direction(*task.groups()) for task in tasks if task]
        if pairs and not config.is_gated_act and Direction(*map(base_language, direction)) not in pairs:
            raise CorpusbuildError(
                f"{name} translates only {', '.join(map(str, pairs))}, not {direction}. "
                "Choose another model, or give one of those as --langs."
            )

    def conventions(self, tokenizer: Any, direction: Direction, name: str) -> Conventions:
        source, target = english_names(direction)
        return Conventions(prefix=f"translate {source} to {target}: ")
