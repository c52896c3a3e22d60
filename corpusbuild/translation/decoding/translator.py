"""Translates with a model of ours, or a pretrained one."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from safetensors import SafetensorError

from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.discourse.prose import Prose
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.neural.batches import Layout
from corpusbuild.neural.batching import batches_by_length, batches_in_chains
from corpusbuild.neural.loading import best_device
from corpusbuild.neural.network import Network, UnavailableModelError, load_pretrained
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.topics.model import TopicModel
from corpusbuild.translation.card import TOPICS_FOLDER, ModelCard
from corpusbuild.translation.decoding.search import beam_search
from corpusbuild.translation.families.codes import conventions_for
from corpusbuild.translation.reader import SourceReader
from corpusbuild.translation.systems import SYSTEMS
from corpusbuild.translation.systems.caches.words import CacheFiller, DynamicCache, TopicCaches
from corpusbuild.workspace.direction import Direction, parse_direction

# Source tokens times beams in one batch.
_CPU_BATCH_TOKENS = 4000
_GPU_BATCH_TOKENS = 20_000
_PRETRAINED_MAX_TOKENS = 256


class _Piece(NamedTuple):
    source: list[int]
    layout: Layout
    # In tokens, without the brackets of a tree.
    length: int
    topic: int | None
    unit: Hashable


class Translator:
    def __init__(
        self,
        card: ModelCard,
        network: Network,
        beam_size: int,
        topic_model: TopicModel | None = None,
        filler: CacheFiller | None = None,
    ) -> None:
        self.card, self.network, self._beam_size = card, network, beam_size
        self._topic_model, self._filler = topic_model, filler
        self.direction = parse_direction(card.langs)
        self.reader = SourceReader(network, card.configured_system, self.direction.source, card.relations)
        for module in filter(None, (network.model, network.cache_head, network.graph_head)):
            module.to(best_device()).eval()

    @classmethod
    def load(cls, folder: Path, beam_size: int) -> "Translator":
        card = ModelCard.load(folder)
        system, (source, target) = card.configured_system, parse_direction(card.langs)
        try:
            network, filler = Network(*load_pretrained(str(folder)), card.conventions), None
            topic_model = TopicModel.load(folder / TOPICS_FOLDER / source) if system.uses_topics else None
            if system.uses_cache:
                network.add_cache_head().restore(folder)
                filler = CacheFiller(TopicCaches.load(folder), network, target)
            translator = cls(card, network, beam_size, topic_model, filler)
            if network.graph_head:
                network.graph_head.restore(folder)
        except (UnavailableModelError, OSError, ValueError, EOFError, SafetensorError) as error:
            cause = error if isinstance(error, CorpusbuildError) else f"{folder} cannot be loaded ({first_line(error)})"
            raise CorpusbuildError(f"{cause}. Copy the whole folder again, or retrain it.") from error
        return translator

    @classmethod
    def pretrained(
        cls, name: str, direction: Direction, beam_size: int, by_paragraph: bool = False, length_ratio: float = 1.0
    ) -> "Translator":
        """Any supported model, as it is."""
        model, tokenizer = load_pretrained(name)
        conventions = conventions_for(model.config.model_type, tokenizer, direction, name)
        system = "para2para" if by_paragraph else "baseline"
        max_tokens = SYSTEMS[system].max_tokens or _PRETRAINED_MAX_TOKENS
        card = ModelCard(
            langs=str(direction),
            system=system,
            level="section",
            base=name,
            conventions=conventions,
            max_tokens=min(max_tokens, getattr(model.config, "max_position_embeddings", max_tokens)),
            length_ratio=length_ratio,
        )
        return cls(card, Network(model, tokenizer, conventions), beam_size)

    def units(self, sections: Sequence[int]) -> Sequence[int]:
        """For each sentence of one document, the unit that it shares its topic and its cache with."""
        return sections if self.card.level == "section" else [0] * len(sections)

    def topics(self, sentences: Sequence[str], sections: Sequence[int]) -> list[int | None]:
        """For each sentence of one document, the topic that this model wants with it."""
        if self._topic_model is None:
            return [None] * len(sentences)
        units, texts = self.units(sections), defaultdict(list)
        for unit, sentence in zip(units, sentences, strict=True):
            texts[unit].append(sentence)
        topics = {unit: self._topic_model.topic_of(" ".join(own)) for unit, own in texts.items()}
        return [topics[unit] for unit in units]

    def translate(
        self,
        texts: Sequence[str | Prose],
        topics: Sequence[int | None],
        counts: Counter[str],
        bar: ProgressBar | None = None,
        units: Sequence[Hashable] | None = None,
    ) -> list[str]:
        """`counts` is told of inputs that had to be split, and of outputs that did not end by themselves.

        A cache model sees its translations of the earlier texts of the same unit. Without `units`, each is its own.
        """
        split = [
            self._pieces(Prose(text) if isinstance(text, str) else text, topic, unit)
            for text, topic, unit in zip(texts, topics, units or range(len(texts)), strict=True)
        ]
        counts["over-long inputs translated in pieces"] += sum(len(own) > 1 for own in split)
        pieces = [piece for own in split for piece in own]
        outputs = [""] * len(pieces)
        earlier: dict[Hashable, DynamicCache] = defaultdict(partial(DynamicCache, self.direction.target))
        for batch in self._batches(pieces):
            sources = [pieces[index].source for index in batch]
            caches = [self.cache(pieces[index].topic, earlier[pieces[index].unit]) for index in batch]
            limits = [min(3 * pieces[index].length + 10, self._longest_output()) for index in batch]
            layouts = [pieces[index].layout for index in batch]
            found = beam_search(self.network, sources, limits, self._beam_size, caches, layouts)
            for index, best in zip(batch, found, strict=True):
                outputs[index] = self.network.decode(best.tokens)
                counts["outputs stopped at the length limit"] += best.tokens[-1] != self.network.tokenizer.eos_token_id
                if self._filler:
                    earlier[pieces[index].unit].add(outputs[index])
            if bar:
                bar.advance(len(batch) * len(texts) / len(pieces))
        remaining = iter(outputs)
        return [join_sentences([next(remaining) for _ in own], self.direction.target) for own in split]

    def _pieces(self, source: Prose, topic: int | None, unit: Hashable) -> list[_Piece]:
        pieces = []
        for own in self.reader.pieces(source, topic, self.card.max_tokens):
            ids = self.reader.ids(own, topic)
            length = len(self.network.encode_sources([own.text])[0] if own.root else ids)
            pieces.append(_Piece(ids, self.reader.layout(own, topic), length, topic, unit))
        return pieces

    def _batches(self, pieces: list[_Piece]) -> Iterator[list[int]]:
        budget = _CPU_BATCH_TOKENS if self.network.model.device.type == "cpu" else _GPU_BATCH_TOKENS
        lengths = [self._beam_size * len(piece.source) for piece in pieces]
        if self._filler:
            return batches_in_chains(lengths, [piece.unit for piece in pieces], budget)
        return batches_by_length(lengths, budget)

    def cache(self, topic: int | None, dynamic: DynamicCache) -> list[int]:
        if self._filler is None or topic is None:
            return []
        return self._filler.tokens(self._filler.topics.projection[topic], dynamic)

    def _longest_output(self) -> int:
        positions = getattr(self.network.model.config, "max_position_embeddings", 10**6)
        return min(2 * self.card.max_tokens, positions - len(self.network.opening))
