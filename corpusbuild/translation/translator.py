"""Translates with a model of ours, or a pretrained one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path

import torch

from corpusbuild.batching import batches_by_length
from corpusbuild.errors import CorpusbuildError
from corpusbuild.languages.sentences import join_sentences, splitter_for
from corpusbuild.pipeline.progress import ProgressBar
from corpusbuild.topics.model import TopicModel
from corpusbuild.translation.batches import source_tensors
from corpusbuild.translation.card import CARD_NAME, TOPICS_FOLDER, ModelCard
from corpusbuild.translation.families import conventions_for
from corpusbuild.translation.network import Network, UnavailableModelError, load_pretrained
from corpusbuild.translation.systems import SYSTEMS
from corpusbuild.translation.trainer import new_accelerator
from corpusbuild.workspace.direction import Direction, parse_direction

# Source tokens times beams in one batch.
_CPU_BATCH_TOKENS = 4000
_GPU_BATCH_TOKENS = 20_000
_PRETRAINED_MAX_TOKENS = 256


class Translator:
    def __init__(self, card: ModelCard, network: Network, topic_model: TopicModel | None, beam_size: int) -> None:
        self._card, self._network, self._topic_model, self._beam_size = card, network, topic_model, beam_size
        self._system, self.direction = SYSTEMS[card.system], parse_direction(card.langs)
        network.model.to(new_accelerator().device).eval()

    @classmethod
    def load(cls, folder: Path, beam_size: int) -> "Translator":
        card = ModelCard.load(folder)
        try:
            network = Network(*load_pretrained(str(folder)), card.conventions)
        except UnavailableModelError as error:
            raise CorpusbuildError(f"{error}. Copy the whole folder again, or retrain it.") from error
        topics = folder / TOPICS_FOLDER / parse_direction(card.langs).source
        return cls(card, network, TopicModel.load(topics) if SYSTEMS[card.system].uses_topics else None, beam_size)

    @classmethod
    def for_direction(cls, name: str, direction: Direction, beam_size: int) -> "Translator":
        """From a folder of ours, or from any pretrained model as it is."""
        if (Path(name) / CARD_NAME).is_file():
            if (langs := ModelCard.load(Path(name)).langs) != str(direction):
                raise CorpusbuildError(f"{name} translates {langs}, not {direction}. Choose another --model.")
            return cls.load(Path(name), beam_size)
        try:
            model, tokenizer = load_pretrained(name)
        except UnavailableModelError as error:
            raise CorpusbuildError(
                f"{error}. Give --model a {direction} translation model, or give --translation."
            ) from error
        conventions = conventions_for(model.config.model_type, tokenizer, direction, name)
        card = ModelCard(
            langs=str(direction),
            system="baseline",
            level="section",
            base=name,
            conventions=conventions,
            max_tokens=_PRETRAINED_MAX_TOKENS,
        )
        return cls(card, Network(model, tokenizer, conventions), None, beam_size)

    def topics(self, sentences: Sequence[str], sections: Sequence[int]) -> list[int | None]:
        """For each sentence of one document, the topic that this model wants with it."""
        if self._topic_model is None:
            return [None] * len(sentences)
        units = sections if self._card.level == "section" else [0] * len(sections)
        texts = defaultdict(list)
        for unit, sentence in zip(units, sentences, strict=True):
            texts[unit].append(sentence)
        topics = {unit: self._topic_model.topic_of(" ".join(own)) for unit, own in texts.items()}
        return [topics[unit] for unit in units]

    def translate(
        self, texts: Sequence[str], topics: Sequence[int | None], counts: Counter[str], bar: ProgressBar | None = None
    ) -> list[str]:
        """`counts` is told of inputs that had to be split, and of outputs that did not end by themselves."""
        pieces = [list(self._pieces(text, topic)) for text, topic in zip(texts, topics, strict=True)]
        counts["over-long inputs translated in pieces"] += sum(len(own) > 1 for own in pieces)
        sources = [ids for own in pieces for ids in own]
        outputs = [""] * len(sources)
        for batch in self._batches(sources):
            for index, ids in zip(batch, self._generate([sources[index] for index in batch]), strict=True):
                outputs[index] = self._network.decode(ids)
                counts["outputs stopped at the length limit"] += self._network.tokenizer.eos_token_id not in ids[1:]
            if bar:
                bar.advance(len(batch) * len(texts) / len(sources))
        remaining = iter(outputs)
        return [join_sentences([next(remaining) for _ in own], self.direction.target) for own in pieces]

    def _pieces(self, text: str, topic: int | None) -> Iterator[list[int]]:
        """Halve what is too long: between sentences if it can be, else between words."""
        (ids,) = self._network.encode_sources([self._system.source_text(text, topic)])
        if len(ids) <= self._card.max_tokens or len(text) < 2:
            yield ids
            return
        sentence_starts = [start for start, _ in splitter_for(self.direction.source).spans(text)[1:]]
        spaces = [at for at, character in enumerate(text) if at and character == " "]
        middle = min(sentence_starts or spaces or [len(text) // 2], key=lambda at: abs(at - len(text) / 2))
        yield from self._pieces(text[:middle].strip(), topic)
        yield from self._pieces(text[middle:].strip(), topic)

    def _batches(self, sources: list[list[int]]) -> Iterator[list[int]]:
        budget = _CPU_BATCH_TOKENS if self._network.model.device.type == "cpu" else _GPU_BATCH_TOKENS
        return batches_by_length([self._beam_size * len(ids) for ids in sources], budget)

    @torch.inference_mode()
    def _generate(self, sources: list[list[int]]) -> list[list[int]]:
        config = deepcopy(self._network.model.generation_config)
        config.update(
            num_beams=self._beam_size,
            do_sample=False,
            early_stopping=self._beam_size > 1,
            forced_eos_token_id=None,
            max_length=min(3 * max(map(len, sources)) + 10, self._longest_output()),
            max_new_tokens=None,
        )
        return self._network.model.generate(**source_tensors(sources, self._network), generation_config=config).tolist()

    def _longest_output(self) -> int:
        return min(2 * self._card.max_tokens, getattr(self._network.model.config, "max_position_embeddings", 10**6))
