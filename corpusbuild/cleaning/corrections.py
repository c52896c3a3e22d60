"""The file of a reader's decisions. It names a passage by its two texts, which outlast any id or position."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, model_validator

from corpusbuild.core.errors import UsageError
from corpusbuild.core.escaping import NOT_IN_XML
from corpusbuild.core.files import read_json, require_file, tidied
from corpusbuild.core.version import DATA_FORMAT_VERSION
from corpusbuild.workspace.direction import Direction, parse_direction

Texts = tuple[str, str]


def _fit_for_a_corpus(text: str) -> str:
    if not text:
        raise ValueError("it is blank")
    if NOT_IN_XML.search(text):
        raise ValueError("it has a control character")
    return text


def _word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


# Unlike a plain string, one with a length is checked to be Unicode that can be stored.
_Text = Annotated[str, Field(min_length=0), AfterValidator(tidied)]
_NewText = Annotated[_Text, AfterValidator(_fit_for_a_corpus)]


class _Strict(BaseModel):
    # A misspelt key would otherwise lose an edit without a word.
    model_config = ConfigDict(extra="forbid")


class Quoted(_Strict):
    """A passage as it was aligned or imported, and the sides that an edit gives it."""

    # Only for the reader of the file: articles are renamed.
    title: _Text = ""
    source: _Text
    target: _Text
    new_source: _NewText | None = None
    new_target: _NewText | None = None

    @property
    def texts(self) -> Texts:
        return self.source, self.target

    @property
    def edited_texts(self) -> Texts:
        return self.new_source or self.source, self.new_target or self.target

    def swap_sides(self) -> None:
        self.source, self.target = self.target, self.source
        self.new_source, self.new_target = self.new_target, self.new_source


class Decision(Quoted):
    decision: Annotated[Literal["accept", "reject", "edit"], BeforeValidator(_word)]

    @model_validator(mode="after")
    def _only_edits_have_new_texts(self) -> Self:
        if (self.decision == "edit") != bool(self.new_source or self.new_target):
            raise ValueError("an edit needs new_source or new_target, and other decisions take neither")
        return self


class Sampled(Quoted):
    """Its new texts are those that the corpus had when the sample was drawn."""

    # None until it is judged in the review.
    is_right: StrictBool | None = None


class Review(_Strict):
    # Digests of the corpus that was sampled, and of what made it apart from corrections.
    corpus: str
    origin: str
    passages: int
    # In the order of the draw.
    sample: list[Sampled]


class Corrections(_Strict):
    format_version: int = DATA_FORMAT_VERSION
    langs: str
    decisions: list[Decision]
    review: Review | None = None

    @model_validator(mode="after")
    def _decisions_agree(self) -> Self:
        first: dict[Texts, Decision] = {}
        for correction in self.decisions:
            earlier = first.setdefault(correction.texts, correction)
            if (earlier.decision, earlier.edited_texts) != (correction.decision, correction.edited_texts):
                raise ValueError(f"two decisions differ on the passage '{correction.source[:60]}'")
        self.decisions = list(first.values())
        return self

    @cached_property
    def by_texts(self) -> dict[Texts, Decision]:
        return {correction.texts: correction for correction in self.decisions}

    @cached_property
    def _by_edited_texts(self) -> dict[Texts, Decision]:
        return {correction.edited_texts: correction for correction in self.decisions if correction.decision == "edit"}

    def decision_on(self, source: str, target: str) -> Decision | None:
        return self.by_texts.get((tidied(source), tidied(target))) if self.decisions else None

    def quoted(self, title: str, source: str, target: str) -> Quoted:
        """Return a passage of the corpus, to which these corrections have been applied."""
        if edit := self._by_edited_texts.get((tidied(source), tidied(target))):
            return Quoted(**edit.model_dump(exclude={"decision", "title"}), title=title)
        return Quoted(title=title, source=source, target=target)


def read_corrections(path: Path | None, direction: Direction) -> Corrections:
    """Read a file of corrections, with their sides in the corpus's order. Without a file there are none."""
    if path is None:
        return Corrections(langs=str(direction), decisions=[])
    corrections: Corrections = read_json(require_file(path), Corrections, "Mend it, or save it from the report again.")
    try:
        stated = parse_direction(corrections.langs).as_named_in(direction)
    except UsageError:
        stated = None
    if stated not in (direction, direction.reversed):
        raise UsageError(f"{path} holds corrections for '{corrections.langs}', and this corpus is {direction}.")
    if stated != direction:
        for passage in (*corrections.decisions, *(corrections.review.sample if corrections.review else ())):
            passage.swap_sides()
    corrections.langs = str(direction)
    return corrections
