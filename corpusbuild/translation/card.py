"""corpusbuild.json: what a model folder says of itself beyond the files of transformers."""

from pathlib import Path

from pydantic import BaseModel

from corpusbuild.core.files import read_json, write_json
from corpusbuild.core.options import Form, Granularity, Level
from corpusbuild.core.version import FORMAT_VERSION
from corpusbuild.neural.hub import Conventions
from corpusbuild.workspace.direction import Direction, parse_direction

CARD_NAME = "corpusbuild.json"
TOPICS_FOLDER = "topics"


class ModelCard(BaseModel):
    format_version: int = FORMAT_VERSION
    langs: str
    system: str
    level: Level
    base: str
    conventions: Conventions
    max_tokens: int
    topic_token: bool = False
    granularity: Granularity = "tree"
    form: Form = "joined"
    # Of paragraph systems: the budget that their paragraphs were cut to, and target characters for each of the source.
    paragraph_tokens: int = 0
    length_ratio: float = 1.0
    # Whether every attention block of rst-att and rst-graph also sees the special tokens.
    blocks_see_frame: bool = False
    # Those that rst-graph knows.
    relations: list[str] = []
    # False after no steps from a base that never had this system. It then translates as that base does.
    is_trained: bool = True
    context: list[str] = []
    # They got their tokens in training, but a word that has one still goes round the model at translation.
    unlearned_characters: str = ""
    # Of the adapter that was trained, even if it has since been merged.
    lora_rank: int | None = None

    @property
    def direction(self) -> Direction:
        return parse_direction(self.langs)

    def save(self, folder: Path) -> None:
        write_json(folder / CARD_NAME, self.model_dump())

    @classmethod
    def load(cls, folder: Path) -> "ModelCard":
        return read_json(folder / CARD_NAME, cls, "Copy the whole folder again.")

    @classmethod
    def find(cls, folder: Path | None) -> "ModelCard | None":
        """Return None for a model that corpusbuild did not train."""
        return cls.load(folder) if folder and (folder / CARD_NAME).is_file() else None
