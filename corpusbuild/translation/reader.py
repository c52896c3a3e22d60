"""How a system gives a source to its network, in training and in translation alike."""

from collections.abc import Iterator, Sequence

from corpusbuild.discourse.prose import Prose
from corpusbuild.neural.batches import Layout
from corpusbuild.neural.network import Network
from corpusbuild.translation.systems import Baseline
from corpusbuild.translation.systems.structure.graph import GraphHead
from corpusbuild.translation.systems.structure.layout import Layouter
from corpusbuild.translation.systems.structure.masks import add_masks, encoder_layers


class SourceReader:
    """Making one gives the network the masks and the graph that the system needs."""

    def __init__(self, network: Network, system: Baseline, language: str, relations: Sequence[str] = ()) -> None:
        self._network, self._system, self._language = network, system, language
        if system.uses_masks:
            add_masks(network.model)
        if system.uses_graph:
            network.graph_head = GraphHead(network.model.config.d_model, len(relations))
        layers, known = len(encoder_layers(network.model)), relations if system.uses_graph else None
        self._layouter = Layouter(network.tokenizer, layers, language, system.granularity, known)

    def ids(self, source: Prose, topic: int | None) -> list[int]:
        return self._network.encode_sources([self._system.source_text(source, topic)])[0]

    def layout(self, source: Prose, topic: int | None) -> Layout:
        if not self._system.uses_masks:
            return Layout()
        given = self._network.conventions.prefix + self._system.source_text(source, topic)
        return self._layouter(source, given, len(self.ids(source, topic)))

    def pieces(self, source: Prose, topic: int | None, max_tokens: int) -> Iterator[Prose]:
        """Halve what is too long: between sentences if it can be, else between words."""
        text = source.text
        if len(self.ids(source, topic)) <= max_tokens or len(text.strip()) < 2:
            yield source
            return
        spaces = [at for at, character in enumerate(text) if at and character == " "]
        places = source.sentence_starts(self._language)[1:] or spaces or [len(text) // 2]
        for half in source.cut([min(places, key=lambda at: abs(at - len(text) / 2))]):
            yield from self.pieces(half, topic, max_tokens)
