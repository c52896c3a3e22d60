"""T5, which is told its task in English."""

from typing import Any

from corpusbuild.neural.hub import Conventions
from corpusbuild.translation.families.codes import english_names
from corpusbuild.translation.families.family import Family
from corpusbuild.workspace.direction import Direction


class T5(Family):
    preset = "fine-tune-t5"
    dropout = "dropout_rate"

    def conventions(self, tokenizer: Any, direction: Direction, name: str) -> Conventions:
        source, target = english_names(direction)
        return Conventions(prefix=f"translate {source} to {target}: ")
