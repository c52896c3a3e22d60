"""A pretrained model, told its languages in its family's way."""

from corpusbuild.neural.chat import ChatNetwork
from corpusbuild.neural.hub import Conventions, model_type_of
from corpusbuild.neural.loading import load_causal, load_seq2seq
from corpusbuild.neural.network import Network
from corpusbuild.translation.families import family_for
from corpusbuild.workspace.direction import Direction


def pretrained_network(
    name: str,
    direction: Direction,
    dropout: float | None = None,
    *,
    conventions: Conventions | None = None,
    revision: str | None = None,
) -> Network:
    """`conventions` are those that it was trained with here. Call it under `loading_model`."""
    family = family_for(model_type_of(name, revision), name)
    load, kind = (load_causal, ChatNetwork) if family.is_causal else (load_seq2seq, Network)
    config = {family.dropout: dropout} if family.dropout and dropout is not None else {}
    model, tokenizer = load(name, revision, **config)
    if conventions is None:
        family.require_pair(model.config, tokenizer, direction, name)
        family.mend(model)
    return kind(model, tokenizer, conventions or family.conventions(tokenizer, direction, name))
