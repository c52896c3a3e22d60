"""How much likelier a bead's words are as a translation than by chance: Model 1 in both directions."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.beads import DocumentPair
from corpusbuild.alignment.evidence.lexicon import FOLDS, Lexicon, Table, Vocabulary, fold_of
from corpusbuild.alignment.evidence.numbering import Numbered, matching, numbered
from corpusbuild.alignment.evidence.word_loops import (
    NO_FOLD,
    grid_evidence,
    ordered_evidence,
    run_evidence,
    sentence_odds,
)
from corpusbuild.alignment.runs import LONGEST_RUN, Features, Floats, Ints, Run, Runs
from corpusbuild.workspace.direction import Direction

_ARTICLE_SHARE = 0.4
# Times chance.
_EXPLAINED = 2.0


class Explained(NamedTuple):
    """It has an entry for each token of one side, in the text's order."""

    text: Numbered
    # How much likelier than by chance it is beside the other side's line of the same number, in logs.
    lift: Floats
    # The share of the other lines that explain it as well.
    elsewhere: Floats
    # Of the times that the lexicon has met it, the share for which it knows a translation.
    known: Floats
    chance: Floats


class _Side:
    """One document. Its `kinds` are its distinct tokens, fold by fold, since the lexicon differs between folds."""

    def __init__(self, text: Numbered, folds: Ints, vocabulary: Vocabulary) -> None:
        self.text = text
        self.lengths, self.starts, self.sentence_of = text.lengths, text.starts, text.line_of
        self.occurrences = tokens = text.occurrences
        self.sentence_folds = folds
        slots = tokens * (FOLDS + 1) + folds[self.sentence_of] + 1
        is_used = np.zeros(text.size * (FOLDS + 1), dtype=bool)
        is_used[slots] = True
        kinds = np.flatnonzero(is_used)
        self.kind_of = np.cumsum(is_used)[slots] - 1
        self.folds = kinds % (FOLDS + 1) - 1
        self.first_kinds = np.searchsorted(kinds, np.arange(text.size + 1) * (FOLDS + 1))
        self.ids = text.ids(vocabulary)
        # The subject's name is rare in the corpus, yet no sign that two sentences about the subject correspond.
        per_token = _ARTICLE_SHARE / (len(tokens) + 100)
        self.chance = (1 - per_token * len(tokens)) * vocabulary.frequencies(self.ids) + per_token * np.bincount(tokens)

    def single_tokens(self) -> tuple[Ints, Floats]:
        """Return the tokens that occur once in their line, as sorted keys of line and token, with their
        places in it.
        """
        keys = self.sentence_of * (self.text.size + 1) + self.occurrences
        keys, at, counts = np.unique(keys, return_index=True, return_counts=True)
        lines = self.sentence_of[at]
        return keys[counts == 1], ((at - self.starts[lines] + 0.5) / self.lengths[lines])[counts == 1]


class _Direction:
    """How well runs of `given` sentences explain `made` sentences."""

    def __init__(self, given: _Side, made: _Side, table: Table, made_size: int, matches: tuple[Ints, Ints]) -> None:
        order = np.argsort(matches[0], kind="stable")
        rows, columns = matches[0][order], matches[1][order]
        match_starts = np.searchsorted(rows, np.arange(given.text.size + 1))
        local = np.full(made_size, -1, dtype=np.int32)
        local[made.ids] = np.arange(len(made.ids))
        local[0] = -1
        self._odds = sentence_odds(
            (given.starts, given.occurrences, given.sentence_folds, given.ids),
            (local, made.first_kinds, made.folds, made.chance),
            (table.starts, table.made, table.counts, table.totals, table.searched),
            (match_starts, columns, np.bincount(rows, made.chance[columns], given.text.size).astype(np.float64)),
        )
        self._sentences = given.starts, made.starts, made.kind_of

    @cached_property
    def _known(self) -> NDArray[np.float32]:
        """Return the place where `run_evidence` keeps what it has worked out, since runs share most sentences."""
        return np.full((LONGEST_RUN, len(self._sentences[1]), len(self._sentences[0])), np.nan, np.float32)

    def grid(self) -> NDArray[np.float32]:
        """Return the evidence, as [given sentences in the run less one, made sentence, first given sentence]."""
        return grid_evidence(self._sentences, self._odds)

    def lifts(self) -> NDArray[np.float32]:
        """Return the lifts as [generated type, given sentence]."""
        return (1 + self._odds[:-1, :-1]) / (np.diff(self._sentences[0]) + 1).astype(np.float32)

    def evidence(self, runs: Runs) -> tuple[Floats, Floats]:
        """Return each run's evidence, and that for its made sentence that has least."""
        return run_evidence(_columns(runs), self._sentences, self._odds, self._known)

    def in_order(self, runs: Runs) -> Floats:
        """Return what the evidence gains when each generated token attends mostly to the given sentence at its own
        place.
        """
        gain = np.zeros(len(runs))
        merged = runs.source.count > 1
        runs = runs[merged]
        gain[merged] = ordered_evidence(_columns(runs), self._sentences, self._odds) - self.evidence(runs)[0]
        return gain


def _columns(runs: Runs) -> tuple[Ints, Ints, Ints, Ints]:
    return runs.source.first, runs.source.count, runs.target.first, runs.target.count


