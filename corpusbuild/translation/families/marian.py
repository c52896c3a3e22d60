"""Marian, as in opus-mt. A model with several target languages is told which by a token."""

import re
from typing import Any

from corpusbuild.neural.hub import Conventions
from corpusbuild.translation.families.codes import code_among
from corpusbuild.translation.families.family import Family
from corpusbuild.workspace.direction import Direction

_TARGET_TOKEN = re.compile(r">>(\w+)<<")


class Marian(Family):
    def conventions(self, tokenizer: Any, direction: Direction, name: str) -> Conventions:
        targets = [match[1] for token in tokenizer.get_vocab() if (match := _TARGET_TOKEN.fullmatch(token))]
        return Conventions(prefix=f">>{code_among(targets, direction.target, name)}<< " if targets else "")
