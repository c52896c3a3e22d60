"""The inner loops of the word evidence. "Given" tokens explain the "made" tokens of the other side."""

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.evidence.lexicon import FOLDS, Counts
from corpusbuild.alignment.runs import LONGEST_RUN, Floats, Ints, compiled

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
    given: tuple[int, Ints, Ints, Ints, Ints, Ints],
    made: tuple[Ints, Ints, Ints, Floats],
    table: tuple[Ints, Ints, Counts, Counts, Counts],
    matches: tuple[Ints, Ints, Floats],
) -> NDArray[np.float32]:
    """Sum P(generated | token) over chance across a sentence's tokens, as [generated type, given sentence]."""
    sentence_count, kind_starts, sentences, token_of, given_folds, given_ids = given
    local, first_kinds, made_folds, chance = made
    starts, made_ids, counts, totals, listed = table
    match_starts, partners, partners_chance = matches
    odds = np.zeros((len(made_folds), sentence_count), dtype=np.float32)
    by_chance = np.zeros((FOLDS, sentence_count))
    scales = np.zeros(FOLDS)
    for kind in range(len(token_of)):
        token, given_fold = token_of[kind], given_folds[kind]
        row = given_ids[token]
        guessed = _PRIOR_STRENGTH * _MATCH_SHARE if partners_chance[token] else 0.0
        for other_fold in range(FOLDS):
            fold = other_fold if given_fold == NO_FOLD else given_fold
            scales[fold] = _TRANSLATED_SHARE / (totals[row, fold] + _PRIOR_STRENGTH)
            # What a token does not give to known translations it gives to chance, so an unknown token is no evidence.
            for at in range(kind_starts[kind], kind_starts[kind + 1]):
                by_chance[other_fold, sentences[at]] += 1 - scales[fold] * (listed[row, fold] + guessed)
        learned = starts[row + 1] - starts[row]
        for entry in range(learned + match_starts[token + 1] - match_starts[token]):
            is_learned = entry < learned
            partner = (
                local[made_ids[starts[row] + entry]] if is_learned else partners[match_starts[token] + entry - learned]
            )
            if partner >= 0:
                for made_kind in range(first_kinds[partner], first_kinds[partner + 1]):
                    fold = made_folds[made_kind] if given_fold == NO_FOLD else given_fold
                    gain = (
                        counts[starts[row] + entry, fold] / chance[partner]
                        if is_learned
                        else guessed / partners_chance[token]
                    )
                    for at in range(kind_starts[kind], kind_starts[kind + 1]):
                        odds[made_kind, sentences[at]] += scales[fold] * gain
    for made_kind in range(len(made_folds)):
        fold = max(made_folds[made_kind], 0)
        for sentence in range(sentence_count):
            odds[made_kind, sentence] += by_chance[fold, sentence]
    return odds


@compiled
def run_evidence(sentences: tuple[Ints, Ints, Ints], odds: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return the log likelihood ratio, as [given sentences in the run less one, generated sentence, first given
    sentence].
    """
    given_starts, made_starts, kind_of = sentences
    n, m = len(given_starts) - 1, len(made_starts) - 1
    evidence = np.zeros((LONGEST_RUN, m, n), dtype=np.float32)
    shares = np.zeros((LONGEST_RUN, n))
    products = np.zeros((LONGEST_RUN, n))
    explained = np.zeros(n)
    for run in range(LONGEST_RUN):
        for i in range(n - run):
            # An added token, which explains by chance alone, keeps a sentence without tokens finite.
            shares[run, i], products[run, i] = 1 / (given_starts[i + run + 1] - given_starts[i] + 1), 1.0
    for j in range(m):
        for at in range(made_starts[j], made_starts[j + 1]):
            for i in range(n):
                explained[i] = 1.0
            for run in range(LONGEST_RUN):
                added = odds[kind_of[at], run:]
                product = products[run]
                share = shares[run]
                for i in range(n - run):
                    explained[i] += added[i]
                    product[i] *= explained[i] * share[i]
                if (made_starts[j + 1] - 1 - at) % _FACTORS_A_LOG == 0:
                    for i in range(n - run):
                        evidence[run, j, i] += np.log(product[i])
                        product[i] = 1.0
    return evidence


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
                nearness = max(1 - distance / _DRIFT, _STRAY_SHARE)
                explained += nearness * odds[kind_of[at], sentence]
                tokens += nearness * (given_starts[sentence + 1] - given_starts[sentence])
            product *= explained / tokens
            if at % _FACTORS_A_LOG == 0:
                total[bead], product = total[bead] + np.log(product), 1.0
        total[bead] += np.log(product)
    return total
