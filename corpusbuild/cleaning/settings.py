"""The options of cleaning and splitting."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from annotated_types import Ge

from corpusbuild.cleaning.reasons import reasons_named
from corpusbuild.core.options import Count, PathLike, Positive, Share, Split
from corpusbuild.core.settings import Option, SeedOption, Settings, WithLangs
from corpusbuild.neural.settings import VerifyOption, WithDevice
from corpusbuild.workspace.splits import HELD_OUT_SIZE

HeldOutSize = Annotated[Count, Option("The number of passages that this split should have.")]

FOR_ALIGNED_ONLY = ("min_share", "validation_size", "test_size", "seed", "splits")
FOR_IMPORTS_ONLY = ("keep_held_out", "verify", "model", "precision")


class FilterSettings(Settings):
    """What `align` and `clean` share."""

    min_score: Annotated[Share, Option("Drop passages whose alignment score, from 0 to 1, is below this.")] = 0.5
    min_equivalence: Annotated[
        Share, Option("Drop passages whose sides are less likely than this to say the same.")
    ] = 0.7
    min_share: Annotated[
        Share,
        Option("Drop article pairs of which a smaller share is aligned, unless they are declared to be translations."),
    ] = 0.0
    max_words: Annotated[Positive, Option("Drop passages that have more words than this on either side.")] = 150
    max_ratio: Annotated[
        float,
        Ge(1),
        Option("Drop passages whose ratio of lengths differs from the usual one by more than this factor."),
    ] = 2.5
    keep: Annotated[
        str | Sequence[str],
        Option(
            "Turn off the filter with this reason, such as near-duplicate. `all` turns off every filter, and `none` "
            "turns them on again.",
            "REASON",
        ),
    ] = ()
    scores: Annotated[
        PathLike | None,
        Option("A file with another tool's scores of the passages, such as Bicleaner AI's.", "FILE", path="file"),
    ] = None
    min: Annotated[float | None, Option("Drop passages whose score in the --scores file is below this.")] = None
    corrections: Annotated[
        PathLike | None, Option("Apply a file of decisions on passages, as the report saves it.", "FILE", path="file")
    ] = None
    validation_size: HeldOutSize = HELD_OUT_SIZE
    test_size: HeldOutSize = HELD_OUT_SIZE
    seed: SeedOption = 0
    splits: Annotated[
        PathLike | None,
        Option(
            "A file of document ids with the splits that they must stay in, as an export writes it.",
            "FILE",
            path="file",
        ),
    ] = None

    def check(self) -> None:
        reasons_named(self.keep)

    @property
    def split_options(self) -> dict[str, int]:
        return {"validation_size": self.validation_size, "test_size": self.test_size, "seed": self.seed}


class CleaningSettings(FilterSettings, WithLangs, WithDevice):
    section = "clean"

    verify: VerifyOption = False
    model: Annotated[PathLike | None, Option("The sentence encoder for --verify.", "MODEL", "LaBSE", path="model")] = (
        None
    )
    keep_held_out: Annotated[
        bool | None,
        Option(
            "Leave imported test and validation splits exactly as they came. --no-keep-held-out filters them as it "
            "does train.",
            otherwise="they are corrected, but not filtered",
        ),
    ] = None

    @property
    def filters_held_out(self) -> bool:
        return self.keep_held_out is False

    @property
    def filters_nothing(self) -> bool:
        return reasons_named(self.keep) == reasons_named("all")

    def repairs(self, split: Split) -> bool:
        """Say whether the imported rows of a split are repaired. With every filter off, all stay as they came."""
        return (split == "train" or self.filters_held_out) and not self.filters_nothing

    @classmethod
    def lapsed_options(cls, stored: Mapping[str, Any], given: Mapping[str, Any]) -> set[str]:
        return set() if given.get("verify", True) else {"model"}
