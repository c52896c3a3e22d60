"""The libraries that can fit a topic model."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.errors import UsageError
from corpusbuild.topics.bags import Bags

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class LdaSettings:
    num_topics: int
    alpha: float
    beta: float
    iterations: int
    seed: int
    engine: str


@dataclass(frozen=True)
class Engine:
    library: str
    # Gives how often each word belongs to each topic, plus beta: [word, topic].
    fit: Callable[[Bags, LdaSettings], Matrix]

    def require(self) -> None:
        """Refuse an engine whose library is not installed, without loading it."""
        if find_spec(self.library):
            return
        if self.library == "gensim" and sys.version_info >= (3, 14):
            raise UsageError(
                "The gensim engine is not installed, since gensim has no wheel for Python 3.14 or later. "
                "Use --engine tomotopy, or install corpusbuild under Python 3.11 to 3.13."
            )
        raise UsageError(f"The {self.library} engine is not installed. Run `pip install {self.library}`.")


def _tomotopy(bags: Bags, settings: LdaSettings) -> Matrix:
    from corpusbuild.topics.cvb0 import refine

    return refine(bags.counts(), *_gibbs_sample(bags, settings), settings.alpha, settings.beta)


def _gibbs_sample(bags: Bags, settings: LdaSettings) -> tuple[Matrix, Matrix]:
    """Return the weights as [unit, topic], and as [word, topic]."""
    import tomotopy

    model = tomotopy.LDAModel(k=settings.num_topics, alpha=settings.alpha, eta=settings.beta, seed=settings.seed)
    # The paper fixes alpha; tomotopy would re-estimate it.
    model.optim_interval = 0
    for unit in bags.units():
        model.add_doc([bags.words[word] for word in unit.tolist()])
    # Only one sampling thread gives the same topics for the same seed.
    model.train(settings.iterations, workers=1)
    position = {word: index for index, word in enumerate(model.used_vocabs)}
    word_weights = np.stack([model.get_topic_word_dist(topic, normalize=False) for topic in range(model.k)], axis=1)
    unit_weights = np.stack([unit.get_topic_dist() for unit in model.docs])
    return unit_weights, word_weights[[position[word] for word in bags.words]]


def _gensim(bags: Bags, settings: LdaSettings) -> Matrix:
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaModel

    model = LdaModel(
        Sparse2Corpus(bags.counts(), documents_columns=False),
        num_topics=settings.num_topics,
        id2word=dict(enumerate(bags.words)),
        passes=settings.iterations,
        alpha=settings.alpha,
        eta=settings.beta,
        eval_every=None,
        random_state=settings.seed,
    )
    return model.state.get_lambda().T.astype(np.float32)


TOMOTOPY = Engine("tomotopy", _tomotopy)
GENSIM = Engine("gensim", _gensim)
