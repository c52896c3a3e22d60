"""Topics, with their words, their commonest headings and their counterparts."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from corpusbuild.reporting.parts import Results, clipped
from corpusbuild.topics.model import TopicSummary
from corpusbuild.topics.store import topic_maps
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.tables import read_columns

_WORDS, _COUNTERPART_WORDS, _HEADINGS = 10, 6, 3
_MOST_TOPICS = 200


@dataclass(frozen=True)
class Topic:
    number: int
    share: float
    coherence: float | None
    words: list[str]
    headings: list[tuple[str, int]]
    counterpart: int
    counterpart_words: list[str]


@dataclass(frozen=True)
class TopicList:
    language: str
    other_language: str
    level: str
    count: int
    map_accuracy: float | None
    # The largest first.
    topics: list[Topic]
    # With the language, it names the list in the page's links.
    scope: str
    staleness: str


def topic_lists(results: Results) -> Iterator[TopicList]:
    for scope in results.scopes("topics"):
        folder, (langs, level) = results.workdir / f"topics/{scope}", scope.split("/")
        direction, maps = parse_direction(langs), topic_maps(folder)
        models = {code: TopicSummary.load(folder / code).topics for code in direction}
        for side in (direction, direction.reversed):
            headings: dict[int, Counter[str]] = defaultdict(Counter)
            units = results.workdir.shards(f"topics/{scope}/{side.source}/units")
            for topic, path, title in read_columns(units, "topic", "section_path", "title"):
                # Articles have no heading, so a few titles stand for them.
                if path or (title and len(headings[topic]) < _HEADINGS):
                    headings[topic][clipped(path[-1] if path else title)] += 1
            mapped = maps[str(side)]
            topics = [
                Topic(
                    number=number,
                    share=topic.share,
                    coherence=topic.coherence,
                    words=topic.words[:_WORDS],
                    headings=headings[number].most_common(_HEADINGS),
                    counterpart=counterpart,
                    counterpart_words=models[side.target][counterpart].words[:_COUNTERPART_WORDS],
                )
                for number, (topic, counterpart) in enumerate(zip(models[side.source], mapped.topics, strict=True))
            ]
            largest = sorted(topics, key=lambda topic: -topic.share)[:_MOST_TOPICS]
            staleness = results.staleness(f"topics/{scope}")
            yield TopicList(*side, level, len(topics), mapped.validation_accuracy, largest, scope, staleness)
