"""mBART, M2M100 and NLLB, whose tokenizers take language codes. Other families override what differs."""

import re
from typing import Any

from corpusbuild.neural.hub import Conventions
from corpusbuild.neural.language_codes import code_among
from corpusbuild.workspace.direction import Direction

_CODE_TOKEN = re.compile(r"[a-z]{2}_[A-Z]{2}|[a-z]{3}_[A-Z][a-z]{3}")


class Family:
    preset = "fine-tune"
    # Its name in the configuration.
    dropout: str | None = "dropout"
    is_causal = False

    def require_pair(self, config: Any, tokenizer: Any, direction: Direction, name: str) -> None:
        """Refuse a model whose own files say that it translates other languages."""

    def mend(self, model: Any) -> None:
        """Put right what transformers gets wrong in loading a published checkpoint."""

    def translates_as_it_is(self, config: Any, conventions: Conventions) -> bool:
        """Say whether a sound model of this kind translates, or at least copies, before any training."""
        return True

    def conventions(self, tokenizer: Any, direction: Direction, name: str) -> Conventions:
        # Our from-scratch models are of the M2M100 class too, but have no language codes.
        if not hasattr(tokenizer, "src_lang"):
            return Conventions()
        codes = list(getattr(tokenizer, "lang_code_to_id", ()) or filter(_CODE_TOKEN.fullmatch, tokenizer.get_vocab()))
        source, target = (code_among(codes, code, name) for code in direction)
        return Conventions(source_code=source, target_code=target)
