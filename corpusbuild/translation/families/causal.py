"""Causal language models of any architecture, which are asked for a translation in English."""

from typing import Any

from corpusbuild.neural.hub import Conventions
from corpusbuild.neural.language_codes import english_names
from corpusbuild.translation.families.family import Family
from corpusbuild.workspace.direction import Direction


class Causal(Family):
    preset = "fine-tune-causal"
    dropout = None
    is_causal = True

    def translates_as_it_is(self, config: Any, conventions: Conventions) -> bool:
        return False

    def conventions(self, tokenizer: Any, direction: Direction, name: str) -> Conventions:
        return chat_conventions(direction)


def chat_conventions(direction: Direction) -> Conventions:
    source, target = english_names(direction)
    return Conventions(prefix=f"Translate the following text from {source} to {target}.\n\n", separator="\n")


def is_causal_type(model_type: str) -> bool:
    """transformers can also run BERT, or BART's decoder, from left to right, but they did not learn that way."""
    from transformers.models.auto import modeling_auto as tables

    others = (
        tables.MODEL_FOR_MASKED_LM_MAPPING_NAMES,
        tables.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING_NAMES,
        tables.MODEL_FOR_SPEECH_SEQ_2_SEQ_MAPPING_NAMES,
    )
    return model_type in tables.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES and not any(model_type in table for table in others)
