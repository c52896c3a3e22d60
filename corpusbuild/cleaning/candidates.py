"""The passages that cleaning chooses from: an aligner's, or imported ones."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from corpusbuild.cleaning.corrections import Corrections, Decision, Texts
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.core.options import SPLITS, Split
from corpusbuild.languages.repair import repaired
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.leaks import Place
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import AlignedPair, Passage
from corpusbuild.workspace.tables import read_columns, read_rows
from corpusbuild.workspace.workdir import Workdir


@dataclass(frozen=True)
class Candidates:
    """One shard of them."""

    path: Path
    # Of aligned passages.
    shares: Path | None = None
    # Of imported ones.
    split: Split | None = None
    equivalences: Path | None = None
    is_repaired: bool = False
    corrections: Corrections | None = None
    poorly_scored: frozenset[Place] = frozenset()

    @property
    def name(self) -> str:
        return f"{self.split}/{self.path.stem}" if self.split else self.path.stem

    def passages(self) -> Iterator[Passage]:
        rows = read_rows(self.path, Passage)
        if self.equivalences is None:
            return rows
        values = read_columns(self.equivalences, "equivalence")
        return (replace(row, equivalence=value) for row, (value,) in zip(rows, values, strict=True))

    def repaired(self, texts: Texts) -> Texts:
        return (repaired(texts[0]), repaired(texts[1])) if self.is_repaired else texts

    def decision_on(self, texts: Texts, mended: Texts) -> Decision | None:
        """A reader may have seen the passage before it was repaired, or after."""
        if not self.corrections:
            return None
        return self.corrections.decision_on(*mended) or self.corrections.decision_on(*texts)

    def corrected(self, tally: Tally | None = None) -> Iterator[tuple[Passage, Decision | None]]:
        """Yield each passage with its repairs and edits made, and the decision on it. `tally` counts the repairs."""
        for row in self.passages():
            texts = (row.source_text, row.target_text)
            mended = self.repaired(texts)
            decision = self.decision_on(texts, mended)
            if mended != texts:
                row = replace(row, source_text=mended[0], target_text=mended[1])
                if tally is not None:
                    tally.noted["passages with entities or mojibake repaired"] += 1
            if decision and decision.decision == "edit":
                source, target = decision.new_source or row.source_text, decision.new_target or row.target_text
                row = replace(row, source_text=source, target_text=target, has_gap=False)
            yield row, decision

    def dropped_file(self, direction: Direction) -> str:
        return f"dropped/{direction}/passages/{self.name.replace('/', '-')}.parquet"

    def article_pairs(self) -> Iterator[AlignedPair]:
        return read_rows(self.shares, AlignedPair) if self.shares else iter(())


def with_corrections(shards: list[Candidates], corrections: Corrections, keep_held_out: bool) -> list[Candidates]:
    """Attach the corrections to the shards, except to splits that are to stay as published."""
    return [
        shard if keep_held_out and shard.split != "train" else replace(shard, corrections=corrections)
        for shard in shards
    ]


def aligned_candidates(workdir: Workdir, direction: Direction) -> list[Candidates]:
    shards = workdir.shards(f"alignments/{direction}")
    return [Candidates(path, shares=workdir / f"shares/{direction}/{path.name}") for path in shards]


def imported_candidates(
    workdir: Workdir, direction: Direction, settings: CleaningSettings, are_rated: bool
) -> list[Candidates]:
    ratings = workdir / f"equivalences/{direction}"
    return [
        Candidates(
            path,
            split=split,
            equivalences=ratings / split / path.name if are_rated else None,
            is_repaired=settings.repairs(split),
        )
        for split in SPLITS
        for path in workdir.shards(f"imported/{direction}/{split}")
    ]
