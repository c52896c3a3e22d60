"""Translates with a model of ours, or a pretrained one."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.errors import loading_model
from corpusbuild.discourse.prose import Prose
from corpusbuild.languages.sentences import join_sentences
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding.faults import EMPTY, FAULT_NOTES, LACKING_NOTE, fault_of, is_empty, lacking
from corpusbuild.translation.decoding.protection import Protector
from corpusbuild.translation.decoding.searcher import Searcher
from corpusbuild.translation.families.pretrained import pretrained_network
from corpusbuild.translation.systems import system_for, system_of
from corpusbuild.translation.systems.omissions import NOTES, REDONE, SUSPECTED, Check, lacks_one_of
from corpusbuild.translation.systems.system import System
from corpusbuild.workspace.direction import Direction

_PRETRAINED_MAX_TOKENS, _CAUSAL_MAX_TOKENS = 256, 512
# With the mark of its space.
_LONGEST_STEM_OF_A_NAME = 5
_UNPLACED = "words that the model cannot read and left no place for, kept at their sentence's end"


class Output(NamedTuple):
    text: str
    omission: str | None = None
    fault: str | None = None
    # The source's numbers and names that it does not have.
    lacks: Sequence[str] = ()


class Translator:
    def __init__(self, system: System, beam_size: int) -> None:
        self.system = system
        self.network = system.network
        self._search = Searcher(system, beam_size)
        if system.card.unlearned_characters and not system.card.is_trained:
            self.network.suppress(system.card.unlearned_characters)
        self._protect = Protector(self.network, system.card.unlearned_characters)

    @classmethod
    def load(cls, folder: Path, beam_size: int) -> "Translator":
        system = system_of(card := ModelCard.load(folder))
        with loading_model(folder, "{}. Copy the whole folder again, or retrain it."):
            system.attach(pretrained_network(str(folder), card.direction, conventions=card.conventions), card, folder)
            system.seq2seq.restore_heads(folder)
        return cls(system, beam_size)

    @classmethod
    def pretrained(
        cls, name: str, direction: Direction, system: System, beam_size: int, length_ratio: float = 1.0
    ) -> "Translator":
        """Load any supported model as it is. Call it under `loading_model`."""
        network = pretrained_network(name, direction)
        if "previous" in system.context and not system.reads_paragraphs and not network.is_causal:
            # An encoder-decoder that is not trained to read labelled context would translate it.
            system = system_for("concatenation", context=[kind for kind in system.context if kind != "previous"])
        max_tokens = system.token_limit(_CAUSAL_MAX_TOKENS if network.is_causal else _PRETRAINED_MAX_TOKENS)
        card = ModelCard(
            langs=str(direction),
            system=system.name,
            level=system.level,
            base=name,
            conventions=network.conventions,
            max_tokens=min(max_tokens, network.positions),
            length_ratio=length_ratio,
        )
        system.attach(network, card, Path(name))
        return cls(system, beam_size)

    def units(self, sections: Sequence[int]) -> Sequence[int]:
        """Return for each text of one document the unit that it shares its topic and its context with."""
        return sections if self.system.level == "section" else [0] * len(sections)

    def topics(self, texts: Sequence[str], sections: Sequence[int]) -> list[int | None]:
        """Return for each text of one document the topic that this model wants with it."""
        if self.system.topic_model is None:
            return [None] * len(texts)
        units = self.units(sections)
        by_unit = defaultdict(list)
        for unit, text in zip(units, texts, strict=True):
            by_unit[unit].append(text)
        topics = {unit: self.system.topic_model.topic_of(" ".join(parts)) for unit, parts in by_unit.items()}
        return [topics[unit] for unit in units]

    def translate_sentences(self, texts: Sequence[str], topics: Sequence[int | None], bar: ProgressBar) -> list[str]:
        """Translate each text without context."""
        whole = map(Segment, self.system.parsed(list(map(Prose, texts))), topics)
        segments = [part for segment in whole for part in self.system.outputs_of(segment)]
        return [output.text for output in self._decode(segments, Counter(), bar)]

    def translate(
        self,
        segments: Sequence[Segment],
        counts: Counter[str],
        bar: ProgressBar | None = None,
        redo_dropped: bool = False,
    ) -> list[Output]:
        """Return an output for each segment that is not only context.

        `counts` is told of inputs that had to be split, and of outputs that did not end or seem faulty.
        """
        # Context is translated for the sake of what follows it, and is no output.
        decoded = zip(segments, self._decode(segments, counts, bar), strict=True)
        outputs = [output for segment, output in decoded if not segment.is_context]
        segments = [segment for segment in segments if not segment.is_context]
        outputs = self._with_omissions(segments, outputs, counts, redo_dropped)
        counts.update(FAULT_NOTES[output.fault] for output in outputs if output.fault)
        for at, (segment, output) in enumerate(zip(segments, outputs, strict=True)):
            if not output.fault:
                lacks = lacking(segment.source.text, output.text, self.system.direction, self._is_rare_name)
                outputs[at] = output._replace(lacks=lacks)
                counts[LACKING_NOTE] += bool(lacks)
        return outputs

    def _is_rare_name(self, word: str) -> bool:
        """Say whether the vocabulary has it neither whole, nor in fewer pieces or with a long stem in lower case."""
        capitalised, lower = (
            [piece for piece in self.network.tokenizer.tokenize(f" {form}") if any(map(str.isalpha, piece))]
            for form in (word, word.lower())
        )
        return 1 < len(capitalised) <= len(lower) and len(lower[0]) <= _LONGEST_STEM_OF_A_NAME

    def _with_omissions(
        self, segments: Sequence[Segment], outputs: list[Output], counts: Counter[str], redo_dropped: bool
    ) -> list[Output]:
        checks = [self.system.omission_check(one.source, out.text) for one, out in zip(segments, outputs, strict=True)]
        needed = [at for at, check in enumerate(checks) if check is Check.COMPARE or (check and redo_dropped)]
        by_sentence = dict(zip(needed, self._by_sentence([segments[at] for at in needed]), strict=True))
        for at, check in enumerate(checks):
            texts = [part.text for part in by_sentence.get(at, ())]
            if check is Check.TOO_SHORT or (check and lacks_one_of(texts, outputs[at].text)):
                output, omission = (self._joined(by_sentence[at]), REDONE) if redo_dropped else (outputs[at], SUSPECTED)
                outputs[at] = output._replace(omission=omission)
                counts[NOTES[omission]] += 1
        return outputs

    def _by_sentence(self, segments: Sequence[Segment]) -> list[list[Output]]:
        language = self.system.direction.source
        parts = [
            [segment._replace(source=part) for part in segment.source.cut(segment.source.sentence_starts(language))]
            for segment in segments
        ]
        outputs = iter(self._decode(list(chain(*parts)), Counter()))
        return [[next(outputs) for _ in sentences] for sentences in parts]

    def _decode(
        self, segments: Sequence[Segment], counts: Counter[str], bar: ProgressBar | None = None
    ) -> list[Output]:
        """The model sees only what it can read, in normal case."""
        protected = [self._protect(segment.source) for segment in segments]
        readable = [
            segment._replace(source=own.source)
            for segment, own in zip(segments, protected, strict=True)
            if own.needs_model
        ]
        if bar:
            bar.advance(len(segments) - len(readable))
        chains = [key for key, own in zip(self._chains(segments), protected, strict=True) if own.needs_model]
        found = iter(self._decode_readable(readable, chains, counts, bar))
        outputs = []
        for own in protected:
            output = next(found) if own.needs_model else Output(own.marked.text)
            text, unplaced = own.restored(output.text, self.system.direction)
            counts[_UNPLACED] += unplaced
            outputs.append(output._replace(text=text))
        return outputs

    def _chains(self, segments: Sequence[Segment]) -> list[Hashable]:
        if self.system.is_gated:
            return list(accumulate(int(segment.place == 0) for segment in segments))
        return [segment.unit or number for number, segment in enumerate(segments)]

    def _decode_readable(
        self, segments: Sequence[Segment], chains: Sequence[Hashable], counts: Counter[str], bar: ProgressBar | None
    ) -> list[Output]:
        split = [list(self._pieces(segment)) for segment in segments]
        counts["over-long inputs translated in pieces"] += sum(len(parts) > 1 for parts in split)
        pieces = [piece for parts in split for piece in parts]
        chains = [own for own, parts in zip(chains, split, strict=True) for _ in parts]

        def advance(share: float) -> None:
            if bar:
                bar.advance(share * len(segments))

        found = self._search(pieces, chains, counts, advance)
        outputs = [Output("")] * len(pieces)
        for at, best in found.items():
            outputs[at] = self._output(pieces[at].source, self.network.decode(best.tokens))
            counts["outputs stopped at the length limit"] += set(best.tokens[-1:]).isdisjoint(self.network.ends)
        remaining = iter(outputs)
        return [self._joined([next(remaining) for _ in parts]) for parts in split]

    def _output(self, source: Prose, reply: str) -> Output:
        if self.network.is_causal:
            fault = fault_of(source.text, reply, self.system.direction.target)
        else:
            fault = EMPTY if is_empty(source.text, reply) else None
        return Output(" ".join(reply.split()), fault=fault)

    def _joined(self, parts: list[Output]) -> Output:
        text = join_sentences([part.text for part in parts], self.system.direction.target)
        return Output(text, fault=next((part.fault for part in parts if part.fault), None))

    def _pieces(self, segment: Segment) -> Iterator[Segment]:
        """Halve what is too long: between sentences if it can be, else between words."""
        source = segment.source
        text = segment.source.text
        if len(self.system.source_ids(segment)) <= self.system.card.max_tokens or len(text.strip()) < 2:
            yield segment
            return
        spaces = [at for at, character in enumerate(text) if at and character == " "]
        places = source.sentence_starts(self.system.direction.source)[1:] or spaces or [len(text) // 2]
        for half in source.cut([min(places, key=lambda at: abs(at - len(text) / 2))]):
            yield from self._pieces(segment._replace(source=half))
