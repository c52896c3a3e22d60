"""What the two caches hold."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

from corpusbuild.core.files import read_json, write_json
from corpusbuild.languages.words import cache_words, written_words
from corpusbuild.neural.network import Network
from corpusbuild.topics.model import TopicModel

CACHE_WORDS = 100
TOPIC_CACHES_NAME = "topic_caches.json"


class DynamicCache:
    """The latest distinct content words of a unit's translation so far, oldest first."""

    def __init__(self, language: str) -> None:
        self._language = language
        self.words: list[str] = []

    def add(self, sentence: str) -> None:
        newest_first = dict.fromkeys(reversed([*self.words, *cache_words(sentence, self._language)]))
        self.words = list(newest_first)[:CACHE_WORDS][::-1]


@dataclass(frozen=True)
class TopicCaches:
    # For each source topic, a target topic.
    projection: list[int]
    # For each target topic.
    words: list[list[str]]

    @classmethod
    def of(cls, projection: list[int], target: TopicModel, texts: Iterable[str]) -> "TopicCaches":
        """Topics are in lower case and translations are not, so each word takes its commonest form in `texts`."""
        topics = [target.own_words(topic, CACHE_WORDS) for topic in range(target.topic_count)]
        wanted = {word for words in topics for word in words}
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        for text in texts:
            for word in written_words(text, target.language):
                if word.lower() in wanted:
                    forms[word.lower()][word] += 1
        commonest = {word: counts.most_common(1)[0][0] for word, counts in forms.items()}
        return cls(projection, [[commonest.get(word, word) for word in words] for words in topics])

    def save(self, folder: Path) -> None:
        write_json(folder / TOPIC_CACHES_NAME, asdict(self))

    @classmethod
    def load(cls, folder: Path) -> "TopicCaches":
        return read_json(folder / TOPIC_CACHES_NAME, cls)


class CacheFiller:
    """Gives both caches as one list of subwords."""

    def __init__(self, topics: TopicCaches, network: Network, language: str) -> None:
        self.topics, self.language = topics, language
        self._subwords = lru_cache(maxsize=200_000)(lambda word: network.encode_word(word, language))

    def tokens(self, target_topic: int, dynamic: DynamicCache) -> list[int]:
        words = (*self.topics.words[target_topic], *dynamic.words)
        return [token for word in words for token in self._subwords(word)]
