"""Whether a model's vocabulary covers a language at all."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import regex

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.workspace.direction import Direction

if TYPE_CHECKING:
    from corpusbuild.neural.network import Network

# Foreign names stay well below this.
_MOST_UNKNOWN_SHARE = 0.05
_LONGEST_TEXT = 1000
_WORD = regex.compile(r"[\p{L}\p{M}]+")


def require_vocabulary(network: "Network", pairs: Sequence[Sequence[str]], direction: Direction, name: str) -> None:
    """Refuses a model to which much of the sources, or of their translations, is unknown tokens."""
    for side, (language, verb) in enumerate(zip(direction, ("read", "write"), strict=True)):
        texts = [" ".join(_WORD.findall(pair[side][:_LONGEST_TEXT])) for pair in pairs]
        encoded = network.tokenizer(**{("text", "text_target")[side]: texts}, add_special_tokens=False, verbose=False)
        tokens = [token for ids in encoded["input_ids"] for token in ids]
        share = sum(token == network.unknown for token in tokens) / max(len(tokens), 1)
        if share > _MOST_UNKNOWN_SHARE:
            raise CorpusbuildError(
                f"{name} cannot {verb} '{language}': {share:.0%} of the tokens of these words are unknown to it. "
                "Choose a model that knows the language."
            )
