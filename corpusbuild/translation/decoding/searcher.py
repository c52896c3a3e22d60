"""Runs the search that a system needs over many segments: in batches, and each after its context."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from itertools import groupby

from corpusbuild.neural.devices import batch_budget, place, within_memory
from corpusbuild.neural.gated import GatedSeq2Seq
from corpusbuild.neural.inputs import Example
from corpusbuild.translation.data.segments import History, Segment
from corpusbuild.translation.decoding.ctranslate2 import Int8Search, require_convertible
from corpusbuild.translation.decoding.generation import generate
from corpusbuild.translation.decoding.loops import allowed_copies
from corpusbuild.translation.decoding.paragraph_search import ParagraphSearch, search_paragraphs
from corpusbuild.translation.decoding.search import Hypothesis, beam_search
from corpusbuild.translation.systems.gated import Gated
from corpusbuild.translation.systems.system import System

# Source tokens times beams in one batch.
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 4000, 60_000
_SHORTENED = "inputs whose context was shortened"


class Searcher:
    def __init__(self, system: System, beam_size: int) -> None:
        """It puts the system's network on the command's device."""
        self.system, self.network, self._beam_size = system, system.network, beam_size
        self._is_int8 = place(system.seq2seq, self.network.model.config, self.network.is_causal) == "int8"
        if self._is_int8:
            require_convertible(system)

    def __call__(
        self, pieces: list[Segment], chains: Sequence[Hashable], counts: Counter[str], advance: Callable[[float], None]
    ) -> dict[int, Hypothesis]:
        """Return the best translations by their segments' indices. A segment's context is in its chain.

        `advance` is told each share of the work that is done.
        """
        # Nothing reads the translation of context that comes last.
        lasts = {own: at for at, own in enumerate(chains) if not pieces[at].is_context}
        needed = [at for at, own in enumerate(chains) if at <= lasts.get(own, -1)]

        def on_found(count: int) -> None:
            advance(count / len(needed))

        if isinstance(self.system, Gated):
            return self._by_paragraph(self.system, pieces, chains, needed, on_found)
        return self._one_by_one(pieces, chains, needed, counts, on_found)

    @cached_property
    def _search(self) -> Callable[[Sequence[Example], Sequence[int], int, Sequence[int]], list[Hypothesis]]:
        if self._is_int8:
            return Int8Search(self.system)
        if self.network.is_causal:
            return partial(generate, self.network)
        return partial(beam_search, self.network, self.system.seq2seq)

    def _one_by_one(
        self,
        pieces: list[Segment],
        chains: Sequence[Hashable],
        needed: list[int],
        counts: Counter[str],
        on_found: Callable[[int], None],
    ) -> dict[int, Hypothesis]:
        system = self.system
        history = History()
        found: dict[int, Hypothesis] = {}

        def search(batch: Sequence[tuple[Segment, Sequence[str]]]) -> list[Hypothesis]:
            examples = [system.example(piece, earlier) for piece, earlier in batch]
            own = [piece for piece, _ in batch]
            return self._search(examples, list(map(self._limit, own)), self._beam_size, self._copies(own))

        lengths = [self._beam_size * len(system.source_ids(pieces[at])) for at in needed]
        for places in system.batches(lengths, [chains[at] for at in needed], _budget()):
            indices = [needed[place] for place in places]
            batch = [history.before(chains[at], pieces[at]) for at in indices]
            if system.context:
                counts[_SHORTENED] += sum(system.fitting(piece) != piece for piece, _ in batch)
            for at, best in zip(indices, within_memory(search, batch), strict=True):
                found[at] = best
                history.add(chains[at], pieces[at].source.text, " ".join(self.network.decode(best.tokens).split()))
            on_found(len(batch))
        return found

    def _by_paragraph(
        self,
        system: Gated,
        pieces: list[Segment],
        chains: Sequence[Hashable],
        needed: list[int],
        on_found: Callable[[int], None],
    ) -> dict[int, Hypothesis]:
        is_needed = set(needed)
        searches = []
        for _, group in groupby(range(len(pieces)), chains.__getitem__):
            indices = list(group)
            if wanted := [pieces[at] for at in indices if at in is_needed]:
                example = system.paragraph_example([pieces[at] for at in indices])
                searches.append(ParagraphSearch(example, list(map(self._limit, wanted)), self._copies(wanted)))
        assert isinstance(system.seq2seq, GatedSeq2Seq)
        search_paragraphs(self.network, system.seq2seq, searches, self._beam_size, _budget(), on_found)
        return dict(zip(needed, (best for search in searches for best in search.found), strict=True))

    def _copies(self, segments: Sequence[Segment]) -> list[int]:
        texts = [segment.source.text for segment in segments]
        return list(map(allowed_copies, self.network.tokenizer(texts, verbose=False)["input_ids"]))

    def _limit(self, segment: Segment) -> int:
        """Return the most tokens that the output may have. Neither context nor the brackets of a tree raise it."""
        network, system = self.network, self.system
        is_framed = segment.source.root or system.context or system.reads_earlier
        text = segment.source.text if is_framed else system.source_text(segment)
        return min(network.output_limit(text), 2 * system.card.max_tokens, network.positions - len(network.opening))


def _budget() -> int:
    return batch_budget(_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS)
