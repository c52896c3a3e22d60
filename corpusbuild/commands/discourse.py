"""`discourse` is two stages, so that another parser leaves the paragraphs, and their models, as they are."""

from dataclasses import replace
from pathlib import Path

from corpusbuild.discourse.formats.files import tree_files
from corpusbuild.discourse.paragraphs import cut_paragraphs
from corpusbuild.discourse.parsers.choice import BUILT_IN, ParserChoice
from corpusbuild.discourse.parsing import parse_paragraphs
from corpusbuild.discourse.settings import DiscourseSettings
from corpusbuild.runtime.command import command
from corpusbuild.runtime.runner import StageResult
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir


@command(DiscourseSettings)
def parse_discourse(settings: DiscourseSettings) -> list[StageResult]:
    """Cut the corpus into paragraphs, and give each one's source its RST tree. Return the two stages' results.

    `trees` are from another parser; `parser` does the paragraphs that they leave. `parser="none"` only cuts.
    An option left as None keeps its value in config.yaml.
    """
    config = Config(Workdir(settings.workdir))
    if "parser" in settings.given and settings.parser != "none":
        ParserChoice.find(settings.parser, config.workdir, settings.unconstrained)
    corpus = Corpus.open(config.workdir, settings.langs)
    tree_files(settings.trees or [])
    settings = config.resolve(DiscourseSettings, settings.given_options, langs=str(corpus.direction))
    choice = None
    if settings.parser != "none":
        choice = ParserChoice.find(settings.parser, config.workdir, settings.unconstrained)
        is_named = settings.parser in (*BUILT_IN, *config.workdir.scopes("parsers"))
        settings = settings if is_named else replace(settings, parser=Path(settings.parser).expanduser())
    with config.changing(settings):
        paragraphs = cut_paragraphs(corpus, settings)
        return [paragraphs, parse_paragraphs(corpus, settings, choice)] if choice else [paragraphs]
