"""What the user may choose about cleaning and splitting."""

from dataclasses import dataclass

from corpusbuild.workspace.splits import HELD_OUT_SIZE


@dataclass(frozen=True)
class CleaningSettings:
    min_score: float = 0.5
    min_equivalence: float = 0.7
    min_share: float = 0.0
    max_words: int = 150
    max_ratio: float = 2.5
    keep_gaps: bool = False
    keep_conflicts: bool = False
    # The reasons for which nothing is dropped.
    keep: tuple[str, ...] = ()
    keep_held_out: bool = False
    validation_size: int = HELD_OUT_SIZE
    test_size: int = HELD_OUT_SIZE
    seed: int = 0

    @property
    def split_options(self) -> dict[str, int]:
        return {"validation_size": self.validation_size, "test_size": self.test_size, "seed": self.seed}
