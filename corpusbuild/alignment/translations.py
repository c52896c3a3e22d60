"""Machine translations of the source sentences, for bleualign: given by the user, or made by a model."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from corpusbuild.alignment.beads import DocumentPair
from corpusbuild.alignment.request import Request, SentenceTranslator
from corpusbuild.core.digests import digest, file_digest, model_identity
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_lines, tidied
from corpusbuild.neural.default_models import default_model
from corpusbuild.runtime.hardware import current_hardware
from corpusbuild.runtime.loaded import kept_loaded
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.tables import chunks
from corpusbuild.workspace.text_cache import TextCache

# Gives the same pairs, with each source line's translation filled in.
Translations = Callable[[Sequence[DocumentPair], Tally], Sequence[DocumentPair]]

_SENTENCES_BETWEEN_SAVES = 2000


def translations_for(request: Request) -> Translations:
    if request.is_translated:
        return lambda pairs, _: pairs
    if request.translation_table:
        cache = TextCache(request.cache / f"translations/{file_digest(request.translation_table)}.sqlite")
        cache.put(_table_rows(request.translation_table))
        return _FromTable(request.translation_table, cache)
    return _FromModel(request)


def _table_rows(path: Path) -> Iterator[tuple[str, bytes]]:
    for number, line in enumerate(read_lines(path), start=1):
        if line.strip():
            if line.count("\t") != 1:
                raise CorpusbuildError(f"{path}, line {number}, is not a source sentence, a tab and its translation.")
            sentence, translation = line.split("\t")
            yield tidied(sentence), translation.encode()


@dataclass(frozen=True)
class _FromTable:
    path: Path
    cache: TextCache

    def __call__(self, pairs: Sequence[DocumentPair], tally: Tally) -> list[DocumentPair]:
        texts = [tidied(line.text) for pair in pairs for line in pair.source]
        found = self.cache.get(texts)
        if texts and not found:
            raise CorpusbuildError(
                f'{self.path} has none of {len(texts):,} source sentences in a row, such as "{texts[0]}". '
                "Its first column must hold them as extracted."
            )
        tally.noted["source sentences without a translation"] += sum(text not in found for text in texts)
        return _with_translations(pairs, iter([found.get(text, b"") for text in texts]))


class _FromModel:
    def __init__(self, request: Request) -> None:
        assert request.load_translator
        name = request.model or default_model(request.direction)
        if name is None:
            raise CorpusbuildError(f"No default model translates {request.direction}. Give --model or --translation.")
        self._load = partial(request.load_translator, name, request.direction)
        self._key = digest(model_identity(name), request.direction, current_hardware().precision)
        self._cache = TextCache(request.cache / f"translations/{self._key}.sqlite")
        # Now, so that a model that cannot be loaded is noticed before the long work.
        self._translator()

    def _translator(self) -> SentenceTranslator:
        return kept_loaded("translator", self._key, self._load)

    def __call__(self, pairs: Sequence[DocumentPair], tally: Tally) -> list[DocumentPair]:
        keys = []
        inputs = {}
        for pair in pairs:
            texts = [line.text for line in pair.source]
            for text, topic in zip(
                texts, self._translator().topics(texts, [line.section for line in pair.source]), strict=True
            ):
                keys.append(f"{topic} {text}")
                inputs[keys[-1]] = text, topic
        found = self._cache.get(inputs)
        missing = [key for key in inputs if key not in found]
        with ProgressBar("Translating", len(missing)) as bar:
            for chunk in chunks(missing, _SENTENCES_BETWEEN_SAVES):
                outputs = self._translator().translate_sentences(
                    [inputs[key][0] for key in chunk], [inputs[key][1] for key in chunk], bar
                )
                new = dict(zip(chunk, map(str.encode, outputs), strict=True))
                self._cache.put(new.items())
                found |= new
        return _with_translations(pairs, iter([found[key] for key in keys]))


def _with_translations(pairs: Sequence[DocumentPair], translations: Iterator[bytes]) -> list[DocumentPair]:
    return [
        replace(pair, source=[line._replace(translation=next(translations).decode()) for line in pair.source])
        for pair in pairs
    ]
