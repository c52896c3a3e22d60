"""parser.json: what a parser's folder holds."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.files import read_json, write_json
from corpusbuild.core.version import DATA_FORMAT_VERSION

CARD_NAME = "parser.json"


class ParserCard(BaseModel):
    format_version: int = DATA_FORMAT_VERSION
    kind: Literal["light", "t5", "sentences"]
    # A light parser's encoder, or the model that a T5 parser was fine-tuned from.
    base: str = ""
    # Nuclearity and relation, as in `NS elaboration`.
    labels: list[str] = []
    # The encoder layers that a light parser reads.
    layers: list[int] = []
    # Whether a T5 parser's decoding keeps to the text.
    constrained: bool = True

    def save(self, folder: Path) -> None:
        write_json(folder / CARD_NAME, self.model_dump())

    @classmethod
    def load(cls, folder: Path) -> "ParserCard":
        if not (folder / CARD_NAME).is_file():
            raise CorpusbuildError(f"{folder / CARD_NAME} is missing. Copy the whole folder again.")
        return read_json(folder / CARD_NAME, cls, "Copy the whole folder again.")
