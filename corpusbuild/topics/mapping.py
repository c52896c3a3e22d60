"""Which topic of one language goes with which of the other."""

from collections.abc import Iterable

import numpy as np

from corpusbuild.topics.model import TopicModel


def map_topics(co_occurrences: Iterable[tuple[int, int]], source: TopicModel, target: TopicModel) -> list[int]:
    """Return for each source topic the target topic that it most often occurs with.

    A topic that meets none takes the partner of the topic most like it, among those that have one.
    """
    counts = np.zeros((source.topic_count, target.topic_count), dtype=np.int64)
    for source_topic, target_topic in co_occurrences:
        counts[source_topic, target_topic] += 1
    seen = np.flatnonzero(counts.any(axis=1))
    roots = np.sqrt(source.word_probabilities)
    nearest_seen = seen[(roots.T @ roots[:, seen]).argmax(axis=1)]
    nearest_seen[seen] = seen
    return counts.argmax(axis=1)[nearest_seen].tolist()
