"""A pretrained model, told its languages in its family's way."""

from corpusbuild.neural.hub import model_type_of
from corpusbuild.neural.loading import load_seq2seq
from corpusbuild.neural.network import Network
from corpusbuild.translation.families import family_for
from corpusbuild.workspace.direction import Direction


def pretrained_network(name: str, direction: Direction, dropout: float | None = None) -> Network:
    """Call it under `loading_model`."""
    family = family_for(model_type_of(name), name)
    model, tokenizer = load_seq2seq(name, **({} if dropout is None else {family.dropout: dropout}))
    return Network(model, tokenizer, family.conventions(tokenizer, direction, name))
