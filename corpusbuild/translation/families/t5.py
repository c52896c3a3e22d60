"""T5, which is told its task in English."""

from typing import Any

from corpusbuild.languages.codes import base_language
from corpusbuild.languages.names import language_name
from corpusbuild.neural.hub import Conventions
from corpusbuild.translation.families.family import Family
from corpusbuild.workspace.direction import Direction


class T5(Family):
    preset = "fine-tune-t5"
    dropout = "dropout_rate"

    def conventions(self, tokenizer: Any, direction: Direction, name: str) -> Conventions:
        source, target = (language_name(base_language(code), "en") or code for code in direction)
        return Conventions(prefix=f"translate {source} to {target}: ")
