"""Finds and loads the parser that --parser names. Imports torch only for one that needs it."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Protocol

from safetensors import SafetensorError

from corpusbuild.core.digests import digest, model_identity
from corpusbuild.core.errors import CorpusbuildError, UsageError, first_line
from corpusbuild.core.options import PathLike
from corpusbuild.discourse.parsers.card import CARD_NAME, ParserCard
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.tree import RstNode, right_branching, units_from
from corpusbuild.workspace.workdir import Workdir

BUNDLED_LIGHT = Path(str(files("corpusbuild.models"))) / "rst-light"
BUILT_IN = ("light", "sentences", "none")


class Parser(Protocol):
    def parse(self, sources: Sequence[Prose], language: str) -> list[RstNode]:
        """Return a binary tree over each text."""


class SentenceParser:
    """The baseline, which needs no model."""

    def parse(self, sources: Sequence[Prose], language: str) -> list[RstNode]:
        return [right_branching(units_from(source.text, source.sentence_starts(language))) for source in sources]


@dataclass(frozen=True)
class ParserChoice:
    name: str
    card: ParserCard
    folder: Path | None = None

    @classmethod
    def find(cls, parser: PathLike, workdir: Workdir, unconstrained: bool = False) -> "ParserChoice":
        name, trained = str(parser), workdir.scopes("parsers")
        if name == "sentences":
            choice = cls(name, ParserCard(kind="sentences"))
        elif name == "light":
            choice = cls(name, ParserCard.load(BUNDLED_LIGHT), BUNDLED_LIGHT)
        elif name in trained:
            choice = cls.at(workdir.root / workdir.require(f"parsers/{name}", f"parser {name}", "train-rst").stage)
        elif (Path(name).expanduser() / CARD_NAME).is_file():
            choice = cls.at(Path(name).expanduser())
        else:
            names = ", ".join(["light", "sentences", *trained])
            raise UsageError(f"'{name}' is no parser. Give a folder that train-rst made, or one of: {names}.")
        if unconstrained and choice.card.kind != "t5":
            raise UsageError(f"--unconstrained is for T5 parsers, and {name} is none. Leave it out.")
        return cls(choice.name, choice.card.model_copy(update={"constrained": not unconstrained}), choice.folder)

    @classmethod
    def at(cls, folder: Path) -> "ParserChoice":
        return cls(folder.name, ParserCard.load(folder), folder)

    def identity(self) -> str:
        return digest(self.card.model_dump(), self.folder and model_identity(str(self.folder)))

    def save(self, folder: Path) -> None:
        if self.folder:
            shutil.copytree(self.folder, folder, copy_function=shutil.copyfile)
        self.card.save(folder)

    def load(self) -> Parser:
        if self.card.kind == "sentences" or self.folder is None:
            return SentenceParser()
        try:
            if self.card.kind == "light":
                from corpusbuild.discourse.parsers.light.parser import LightParser

                return LightParser.load(self.folder, self.card)
            from corpusbuild.discourse.parsers.t5.parser import T5Parser

            return T5Parser.load(self.folder, self.card)
        except (OSError, SafetensorError) as error:
            raise CorpusbuildError(
                f"{self.folder} cannot be loaded ({first_line(error)}). Copy the whole folder again."
            ) from error
