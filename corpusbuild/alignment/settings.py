"""The options of the aligners."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, replace
from typing import Annotated, Any, Literal

from corpusbuild.alignment.methods import METHODS
from corpusbuild.alignment.resources import scoring_resources
from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike, PathOrLines
from corpusbuild.core.settings import Option, ReplaceOption, WithLangs
from corpusbuild.neural.settings import VerifyOption, WithDevice


class AlignerSettings(WithDevice):
    """What `align` and `align-text` share."""

    method: Annotated[str, Option("The method that aligns sentences.", choices=METHODS)] = "lexical"
    one_to_one: Annotated[
        bool, Option("Match single sentences only, and never two with one.", flag="--one-to-one/--no-one-to-one")
    ] = False
    verify: VerifyOption = False
    dictionary: Annotated[
        PathLike | None,
        Option("A file of word pairs, such as a dictionary that was learned on another corpus.", "FILE", path="file"),
    ] = None
    model: Annotated[
        PathLike | None,
        Option(
            "The sentence encoder for --verify and the embedding method, or the translation model for bleualign.",
            "MODEL",
            "LaBSE, or opus-mt for bleualign",
            path="model",
        ),
    ] = None
    translation: Annotated[
        PathLike | None,
        Option(
            "A file of translations for bleualign. Each line has a source sentence, a tab and its translation.",
            "FILE",
            path="file",
        ),
    ] = None

    @property
    def method_options(self) -> tuple[str, ...]:
        """Return the method's own options, among `dictionary`, `model` and `translation`."""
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


class ArticleAlignerSettings(AlignerSettings, WithLangs):
    section = "align"

    pairs: Annotated[
        Literal["all", "marked"],
        Option("Which article pairs to align. `marked` takes only those that are declared to be translations."),
    ] = "all"
    relearn: Annotated[
        bool, Option("After a newer dump, learn the lexicon anew and align every pair.", stored="until done")
    ] = False
    lexicon: Annotated[PathLike | None, Option("Align with this lexicon.npz, and learn none.", "FILE", path="file")] = (
        None
    )
    replace: ReplaceOption = False

    def resources(self, kind: str) -> dict[str, Any]:
        return scoring_resources(str(self.langs))

    @classmethod
    def lapsed_options(cls, stored: Mapping[str, Any], given: Mapping[str, Any]) -> set[str]:
        old = cls(**{name: stored[name] for name in ("method", "verify") if name in stored})
        new = replace(old, **{name: given[name] for name in ("method", "verify") if name in given})
        lapsed = {name for name in ("dictionary", "model", "translation") if name not in new.method_options}
        # To bleualign a model is a translator, and it takes either that or a translation.
        if ("translation" in old.method_options) != ("translation" in new.method_options) or "translation" in given:
            lapsed.add("model")
        if "model" in given:
            lapsed.add("translation")
        if given.get("relearn"):
            lapsed.add("lexicon")
        return lapsed


class AlignTextSettings(AlignerSettings, kw_only=False):
    """Align the sentences of two plain texts."""

    source: Annotated[PathOrLines, Option("A file with one sentence on each line, or a folder of such files.")]
    target: Annotated[
        PathOrLines, Option("Its counterpart in the other language. Two folders must have the same file names.")
    ]
    _: KW_ONLY
    langs: Annotated[str, Option("The source and target languages.", "XX-YY")]
    translation: Annotated[
        PathOrLines | None, Option("A machine translation of SOURCE, line by line, for bleualign.", "PATH")
    ] = None  # type: ignore[assignment]
    save_dictionary: Annotated[PathLike | None, Option("Write the learned dictionary here.", "FILE")] = None
    output: Annotated[PathLike | None, Option("A file or a folder to write instead of standard output.", "PATH")] = None
    workdir: Annotated[PathLike, Option("The work directory, for models and caches.", "DIR")] = DEFAULT_WORKDIR

    def check(self) -> None:
        self.check_method()
