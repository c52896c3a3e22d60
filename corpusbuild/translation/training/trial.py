"""Tries a pretrained base on a few passages, so that no long run is spent on one that is broken."""

from itertools import chain, islice

import torch
from sacrebleu import corpus_chrf

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.neural.loading import quietly
from corpusbuild.neural.network import Network
from corpusbuild.translation.families import family_for
from corpusbuild.workspace.corpus import Corpus

_PASSAGES, _FEWEST_PASSAGES, _CANDIDATES = 12, 4, 2000
_LONGEST_SOURCE = 200
# In chrF. Even a weak model's outputs are this much nearer to their own references than to the others'.
_LEAST_LEAD = 3.0


@torch.no_grad()
def try_base(network: Network, corpus: Corpus, name: str) -> None:
    """Refuse a base whose output has nothing to do with its input. One that copies, as mBART does, passes."""
    config = network.model.config
    if not family_for(config.model_type, name).translates_as_it_is(config, network.conventions):
        return
    rows = chain.from_iterable(corpus.columns(split, "source_text", "target_text") for split in ("validation", "train"))
    pairs = list(dict.fromkeys(row for row in islice(rows, _CANDIDATES) if len(row[0]) <= _LONGEST_SOURCE))
    pairs = pairs[:: max(len(pairs) // _PASSAGES, 1)][:_PASSAGES]
    if len(pairs) < _FEWEST_PASSAGES:
        return
    sources, references = map(list, zip(*pairs, strict=True))
    outputs = _translated(network, sources)
    if max(_lead(outputs, references), _lead(outputs, sources)) < _LEAST_LEAD:
        raise CorpusbuildError(
            f"{name} does not translate {corpus.direction}: for '{sources[0][:60]}' it writes '{outputs[0][:60]}'. "
            "Download it again, or choose another --base."
        )


def _translated(network: Network, sources: list[str]) -> list[str]:
    limit = min(max(map(network.output_limit, sources)), network.positions - len(network.opening))
    with quietly():
        inputs = network.tokenizer.pad({"input_ids": network.encode_sources(sources)}, return_tensors="pt")
        written = network.model.generate(**inputs, max_new_tokens=limit, num_beams=1, do_sample=False)
    return list(map(network.decode, written.tolist()))


def _lead(outputs: list[str], texts: list[str]) -> float:
    """Return by how much the outputs are nearer to their own texts than to their neighbours'."""
    return corpus_chrf(outputs, [texts]).score - corpus_chrf(outputs, [[*texts[1:], texts[0]]]).score
