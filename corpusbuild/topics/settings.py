"""The options of `topics` and `infer-topics`."""

from typing import TYPE_CHECKING, Annotated, Any

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Level, Positive, PositiveFloat
from corpusbuild.core.registry import Registry
from corpusbuild.core.settings import Option, RememberedSettings, SeedOption, WithLangs, WithWorkers
from corpusbuild.documents.settings import DocumentSettings
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.graph import MONOLINGUAL_STAGE
from corpusbuild.workspace.workdir import Workdir

if TYPE_CHECKING:
    from corpusbuild.topics.engines import Engine

ENGINES: "Registry[Engine]" = Registry(__package__, {"tomotopy": "engines:TOMOTOPY", "gensim": "engines:GENSIM"})
DEFAULT_ITERATIONS = {"tomotopy": 80, "gensim": 10}
PAPER_TOPICS = 100
# Among the stage's resources: whether there is imported text to learn from.
MONOLINGUAL = "monolingual_text"
_MOST_TOPICS = 10_000

LevelOption = Annotated[Level, Option("Whether each section or each whole document gets a topic.")]


class TopicSettings(WithWorkers, WithLangs, RememberedSettings):
    """Learn topic models, and give each section a topic."""

    section = "topics"

    level: LevelOption = "section"
    num_topics: Annotated[
        Positive | None, Option("The number of topics for each language.", otherwise="100, or fewer on a small corpus")
    ] = None
    alpha: Annotated[PositiveFloat, Option("The Dirichlet prior on the topics of a section or document.")] = 0.001
    beta: Annotated[PositiveFloat, Option("The Dirichlet prior on the words of a topic.")] = 0.01
    engine: Annotated[
        str,
        Option(
            "The implementation of LDA. tomotopy uses Gibbs sampling, and gensim variational Bayes.", choices=ENGINES
        ),
    ] = "tomotopy"
    bilingual: Annotated[bool, Option("Train one model for both languages, on aligned text.")] = False
    iterations: Annotated[
        Positive | None,
        Option("The number of passes over the text.", otherwise="80, or 10 for gensim", lapses_with=("engine",)),
    ] = None
    max_units: Annotated[Positive, Option("Train on a sample of at most this many sections or documents.")] = 500_000
    seed: SeedOption = 0

    def check(self) -> None:
        if self.reset:
            # A recipe is checked before its first step.
            ENGINES[self.engine].require()
        if (self.num_topics or 0) > _MOST_TOPICS:
            raise UsageError(f"num_topics can be at most {_MOST_TOPICS:,}.")

    @property
    def passes(self) -> int:
        return self.iterations or DEFAULT_ITERATIONS[self.engine]

    def resources(self, kind: str) -> dict[str, Any]:

        text = Workdir(self.workdir).manifest(MONOLINGUAL_STAGE)
        has_text = text and any(text.tally.kept[f"{code} documents"] for code in parse_direction(str(self.langs)))
        return {"iterations": self.passes, "most_topics": self.num_topics or PAPER_TOPICS, MONOLINGUAL: bool(has_text)}


class InferTopicsSettings(DocumentSettings, WithLangs):
    """Give each section of a new document its topic."""

    level: LevelOption = "section"
