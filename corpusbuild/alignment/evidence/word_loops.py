"""The inner loops of the word evidence. "Given" tokens explain the "made" tokens of the other side."""

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.evidence.lexicon import FOLDS, Counts
from corpusbuild.alignment.runs import Floats, Ints, compiled

# For the target side, whose tokens take the fold of the source sentence that they are compared with.
NO_FOLD = -1

# What was never learned is guessed with the weight of this many meetings; this share of it goes to matching tokens.
_PRIOR_STRENGTH, _MATCH_SHARE = 3.0, 0.8
_TRANSLATED_SHARE = 0.85
# As many as cannot overflow a product. Logarithms are the slow part.
_FACTORS_A_LOG = 32
# A token's counterpart lies within this many tokens of its own place in the bead, but for a small share.
_DRIFT = 12
_STRAY_SHARE = 0.1


@compiled
def sentence_odds(
    given: tuple[Ints, Ints, Ints, Ints],
    made: tuple[Ints, Ints, Ints, Floats],
    table: tuple[Ints, Ints, Counts, Counts, Counts],
    matches: tuple[Ints, Ints, Floats],
) -> NDArray[np.float32]:
    """Sum P(generated | token) over chance across a sentence's tokens, as [generated type, given sentence].

    A row and a column of zeros follow, which spare the other loops their edge cases.
    """
    sentence_starts, occurrences, given_folds, given_ids = given
    local, first_kinds, made_folds, chance = made
    starts, made_ids, counts, totals, searched = table
    match_starts, partners, partners_chance = matches
    n = len(given_folds)

    # What each distinct given token adds to each kind of made token that it may give rise to, in each fold.
    room = 0
    for token in range(len(given_ids)):
        room += starts[given_ids[token] + 1] - starts[given_ids[token]]
    gains = np.empty((room + len(partners), FOLDS), dtype=np.float32)
    gainers = np.empty(len(gains), dtype=np.int64)
    gain_starts = np.zeros(len(given_ids) + 1, dtype=np.int64)
    to_chance = np.empty((len(given_ids), FOLDS), dtype=np.float32)
    scales = np.empty(FOLDS)
    filled = 0
    for token in range(len(given_ids)):
        row = given_ids[token]
        guessed = _PRIOR_STRENGTH * _MATCH_SHARE if partners_chance[token] else 0.0
        for fold in range(FOLDS):
            scales[fold] = _TRANSLATED_SHARE / (totals[row, fold] + _PRIOR_STRENGTH)
            # What a token does not give to known translations it gives to chance, so an unknown token is no evidence.
            to_chance[token, fold] = 1 - scales[fold] * (searched[row, fold] + guessed)
        for entry in range(starts[row], starts[row + 1]):
            partner = local[made_ids[entry]]
            if partner >= 0:
                rarity = 1 / chance[partner]
                for fold in range(FOLDS):
                    gains[filled, fold] = scales[fold] * counts[entry, fold] * rarity
                gainers[filled] = partner
                filled += 1
        for entry in range(match_starts[token], match_starts[token + 1]):
            for fold in range(FOLDS):
                gains[filled, fold] = scales[fold] * guessed / partners_chance[token]
            gainers[filled] = partners[entry]
            filled += 1
        gain_starts[token + 1] = filled

    by_chance = np.zeros((FOLDS, n), dtype=np.float32)
    for sentence in range(n):
        for at in range(sentence_starts[sentence], sentence_starts[sentence + 1]):
            for fold in range(FOLDS):
                own = fold if given_folds[sentence] == NO_FOLD else given_folds[sentence]
                by_chance[fold, sentence] += to_chance[occurrences[at], own]
    odds = np.empty((len(made_folds) + 1, n + 1), dtype=np.float32)
    odds[-1] = 0
    for kind in range(len(made_folds)):
        fold = max(made_folds[kind], 0)
        for sentence in range(n):
            odds[kind, sentence] = by_chance[fold, sentence]
        odds[kind, n] = 0
    for sentence in range(n):
        given_fold = given_folds[sentence]
        for at in range(sentence_starts[sentence], sentence_starts[sentence + 1]):
            for entry in range(gain_starts[occurrences[at]], gain_starts[occurrences[at] + 1]):
                if given_fold != NO_FOLD:
                    # Then the made tokens have one kind each.
                    odds[gainers[entry], sentence] += gains[entry, given_fold]
                    continue
                for kind in range(first_kinds[gainers[entry]], first_kinds[gainers[entry] + 1]):
                    odds[kind, sentence] += gains[entry, made_folds[kind]]
    return odds


