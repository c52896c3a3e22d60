"""How likely a model finds given translations of a short text, with all the context that its system reads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import torch

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.neural.batching import batches_by_length
from corpusbuild.neural.devices import batch_budget, within_memory
from corpusbuild.neural.inputs import Example
from corpusbuild.neural.seq2seq import Seq2Seq
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding.translator import Translator
from corpusbuild.translation.systems.system import System

Sentences = Sequence[str]

# Target tokens in a batch, each of which has a row as wide as the vocabulary.
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 1000, 4000


def log_probabilities(
    translator: Translator,
    sources: Sequence[Sentences],
    candidates: Sequence[Sequence[Sentences]],
    counts: Counter[str],
) -> list[list[float]]:
    """Return for each source the log-probability of each candidate, up to a constant.

    Equal inputs get exactly equal values. Candidates with fewer sentences than their source translate its last ones,
    and follow the model's own translation of the others.
    """
    places: dict[object, int] = {}
    examples: list[Example] = []

    def place(example: Example) -> int:
        key = tuple(tuple(ids) for ids in (example.source, example.target, *example.extras.values()))
        if places.setdefault(key, len(examples)) == len(examples):
            examples.append(example)
        return places[key]

    system = translator.system
    sources, candidates = _completed(translator, sources, candidates)
    cut = [system.cut(sentences, system.direction.source, is_bounded=False) for sentences in sources]
    parsed = iter(system.parsed([prose for parts in cut for prose in parts]))
    contrasts = []
    for parts, translations in zip(cut, candidates, strict=True):
        topic = translator.topics([prose.text for prose in parts], [0] * len(parts))[0]
        segments = [Segment(next(parsed), topic) for _ in parts]
        contrasts.append([list(map(place, candidate)) for candidate in _examples(system, segments, translations)])
    _review(system, examples, counts)
    scores = _scores(system.seq2seq, examples)
    return [[sum(scores[at] for at in candidate) for candidate in contrast] for contrast in contrasts]


def _completed(
    translator: Translator, sources: Sequence[Sentences], candidates: Sequence[Sequence[Sentences]]
) -> tuple[list[Sentences], list[list[Sentences]]]:
    """Return the contrasts with a translation of every sentence that the system reads."""
    system = translator.system
    contexts = [source[: len(source) - len(own[0])] for source, own in zip(sources, candidates, strict=True)]
    if not (system.reads_earlier or system.reads_paragraphs or system.has_topics):
        return [source[len(context) :] for source, context in zip(sources, contexts, strict=True)], list(
            map(list, candidates)
        )
    texts = [text for context in contexts for text in context]
    topics = [translator.topics(source, [0] * len(source))[0] for source in sources]
    of_texts = [topic for topic, context in zip(topics, contexts, strict=True) for _ in context]
    with ProgressBar("Translating the context", len(texts)) as bar:
        translations = iter(translator.translate_sentences(texts, of_texts, bar) if texts else ())
    openings = [list(islice(translations, len(context))) for context in contexts]
    return list(sources), [
        [(*opening, *last) for last in own] for opening, own in zip(openings, candidates, strict=True)
    ]


def _examples(system: System, segments: list[Segment], candidates: Sequence[Sentences]) -> Iterator[list[Example]]:
    """The segments that all candidates open with would add the same to each, and are only context."""
    language = system.direction.target
    targets = [system.cut(sentences, language, is_bounded=False) for sentences in candidates]
    first = next((at for at, texts in enumerate(zip(*targets, strict=True)) if len(set(texts)) > 1), len(segments) - 1)
    sources = [segment.source.text for segment in segments]
    for own in targets:
        texts = [target.text for target in own]
        places = range(first, len(own))
        yield [system.scored(segments[at].after(sources[:at], texts[:at]), texts[:at], own[at]) for at in places]


def _review(system: System, examples: list[Example], counts: Counter[str]) -> None:
    lengths = [example.longest for example in examples]
    if max(lengths) > (positions := system.network.positions):
        raise CorpusbuildError(f"A contrast has {max(lengths):,} tokens, and the model reads at most {positions:,}.")
    counts["inputs longer than those trained on"] += sum(length > system.card.max_tokens for length in lengths)


@torch.inference_mode()
def _scores(seq2seq: Seq2Seq, examples: list[Example]) -> list[float]:
    scores = [0.0] * len(examples)
    lengths = [len(example.target) for example in examples]

    def losses(batch: Sequence[int]) -> Sequence[torch.Tensor]:
        return (
            seq2seq.token_losses([examples[index] for index in batch]).cpu().split([lengths[index] for index in batch])
        )

    with ProgressBar("Scoring", sum(lengths)) as bar:
        for batch in batches_by_length(lengths, batch_budget(_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS)):
            for index, of_tokens in zip(batch, within_memory(losses, batch), strict=True):
                scores[index] = -float(of_tokens.double().sum())
                bar.advance(lengths[index])
    return scores
