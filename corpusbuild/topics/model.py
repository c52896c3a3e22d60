"""A trained topic model: plain arrays, and inference that gives the same answer every time."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.files import read_json, write_json
from corpusbuild.languages.words import content_words
from corpusbuild.workspace.tables import write_array

TOP_WORDS = 100

_INFERENCE_STEPS = 50
_TOLERANCE = 1e-3
# Against its rate in all the text.
_LEAST_RELATIVE_RATE = 0.1


@dataclass(frozen=True)
class _ListedTopic:
    share: float
    words: list[str]
    coherence: float | None = None


@dataclass(frozen=True)
class TopicSummary:
    """model.json."""

    language: str
    alpha: float
    topics: list[_ListedTopic]

    @classmethod
    def load(cls, folder: Path) -> "TopicSummary":
        return read_json(folder / "model.json", cls)


@dataclass(frozen=True)
class TopicModel:
    language: str
    alpha: float
    words: list[str]
    # [word, topic]; each column sums to one.
    word_probabilities: NDArray[np.float32]
    # The share of the training words that each topic took.
    topic_shares: list[float]
    # NPMI. Some stored models have none.
    coherences: list[float] | None = None

    @property
    def topic_count(self) -> int:
        return len(self.topic_shares)

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    def known_share(self, words: list[str]) -> float:
        return sum(word in self._word_ids for word in words) / max(len(words), 1)

    def topic_of(self, text: str) -> int:
        return int(self.distribution(content_words(text, self.language)).argmax())

    def distribution(self, words: list[str]) -> NDArray[np.float64]:
        """Infer the topics by expectation maximisation, with the topics' words held fixed.

        Without a known word, the topics' overall shares.
        """
        counted = Counter(self._word_ids[word] for word in words if word in self._word_ids)
        if not counted:
            return np.array(self.topic_shares)
        probabilities = self.word_probabilities[list(counted)].astype(np.float64)
        counts = np.array(list(counted.values()))
        mixture = np.full(self.topic_count, 1 / self.topic_count)
        for _ in range(_INFERENCE_STEPS):
            expected = mixture * ((counts / (probabilities @ mixture)) @ probabilities) + self.alpha
            previous, mixture = mixture, expected / expected.sum()
            if np.abs(mixture - previous).max() < _TOLERANCE:
                break
        return mixture

    def top_word_ids(self, topic: int, count: int) -> list[int]:
        return np.argsort(-self.word_probabilities[:, topic], kind="stable")[:count].tolist()

    def top_words(self, topic: int, count: int = TOP_WORDS) -> list[str]:
        return [self.words[index] for index in self.top_word_ids(topic, count)]

    def distinctive_words(self, topic: int, count: int) -> list[str]:
        """Return the top words, less those that the topic all but lacks.

        They rank only where it has too few of its own.
        """
        ids = self.top_word_ids(topic, count)
        overall = self.word_probabilities[ids] @ self.topic_shares
        is_typical = self.word_probabilities[ids, topic] >= _LEAST_RELATIVE_RATE * overall
        return [self.words[index] for index in np.array(ids)[is_typical]]

    def save(self, folder: Path) -> None:
        topics = [
            {"share": share, "coherence": self.coherences and self.coherences[topic], "words": self.top_words(topic)}
            for topic, share in enumerate(self.topic_shares)
        ]
        write_json(folder / "model.json", {"language": self.language, "alpha": self.alpha, "topics": topics})
        write_json(folder / "words.json", self.words)
        write_array(folder / "word_probabilities.npy", self.word_probabilities)

    @classmethod
    def load(cls, folder: Path) -> "TopicModel":
        stored = TopicSummary.load(folder)
        return cls(
            language=stored.language,
            alpha=stored.alpha,
            words=read_json(folder / "words.json", list[str]),
            word_probabilities=np.load(folder / "word_probabilities.npy"),
            topic_shares=[topic.share for topic in stored.topics],
            coherences=[topic.coherence for topic in stored.topics if topic.coherence is not None] or None,
        )