@compiled
def _quick_log(value: np.float32) -> np.float32:
    """The exponent and a cubic give it to within 0.001. Unlike `log`, this compiles to vector instructions."""
    bits = np.float32(value).view(np.int32)
    rest = np.int32((bits & 0x7FFFFF) | 0x3F800000).view(np.float32) - np.float32(1)
    cubic = rest * (np.float32(0.98745) + rest * (np.float32(-0.40841) + rest * np.float32(0.11464)))
    return np.float32(np.int32(bits >> 23) - np.int32(127)) * np.float32(np.log(2)) + cubic


@compiled
def grid_evidence(sentences: tuple[Ints, Ints, Ints], odds: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return the log likelihood ratio of every made sentence, beside every given sentence and every two."""
    given_starts, made_starts, kind_of = sentences
    n, m = len(given_starts) - 1, len(made_starts) - 1
    evidence = np.empty((2, m, n), dtype=np.float32)
    sizes = np.empty((2, n), dtype=np.float32)
    for i in range(n):
        for run in range(2):
            # An added token, which explains by chance alone, keeps a sentence without tokens finite.
            sizes[run, i] = np.log(given_starts[min(i + run + 1, n)] - given_starts[i] + 1)
    one, nothing = np.float32(1), len(odds) - 1
    for j in range(m):
        end = made_starts[j + 1]
        beside_one, beside_two = evidence[0, j], evidence[1, j]
        tokens = np.float32(end - made_starts[j])
        for i in range(n):
            beside_one[i], beside_two[i] = -tokens * sizes[0, i], -tokens * sizes[1, i]
        # Four factors cannot overflow.
        for at in range(made_starts[j], end, 4):
            a = odds[kind_of[at]]
            b = odds[kind_of[at + 1] if at + 1 < end else nothing]
            c = odds[kind_of[at + 2] if at + 2 < end else nothing]
            d = odds[kind_of[at + 3] if at + 3 < end else nothing]
            for i in range(n):
                w, x, y, z = one + a[i], one + b[i], one + c[i], one + d[i]
                beside_one[i] += _quick_log(w * x * (y * z))
                beside_two[i] += _quick_log((w + a[i + 1]) * (x + b[i + 1]) * ((y + c[i + 1]) * (z + d[i + 1])))
    return evidence


@compiled
def run_evidence(
    runs: tuple[Ints, Ints, Ints, Ints],
    sentences: tuple[Ints, Ints, Ints],
    odds: NDArray[np.float32],
    known: NDArray[np.float32],
) -> tuple[Floats, Floats]:
    """Return each bead's log likelihood ratio, and the least of its made sentences'."""
    given_starts, made_starts, kind_of = sentences
    total, least = np.zeros(len(runs[0])), np.full(len(runs[0]), np.inf)
    for bead in range(len(total)):
        i, count = runs[0][bead], runs[1][bead]
        for j in range(runs[2][bead], runs[2][bead] + runs[3][bead]):
            if np.isnan(known[count - 1, j, i]):
                share = 1 / (given_starts[i + count] - given_starts[i] + 1)
                evidence, product = 0.0, 1.0
                for at in range(made_starts[j], made_starts[j + 1]):
                    explained = 1.0
                    for sentence in range(i, i + count):
                        explained += odds[np.uint64(kind_of[np.uint64(at)]), np.uint64(sentence)]
                    product *= explained * share
                    if at % _FACTORS_A_LOG == 0:
                        evidence, product = evidence + np.log(product), 1.0
                known[count - 1, j, i] = evidence + np.log(product)
            total[bead] += known[count - 1, j, i]
            least[bead] = min(least[bead], known[count - 1, j, i])
    return total, least


@compiled
def ordered_evidence(
    runs: tuple[Ints, Ints, Ints, Ints], sentences: tuple[Ints, Ints, Ints], odds: NDArray[np.float32]
) -> Floats:
    given_starts, made_starts, kind_of = sentences
    total = np.zeros(len(runs[0]))
    for bead in range(len(total)):
        i = runs[0][bead]
        end = runs[0][bead] + runs[1][bead]
        first = made_starts[runs[2][bead]]
        stop = made_starts[runs[2][bead] + runs[3][bead]]
        step = (given_starts[end] - given_starts[i]) / max(stop - first, 1)
        product = 1.0
        for at in range(first, stop):
            place = given_starts[i] + (at - first + 0.5) * step
            explained = 1.0
            tokens = 1.0
            for sentence in range(i, end):
                distance = max(given_starts[sentence] - place, place - given_starts[sentence + 1], 0.0)
                nearness = max(1 - distance * (1 / _DRIFT), _STRAY_SHARE)
                explained += nearness * odds[kind_of[at], sentence]
                tokens += nearness * (given_starts[sentence + 1] - given_starts[sentence])
            product *= explained / tokens
            if at % _FACTORS_A_LOG == 0:
                total[bead], product = total[bead] + np.log(product), 1.0
        total[bead] += np.log(product)
    return total
