"""The options of `topics` and `infer-topics`."""

from typing import TYPE_CHECKING, Annotated

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Level, Positive, PositiveFloat
from corpusbuild.core.registry import Registry
from corpusbuild.core.settings import Option, SeedOption, WithLangs, WithWorkers
from corpusbuild.documents.settings import DocumentSettings

if TYPE_CHECKING:
    from corpusbuild.topics.engines import Engine

ENGINES: "Registry[Engine]" = Registry(__package__, {"tomotopy": "engines:TOMOTOPY", "gensim": "engines:GENSIM"})
_MOST_TOPICS = 10_000

LevelOption = Annotated[Level, Option("What gets a topic.", key="always")]


class TopicSettings(WithWorkers, WithLangs):
    """Learn topics and give each section its own."""

    level: LevelOption = "section"
    num_topics: Annotated[
        Positive | None, Option("Topics for each language.", otherwise="100, fewer on a small corpus", key="always")
    ] = None
    alpha: Annotated[PositiveFloat, Option("Prior on a unit's topics.", key="always")] = 0.001
    beta: Annotated[PositiveFloat, Option("Prior on a topic's words.", key="always")] = 0.01
    engine: Annotated[str, Option("Gibbs sampling, or variational Bayes.", choices=ENGINES, key="always")] = "tomotopy"
    bilingual: Annotated[bool, Option("One model for both languages, trained on aligned text.", key="always")] = False
    iterations: Annotated[Positive | None, Option("Passes over the text.", otherwise="80; 10 for gensim")] = None
    max_units: Annotated[Positive, Option("Train on a sample of at most this many.", key="always")] = 500_000
    seed: SeedOption = 0

    def check(self) -> None:
        ENGINES[self.engine].require()
        if (self.num_topics or 0) > _MOST_TOPICS:
            raise UsageError(f"num_topics can be at most {_MOST_TOPICS:,}.")


class InferTopicsSettings(DocumentSettings, WithLangs):
    """Give each section of a new document its topic."""

    level: LevelOption = "section"
