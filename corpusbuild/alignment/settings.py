"""The options that `align` and `align-text` share, and the aligner that they ask for."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from corpusbuild.alignment.aligners.lexical import learn_knowledge
from corpusbuild.alignment.embeddings.encoder import DEFAULT_MODEL, Encoder
from corpusbuild.alignment.equivalence.rating import Rater, RatingAligner
from corpusbuild.alignment.evidence.dictionary import read_dictionary
from corpusbuild.alignment.evidence.meaning import UNRELATED
from corpusbuild.alignment.methods import METHODS, Method
from corpusbuild.alignment.request import Documents, Prepared, Request
from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import PathLike, choose
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.workdir import Workdir


@dataclass(frozen=True)
class AlignerSettings:
    method: str = "lexical"
    pairs: Literal["all", "marked"] = "all"
    one_to_one: bool = False
    verify: bool = False
    dictionary: PathLike | None = None
    model: PathLike | None = None
    translation: PathLike | None = None
    save_dictionary: PathLike | None = None

    def __post_init__(self) -> None:
        taken = self.options
        for option in ("dictionary", "model", "translation", "save_dictionary"):
            if getattr(self, option) is not None and option not in taken:
                takers = " or ".join(name for name, method in METHODS.items() if option in method.options)
                remedy = " With --verify it names the encoder." if option == "model" else ""
                raise UsageError(f"--{option.replace('_', '-')} is for --method {takers}, not {self.method}.{remedy}")
        if self.model is not None and self.translation is not None:
            raise UsageError("Give --translation or --model, not both.")

    @property
    def chosen(self) -> Method:
        return choose(METHODS, self.method, "method")

    @property
    def options(self) -> tuple[str, ...]:
        """Which of the options that only some methods have it takes."""
        return (*self.chosen.options, *(["model"] if self.verify else []))

    @property
    def runs_a_model(self) -> bool:
        """A model uses every core, or the GPU, by itself: it gets no further workers."""
        return "model" in self.options

    def prepare(self, request: Request, documents: Documents) -> Prepared:
        """The method's aligner, whose beads then get their equivalence."""
        method = self.chosen
        # To a method that translates, --model is the translator.
        naming_encoder = replace(request, model=None) if "translation" in method.options else request
        encoder = encoder_for(naming_encoder) if self.verify or method.always_verifies else None
        prepared = (method.prepare_verified if self.verify and method.prepare_verified else method.prepare)(
            request, documents
        )
        rater = Rater(prepared.knowledge or learn_knowledge(request, documents), encoder)
        return replace(prepared, aligner=RatingAligner.of(prepared.aligner, rater, documents.sample))

    def request(self, direction: Direction, workdir: Workdir, **further: Any) -> Request:
        entries = [] if self.dictionary is None else read_dictionary(Path(self.dictionary).expanduser(), direction)
        folder = self.model and workdir.model_folder(self.model)
        model = None if self.model is None else str(folder.absolute() if folder else self.model)
        return Request(direction, workdir / "cache", self.one_to_one, entries, model, **further)


def encoder_for(request: Request) -> Encoder:
    encoder = Encoder(request.model or DEFAULT_MODEL, request.cache / "embeddings")
    # Now, so that a model that cannot be loaded is noticed before the long work.
    encoder(UNRELATED)
    return encoder
