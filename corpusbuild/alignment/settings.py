"""The options of the aligners."""

from dataclasses import KW_ONLY
from typing import Annotated, Literal

from corpusbuild.alignment.methods import METHODS
from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike
from corpusbuild.core.settings import Option, Settings
from corpusbuild.neural.settings import WithDevice

VerifyOption = Annotated[
    bool, Option("Have a multilingual encoder check the candidates' words.", flag="--verify/--no-verify", key="always")
]


class AlignerSettings(Settings):
    """What `align` and `align-text` share."""

    method: Annotated[str, Option("The aligner.", choices=METHODS, key="always")] = "lexical"
    one_to_one: Annotated[bool, Option("Never join sentences.", flag="--one-to-one/--no-one-to-one", key="always")] = (
        False
    )
    verify: VerifyOption = False
    dictionary: Annotated[
        PathLike | None,
        Option("Word pairs, or a dictionary learned on another corpus.", "FILE", path="file", key="never"),
    ] = None
    model: Annotated[
        PathLike | None,
        Option(
            "For embedding and --verify, a sentence encoder; for bleualign, a translation model.",
            "MODEL",
            "LaBSE; opus-mt",
            path="model",
        ),
    ] = None
    translation: Annotated[
        PathLike | None,
        Option(
            "For bleualign: source sentences, each with a tab and its translation.", "FILE", path="file", key="never"
        ),
    ] = None

    @property
    def method_options(self) -> tuple[str, ...]:
        """Which of the options that only some methods have it takes."""
        return (*METHODS[self.method].options, *(["model"] if self.verify else []))

    def check_method(self) -> None:
        for option in ("dictionary", "model", "translation", "save_dictionary"):
            if getattr(self, option, None) is not None and option not in self.method_options:
                takers = " or ".join(name for name, method in METHODS.items() if option in method.options)
                if option == "model":
                    raise UsageError(f"--model is for the method {takers}. With --verify it names the encoder.")
                raise UsageError(f"--{option.replace('_', '-')} is for --method {takers}, not {self.method}.")
        if self.model is not None and self.translation is not None:
            raise UsageError("Give --translation or --model, not both.")


class ArticleAlignerSettings(AlignerSettings):
    pairs: Annotated[Literal["all", "marked"], Option("`marked` keeps declared translations only.", key="always")] = (
        "all"
    )
    relearn: Annotated[
        bool, Option("After a newer dump, learn the lexicon anew and align every pair.", key="never")
    ] = False
    lexicon: Annotated[
        PathLike | None, Option("Align with this lexicon.npz, and learn none.", "FILE", path="file", key="never")
    ] = None


class AlignTextSettings(AlignerSettings, WithDevice, kw_only=False):
    """Align plain text, and write its beads."""

    source: Annotated[PathLike, Option("A file with a sentence a line, or a folder of them.")]
    target: Annotated[PathLike, Option("Its counterpart; for a folder, with the same file names.")]
    _: KW_ONLY
    langs: Annotated[str, Option("Source and target.", "XX-YY")]
    translation: Annotated[PathLike | None, Option("For bleualign: SOURCE, translated line by line.", "PATH")] = None
    save_dictionary: Annotated[PathLike | None, Option("Write the learned dictionary here.", "FILE")] = None
    output: Annotated[PathLike | None, Option("A file or a folder to write instead of standard output.", "PATH")] = None
    workdir: Annotated[PathLike, Option("Where models and caches lie.", "DIR")] = DEFAULT_WORKDIR

    def check(self) -> None:
        self.check_method()
