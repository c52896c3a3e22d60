"""The file of a reader's decisions. It names a passage by its two texts, which outlast any id or position."""

import math
from functools import cached_property
from operator import itemgetter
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
# In milliseconds since 1970.
_Time = Annotated[int, Field(ge=0)] | None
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
    # "undo" takes earlier decisions back. It has to be kept, or a file that was saved before it would bring them back.
    decision: Annotated[Literal["accept", "reject", "edit", "undo"], BeforeValidator(_word)]
    time: _Time = None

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
    # Of the latest verdict.
    time: _Time = None

    @property
    def judged(self) -> int:
        return sum(passage.is_right is not None for passage in self.sample)

    @property
    def is_finished(self) -> bool:
        return 0 < self.judged == len(self.sample)


class Corrections(_Strict):
    format_version: int = DATA_FORMAT_VERSION
    langs: str
    decisions: list[Decision]
    # The latest review, and if that is unfinished the latest finished one.
    review: Review | None = None
    finished_review: Review | None = None
    # When the report saved it. None for a program's file.
    time: _Time = None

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
        return {correction.texts: correction for correction in self.decisions if correction.decision != "undo"}

    @property
    def reviews(self) -> list[Review]:
        return list(filter(None, (self.finished_review, self.review)))

    def merged_into(self, applied: "Corrections") -> "Corrections":
        """Return both files' decisions, and of two on one passage the later.

        A program's file may give no times. Its decisions then count as the latest, and replace all others without one.
        """
        unknown = math.inf if self.time is None else -1
        decisions = {own.texts: own for own in applied.decisions if own.time is not None or self.time is not None}
        for own in self.decisions:
            earlier = decisions.get(own.texts)
            if earlier is None or (unknown if own.time is None else own.time) >= (earlier.time or 0):
                decisions[own.texts] = own
        timed = [(own.time or 0, own) for own in applied.reviews] + [(own.time or unknown, own) for own in self.reviews]
        reviews = [review for _, review in sorted(timed, key=itemgetter(0))]
        latest = reviews[-1] if reviews else None
        finished = next((review for review in reversed(reviews) if review.is_finished), None)
        return Corrections(
            langs=self.langs,
            decisions=list(decisions.values()),
            review=latest,
            finished_review=None if finished is latest else finished,
            time=self.time,
        )

    @cached_property
    def _by_edited_texts(self) -> dict[Texts, Decision]:
        return {correction.edited_texts: correction for correction in self.decisions if correction.decision == "edit"}

    def decision_on(self, source: str, target: str) -> Decision | None:
        return self.by_texts.get((tidied(source), tidied(target))) if self.decisions else None

    def quoted(self, title: str, source: str, target: str) -> Quoted:
        """Return a passage of the corpus, to which these corrections have been applied."""
        if edit := self._by_edited_texts.get((tidied(source), tidied(target))):
            return Quoted(**edit.model_dump(exclude={"decision", "title", "time"}), title=title)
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
        for passage in (*corrections.decisions, *(own for review in corrections.reviews for own in review.sample)):
            passage.swap_sides()
    corrections.langs = str(direction)
    return corrections
