"""Sennrich and Volk's method: anchors by BLEU against a machine translation; then merges, and lengths in the gaps.

Two things differ. The path of anchors may jump back, which follows moved sections. And merges and gaps are decided
together, by weighing BLEU and length in the shared search, where they apply one rule after the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from corpusbuild.alignment.aligners.lexical import initial_bilingual_model
from corpusbuild.alignment.beads import Bead, DocumentPair
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.evidence.bleu import Bleu
from corpusbuild.alignment.evidence.form import FormEvidence
from corpusbuild.alignment.hmm import SHAPES
from corpusbuild.alignment.request import Documents, Method, Prepared, Request
from corpusbuild.alignment.runs import Floats, Runs
from corpusbuild.alignment.search import Lattice, best_beads, cells_near, runs_within
from corpusbuild.alignment.translations import Translations, translations_for
from corpusbuild.alignment.weights import load_weights
from corpusbuild.alignment.windows import in_windows
from corpusbuild.workspace.manifest import Tally

_CANDIDATES = 3
# In BLEU, summed over the anchors that the jump makes possible.
_JUMP_COST = 0.6
# An anchor with this BLEU is hardly chance.
_STRONG = 0.15
# A gap is aligned by length if it is this short, or if neither side is twice the other.
_SHORT_GAP, _LONGEST_GAP = 3, 20
_AROUND_ANCHORS = 2


@dataclass(frozen=True)
class BleuAligner:
    bilingual_model: BilingualModel
    translations: Translations
    one_to_one: bool = False

    def __call__(self, pairs: Sequence[DocumentPair], tally: Tally) -> list[list[Bead]]:
        search, score = (load_weights()[f"bleualign {use}"] for use in ("search", "score"))

        def align(parts: list[DocumentPair]) -> list[list[Bead]]:
            return [best_beads(self.propose(part), search, score, self.one_to_one) for part in parts]

        return in_windows(self.translations(pairs, tally), self.bilingual_model.evidence, align)

    def propose(self, pair: DocumentPair) -> Lattice:
        bleu = Bleu(pair, self.bilingual_model.direction.target)
        size = pair.size
        anchors = _anchors(bleu.of_all_pairs())
        guess = self.bilingual_model.lengths
        strong = Runs.of([anchor for anchor in anchors if anchor.score > _STRONG])
        form = FormEvidence(pair, guess.refined((FormEvidence(pair, guess).deviation(strong) + guess.ratio).tolist()))
        runs = runs_within(pair, cells_near(Runs.of(anchors), size, _AROUND_ANCHORS) | _gaps(anchors, size), SHAPES)
        # Without one convincing anchor, nothing says that the documents are related.
        runs = runs[form.plausible(runs) & (len(strong) > 0)]
        return Lattice(size, runs, form.features(runs) | bleu.features(runs))


def _anchors(scores: Floats) -> list[Bead]:
    """Return the path through each sentence's best few matches that gathers the most BLEU."""
    # For each target sentence, the best path that ends on it: its total, and its last step in `steps`.
    totals = np.zeros(scores.shape[1] + 1)
    ends = np.full(scores.shape[1] + 1, -1)
    steps: list[tuple[int, int, int]] = []
    for i, columns in enumerate(np.argsort(-scores, axis=1, kind="stable")[:, :_CANDIDATES]):
        columns = columns[scores[i, columns] > 0]
        reached = totals - _JUMP_COST * (np.arange(len(totals)) > columns[:, None])
        for j, total, before in zip(
            columns, reached.max(axis=1) + scores[i, columns], ends[reached.argmax(axis=1)], strict=True
        ):
            if total > totals[j + 1]:
                totals[j + 1], ends[j + 1] = total, len(steps)
                steps.append((i, int(j), before))
    anchors = []
    step = ends[totals.argmax()]
    while step >= 0:
        i, j, step = steps[step]
        anchors.append(Bead((i,), (j,), scores[i, j]))
    return anchors[::-1]


def _gaps(anchors: list[Bead], size: tuple[int, int]) -> NDArray[np.bool_]:
    """Return the cells between anchors that lengths may be trusted with."""
    cells = np.zeros(size, dtype=bool)
    corners = [(-1, -1), *((anchor.source[0], anchor.target[0]) for anchor in anchors), size]
    for (i, j), (next_i, next_j) in pairwise(corners):
        shorter, longer = sorted((next_i - i - 1, next_j - j - 1))
        if shorter > 0 and (longer <= _SHORT_GAP or longer < min(2 * shorter, _LONGEST_GAP)):
            cells[i + 1 : next_i, j + 1 : next_j] = True
    return cells


def prepare_bleualign(request: Request, documents: Documents) -> Prepared:
    translations = translations_for(request)
    return Prepared(BleuAligner(initial_bilingual_model(request, documents), translations, request.one_to_one))


METHOD = Method(prepare_bleualign, ("model", "translation"))
