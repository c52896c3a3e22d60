"""Latent Dirichlet allocation, for one language or for two at once."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.languages.words import stop_words
from corpusbuild.topics.bags import Bags, common_words
from corpusbuild.topics.coherence import coherences
from corpusbuild.topics.engines import LdaSettings
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.settings import ENGINES

ReadUnits = Callable[[], Iterable[list[str]]]


def fit_lda(read_units: dict[str, ReadUnits], settings: LdaSettings) -> list[TopicModel]:
    """Fit a model for each language.

    Two languages' units must be translations, in order: they then share their topics.
    """
    vocabularies = {language: common_words(read(), not stop_words(language)) for language, read in read_units.items()}
    for language, words in vocabularies.items():
        if not words:
            raise CorpusbuildError(
                f"The {language} training text has no content words to make topics from. Add articles."
            )

    def joint_units() -> Iterator[list[str]]:
        for sides in zip(*(read() for read in read_units.values()), strict=True):
            yield [f"{language} {word}" for language, side in zip(read_units, sides, strict=True) for word in side]

    joint = Bags.read(joint_units, [f"{code} {word}" for code, words in vocabularies.items() for word in words])
    weights = ENGINES[settings.engine].fit(joint, settings)
    sizes = weights.sum(axis=0, dtype=float)
    models = []
    for language, words in vocabularies.items():
        block, weights = weights[: len(words)], weights[len(words) :]
        model = TopicModel(language, settings.alpha, words, block / block.sum(axis=0), (sizes / sizes.sum()).tolist())
        bags = joint if len(vocabularies) == 1 else Bags.read(read_units[language], words)
        models.append(replace(model, coherences=coherences(model, bags)))
    return models
