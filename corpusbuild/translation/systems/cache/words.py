"""What the two caches hold."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

from corpusbuild.core.files import read_json, write_json
from corpusbuild.languages.words import cache_words, written_words
from corpusbuild.topics.model import TopicModel

CACHE_WORDS = 100
TOPIC_CACHES_NAME = "topic_caches.json"


_words_of = lru_cache(maxsize=20_000)(cache_words)


def dynamic_cache(earlier: Sequence[str], language: str) -> list[str]:
    """Return the latest distinct content words of a unit's translation so far, oldest first."""
    newest_first: dict[str, None] = {}
    for sentence in reversed(earlier):
        newest_first |= dict.fromkeys(reversed(_words_of(sentence, language)))
        if len(newest_first) >= CACHE_WORDS:
            break
    return list(newest_first)[:CACHE_WORDS][::-1]


@dataclass(frozen=True)
class TopicCaches:
    # For each source topic, a target topic.
    projection: list[int]
    # For each target topic.
    words: list[list[str]]

    @classmethod
    def of(cls, projection: list[int], target: TopicModel, texts: Iterable[str]) -> "TopicCaches":
        """Topics are in lower case and translations are not, so each word takes its commonest form in `texts`."""
        topics = [target.distinctive_words(topic, CACHE_WORDS) for topic in range(target.topic_count)]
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
