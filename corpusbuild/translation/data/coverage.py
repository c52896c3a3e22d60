"""Whether a model's vocabulary covers a language at all, and which of a corpus's characters it lacks."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import regex

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import SPLITS
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import Direction

if TYPE_CHECKING:
    from corpusbuild.neural.network import Network

# Foreign names stay well below this.
_MOST_UNKNOWN_SHARE = 0.05
_LONGEST_TEXT = 1000
# The training sources that must have a new character before the model is trusted to read it.
_FEWEST_TO_LEARN = 20
_WORD = regex.compile(r"[\p{L}\p{M}]+")


def require_vocabulary(network: "Network", pairs: Sequence[Sequence[str]], direction: Direction, name: str) -> None:
    """Refuse a model to which much of the sources, or of their translations, is unknown tokens."""
    for side, (language, verb) in enumerate(zip(direction, ("read", "write"), strict=True)):
        texts = [" ".join(_WORD.findall(pair[side][:_LONGEST_TEXT])) for pair in pairs]
        encoded = network.tokenizer(**{("text", "text_target")[side]: texts}, add_special_tokens=False, verbose=False)
        tokens = [token for ids in encoded["input_ids"] for token in ids]
        share = sum(token == network.unknown for token in tokens) / max(len(tokens), 1)
        if share > _MOST_UNKNOWN_SHARE:
            raise CorpusbuildError(
                f"{name} cannot {verb} '{language}': {share:.0%} of the tokens of these words are unknown to it. "
                "Choose a model that knows the language."
            )


def missing_characters(network: "Network", corpus: Corpus) -> tuple[list[str], list[str]]:
    """Return the sources' characters that the model cannot read, and the references' that do not come back from it.

    The latter are in the order of their frequency in training.
    """

    def unread(texts: list[str]) -> list[bool]:
        return [read is None for read in network.as_read(texts)]

    def unwritten(texts: list[str]) -> list[bool]:
        return [written != text for text, written in zip(texts, network.as_written(texts), strict=True)]

    targets = _failing(corpus, "target_text", unwritten)
    counts = Counter[str]()
    wanted = set(targets)
    for (text,) in corpus.columns("train", "target_text") if wanted else ():
        counts.update(wanted.intersection(text))
    return _failing(corpus, "source_text", unread), sorted(targets, key=lambda character: -counts[character])


def _failing(corpus: Corpus, side: str, fails: Callable[[list[str]], list[bool]]) -> list[str]:
    """Return the characters that fail alone, and in a word of the corpus too."""

    def texts() -> Iterable[str]:
        rows = chain.from_iterable(corpus.columns(split, side) for split in SPLITS)
        return (unicodedata.normalize("NFC", text) for (text,) in rows)

    inventory: set[str] = set()
    for text in texts():
        inventory.update(text)
    characters = sorted(character for character in inventory if not character.isspace())
    doubted = {character for character, has_failed in zip(characters, fails(characters), strict=True) if has_failed}
    found = set[str]()
    tried = set[str]()
    for text in texts() if doubted else ():
        if not doubted.isdisjoint(text):
            for word in {word for word in text.split() if not doubted.isdisjoint(word)} - tried:
                tried.add(word)
                if fails([word])[0]:
                    found |= doubted.intersection(word)
            doubted -= found
    return sorted(found)


def unlearned_characters(corpus: Corpus | None, added: Iterable[str]) -> str:
    """Return the new characters whose words should bypass the model, since they are rare or mostly copied.

    `corpus` is None if nothing is trained. Punctuation is never among them, since it is no part of a name.
    """
    watched = {character for character in added if not unicodedata.category(character).startswith("P")}
    read = Counter[str]()
    copied = Counter[str]()
    for source, target in corpus.columns("train", "source_text", "target_text") if corpus and watched else ():
        present = watched.intersection(source)
        read.update(present)
        copied.update(present.intersection(target))
    return "".join(sorted(own for own in watched if read[own] < _FEWEST_TO_LEARN or 2 * copied[own] > read[own]))
