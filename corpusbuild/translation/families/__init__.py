"""The families of models, by the `model_type` of their configuration."""

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.neural.hub import T5_TYPES
from corpusbuild.translation.families.causal import Causal, is_causal_type
from corpusbuild.translation.families.family import Family
from corpusbuild.translation.families.marian import Marian
from corpusbuild.translation.families.t5 import T5

FAMILIES = {**dict.fromkeys(T5_TYPES, T5()), "marian": Marian(), "mbart": Family(), "m2m_100": Family()}


def family_for(model_type: str, name: str) -> Family:
    if model_type in FAMILIES:
        return FAMILIES[model_type]
    if is_causal_type(model_type):
        return Causal()
    raise CorpusbuildError(
        f"{name} is a {model_type} model. Choose a causal language model, or one of these types: {', '.join(FAMILIES)}."
    )
