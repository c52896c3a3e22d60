"""How likely a model finds given translations of a short text, with all the context that its system reads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.discourse.parsers.choice import ParserChoice
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.store import PARSER_FOLDER
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.neural.batches import Example
from corpusbuild.neural.batching import batches_by_length
from corpusbuild.neural.network import Network
from corpusbuild.neural.seq2seq import Objective
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.translation.systems.caches.words import DynamicCache

Sentences = Sequence[str]

# Target tokens in a batch, each of which has a row as wide as the vocabulary.
_BATCH_TOKENS = 1000


def log_probabilities(
    translator: Translator,
    folder: Path,
    sources: Sequence[Sentences],
    candidates: Sequence[Sequence[Sentences]],
    counts: Counter[str],
) -> list[list[float]]:
    """For each source, one for each candidate, up to a constant. Equal inputs get exactly equal values."""
    places: dict[object, int] = {}
    examples: list[Example] = []

    def place(example: Example) -> int:
        key = tuple(tuple(ids) for ids in (example.source, example.target, example.cache, *example.layout))
        if places.setdefault(key, len(examples)) == len(examples):
            examples.append(example)
        return places[key]

    if translator.card.configured_system.uses_paragraphs:
        made = map(_as_paragraph, [translator] * len(sources), _paragraphs(translator, folder, sources), candidates)
    else:
        made = map(_by_sentence, [translator] * len(sources), sources, candidates)
    parts = [[list(map(place, own)) for own in contrast] for contrast in made]
    _review(translator, examples, counts)
    scores = _scores(translator.network, examples)
    return [[sum(scores[at] for at in own) for own in contrast] for contrast in parts]


def _paragraphs(translator: Translator, folder: Path, sources: Sequence[Sentences]) -> list[Prose]:
    language = translator.direction.source
    paragraphs = [Prose.of(sentences, language) for sentences in sources]
    if not translator.card.configured_system.uses_trees:
        return paragraphs
    distinct = list(dict.fromkeys(paragraphs))
    roots = dict(zip(distinct, ParserChoice.at(folder / PARSER_FOLDER).load().parse(distinct, language), strict=True))
    return [replace(paragraph, root=roots[paragraph]) for paragraph in paragraphs]


def _as_paragraph(translator: Translator, source: Prose, candidates: Sequence[Sentences]) -> Iterator[list[Example]]:
    (topic,) = translator.topics([source.text], [0])
    ids, layout = translator.reader.ids(source, topic), translator.reader.layout(source, topic)
    texts = [join_sentences(list(sentences), translator.direction.target) for sentences in candidates]
    return ([Example(ids, target, (), layout)] for target in translator.network.encode_targets(texts))


def _by_sentence(translator: Translator, source: Sentences, candidates: Sequence[Sentences]) -> Iterator[list[Example]]:
    """The sentences that all candidates open with would add the same to each, and only fill the cache."""
    topic = translator.topics(source, [0] * len(source))[0]
    first = next((at for at, own in enumerate(zip(*candidates, strict=True)) if len(set(own)) > 1), len(source) - 1)
    inputs = [translator.reader.ids(Prose(sentence), topic) for sentence in source[first:]]
    for sentences in candidates:
        earlier, examples = DynamicCache(translator.direction.target), []
        for at, sentence in enumerate(sentences):
            if at >= first:
                (target,) = translator.network.encode_targets([sentence])
                examples.append(Example(inputs[at - first], target, translator.cache(topic, earlier)))
            if translator.card.configured_system.uses_cache:
                earlier.add(sentence)
        yield examples


def _review(translator: Translator, examples: list[Example], counts: Counter[str]) -> None:
    lengths = [max(len(example.source), len(example.target)) for example in examples]
    positions = getattr(translator.network.model.config, "max_position_embeddings", None)
    if positions and max(lengths) > positions:
        raise CorpusbuildError(f"A contrast has {max(lengths):,} tokens, and the model reads at most {positions:,}.")
    counts["inputs longer than those trained on"] += sum(length > translator.card.max_tokens for length in lengths)
    for example in examples:
        counts["target tokens"] += len(example.target)
        counts["unknown target tokens"] += list(example.target).count(translator.network.tokenizer.unk_token_id)


@torch.inference_mode()
def _scores(network: Network, examples: list[Example]) -> list[float]:
    objective, scores = Objective(network), [0.0] * len(examples)
    lengths = [len(example.target) for example in examples]
    with ProgressBar("Scoring", sum(lengths)) as bar:
        for batch in batches_by_length(lengths, _BATCH_TOKENS):
            sizes = [lengths[index] for index in batch]
            for index, losses in zip(batch, objective([examples[index] for index in batch]).split(sizes), strict=True):
                scores[index] = -float(losses.double().sum())
            bar.advance(sum(sizes))
    return scores