class _Numbers:
    """Which numbers of the `made` side have a counterpart: the same digits, or a word such as a month's name."""

    def __init__(self, given: _Side, made: _Side, matches: tuple[Ints, Ints]) -> None:
        in_text = made.text.traits().is_number
        is_number = np.bincount(made.occurrences[in_text], minlength=made.text.size) > 0
        slot_of = np.cumsum(is_number) - 1
        self._starts = np.concatenate([[0], np.cumsum(in_text)])[made.starts]
        self._slots = slot_of[made.occurrences[in_text]]
        rows, columns = (side[is_number[matches[1]]] for side in matches)
        partners = np.zeros((given.text.size, is_number.sum()), dtype=bool)
        partners[rows, slot_of[columns]] = True
        relevant = np.flatnonzero((np.bincount(rows, minlength=given.text.size) > 0)[given.occurrences])
        places, slots = np.nonzero(partners[given.occurrences[relevant]])
        matched = np.zeros((len(given.lengths) + 1, partners.shape[1]), dtype=np.int32)
        matched[given.sentence_of[relevant[places]] + 1, slots] = 1
        # [given sentence, number]: how many earlier sentences hold a counterpart.
        self._before = np.cumsum(matched, axis=0, dtype=np.int32)

    def shared_and_lone(self, runs: Runs) -> tuple[Ints, Ints]:
        firsts = self._starts[runs.target.first]
        counts = self._starts[runs.target.last + 1] - firsts
        places, bead = Run(firsts, counts).members()
        slots = self._slots[places]
        is_shared = self._before[runs.source.last[bead] + 1, slots] > self._before[runs.source.first[bead], slots]
        shared = np.bincount(bead[is_shared], minlength=len(runs))
        return shared, counts - shared


class WordEvidence:
    def __init__(self, pair: DocumentPair, lexicon: Lexicon, direction: Direction) -> None:
        self._folds = fold_of(pair.name, np.array([line.place for line in pair.source], dtype=np.int64))
        folds = self._folds, np.full(len(pair.target), NO_FOLD)
        source, target = map(_Side, numbered(pair, direction), folds, lexicon.vocabularies)
        self._sides = (source, target)
        self._tables = lexicon.tables
        matches = self._matches = matching(source.text, target.text)
        sizes = [len(vocabulary.ids) for vocabulary in lexicon.vocabularies]
        self._forward = _Direction(source, target, lexicon.tables[0], sizes[1], matches)
        self._backward = _Direction(target, source, lexicon.tables[1], sizes[0], matches[::-1])

    def explained(self) -> list[Explained]:
        """Return how each side's tokens are explained by the other, for a pair whose lines match one by one."""
        found = []
        for side, direction, table in zip(self._sides, (self._backward, self._forward), self._tables, strict=True):
            lifts = direction.lifts()
            cells = (side.ids[side.occurrences], self._folds[side.sentence_of])
            lift = lifts[side.kind_of, side.sentence_of]
            others = (lifts > _EXPLAINED).sum(axis=1)[side.kind_of] - (lift > _EXPLAINED)
            meetings = table.totals[cells].astype(np.float64)
            elsewhere = (others - 1).clip(min=0) / (len(side.lengths) + 2)
            known = table.listed[cells] / (meetings + 1)
            chance = side.chance[side.occurrences]
            found.append(Explained(side.text, np.log(lift, dtype=np.float64), elsewhere, known, chance))
        return found

    def anchors(self) -> tuple[Ints, Floats, Floats]:
        """Return the tokens that occur once in their line and match one of the other: the line, and both places from 0
        to 1.
        """
        (ours, our_places), (theirs, their_places) = (side.single_tokens() for side in self._sides)
        rows, columns = self._matches
        lines, tokens = np.divmod(ours, self._sides[0].text.size + 1)
        width = self._sides[1].text.size + 1
        firsts = np.searchsorted(rows, tokens)
        matches, owners = Run(firsts, np.searchsorted(rows, tokens, "right") - firsts).members()
        wanted = lines[owners] * width + columns[matches]
        is_there = np.isin(wanted, theirs)
        owners = owners[is_there]
        return lines[owners], our_places[owners], their_places[np.searchsorted(theirs, wanted[is_there])]

    def rough_grid(self) -> NDArray[np.float32]:
        """Return what `rough` gives for `Runs.grid`, nearly."""
        (one_source, two_sources), (one_target, two_targets) = self._forward.grid(), self._backward.grid()
        one_source = np.ascontiguousarray(one_source.T)
        grid = np.stack([one_source + one_target, one_source + two_targets, two_sources.T + one_target])
        grid[1, :, :-1] += one_source[:, 1:]
        grid[2, :-1] += one_target[1:]
        grid /= 2
        return grid

    def rough(self, runs: Runs) -> Floats:
        return (self._forward.evidence(runs)[0] + self._backward.evidence(runs.mirrored)[0]) / 2

    def features(self, runs: Runs) -> Features:
        forward, weakest_target = self._forward.evidence(runs)
        backward, weakest_source = self._backward.evidence(runs.mirrored)
        found, lone = _Numbers(*self._sides, self._matches).shared_and_lone(runs)
        found_back, lone_back = _Numbers(*self._sides[::-1], self._matches[::-1]).shared_and_lone(runs.mirrored)
        tokens = (runs.source.sum(self._sides[0].lengths) + runs.target.sum(self._sides[1].lengths)) / 2 + 2
        words = (forward + backward) / 2
        return {
            "words": words,
            "words in order": (self._forward.in_order(runs) + self._backward.in_order(runs.mirrored)) / 2,
            "words, damped": np.arcsinh(words / 2),
            "words for each token": words / tokens,
            "weaker direction": np.arcsinh(np.minimum(forward, backward) / 2),
            "weakest merged sentence": np.arcsinh(weakest_source) * (runs.source.count > 1)
            + np.arcsinh(weakest_target) * (runs.target.count > 1),
            "shared numbers": np.log1p(np.minimum(found, found_back)),
            "lone numbers": np.log1p(lone) + np.log1p(lone_back),
        }
