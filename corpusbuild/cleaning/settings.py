"""The options of cleaning and splitting."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from annotated_types import Ge

from corpusbuild.core.options import Count, PathLike, Positive, Share
from corpusbuild.core.settings import Option, SeedOption, Settings
from corpusbuild.workspace.splits import HELD_OUT_SIZE

HeldOutSize = Annotated[Count, Option("Passages aimed at.", key="always")]

FOR_ALIGNED_ONLY = ("min_share", "validation_size", "test_size", "seed", "splits")
_FILTERS_HELD_OUT = "filters_held_out"


class FilterSettings(Settings):
    """What `align` and `clean` share."""

    min_score: Annotated[Share, Option("Lowest passage score kept, 0 to 1.", key="always")] = 0.5
    min_equivalence: Annotated[
        Share, Option("Lowest probability kept that both sides say the same, 0 to 1.", key="always")
    ] = 0.7
    min_share: Annotated[Share, Option("Lowest aligned share of an unmarked article pair, 0 to 1.", key="always")] = 0.0
    max_words: Annotated[Positive, Option("Longest side kept.", key="always")] = 150
    max_ratio: Annotated[
        float, Ge(1), Option("How far the length ratio may stray from the usual one.", key="always")
    ] = 2.5
    keep_gaps: Annotated[bool, Option("Keep sentences with an unrendered template.", key="always")] = False
    keep_conflicts: Annotated[bool, Option("Keep passages whose numbers disagree.", key="always")] = False
    keep: Annotated[
        str | Sequence[str],
        Option("Drop nothing for this reason, such as near-duplicate; or all, or none.", "REASON", key="always"),
    ] = ()
    # The stage knows the file by its contents.
    corrections: Annotated[
        PathLike | None, Option("Decisions on passages, as the report saves them.", "FILE", path="file", key="never")
    ] = None
    validation_size: HeldOutSize = HELD_OUT_SIZE
    test_size: HeldOutSize = HELD_OUT_SIZE
    seed: SeedOption = 0
    splits: Annotated[
        PathLike | None,
        Option(
            "Documents' ids and the splits that they are to stay in, as in an export.", "FILE", path="file", key="never"
        ),
    ] = None

    def check(self) -> None:
        from corpusbuild.cleaning.filters import reasons_named

        reasons_named(self.keep)

    @property
    def split_options(self) -> dict[str, int]:
        return {"validation_size": self.validation_size, "test_size": self.test_size, "seed": self.seed}


class CleaningSettings(FilterSettings):
    keep_held_out: Annotated[
        bool | None,
        Option(
            "Leave imported test and validation splits uncorrected; or, with --no-keep-held-out, filter them too.",
            otherwise="corrected, but not filtered",
            key="never",
        ),
    ] = None

    @property
    def filters_held_out(self) -> bool:
        return self.keep_held_out is False

    def key(self, **resolved: Any) -> dict[str, Any]:
        """Manifests of release 0.1 have `keep_held_out` false by default, so filtering has an entry of its own."""
        asked = {_FILTERS_HELD_OUT: True} if self.filters_held_out else {}
        return super().key(keep_held_out=bool(self.keep_held_out), **asked, **resolved)

    @classmethod
    def stored_options(cls, key: Mapping[str, Any]) -> dict[str, Any]:
        """The options that a manifest's settings stand for."""
        keep_held_out = False if key.get(_FILTERS_HELD_OUT) else key.get("keep_held_out") or None
        return {name: key[name] for name in cls.options() if name in key} | {"keep_held_out": keep_held_out}
