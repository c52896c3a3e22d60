"""Makes corpusbuild/alignment/weights.json, from development data only.

python -m benchmarks.fit_aligners SCRATCH_FOLDER PEERS_FOLDER [METHOD...]

PEERS_FOLDER holds a built clone of hunalign, and one of Bleualign for its translations of the development article.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import gold
from benchmarks.fitting import GoldLattice, fit_score, fit_search
from benchmarks.peers import put_hunalign_on_path
from corpusbuild.alignment import search
from corpusbuild.alignment.aligners.lexical import learn_bilingual_model
from corpusbuild.alignment.choice import choose
from corpusbuild.alignment.request import DocumentsInMemory, Request
from corpusbuild.alignment.resources import WEIGHTS_PATH
from corpusbuild.alignment.weights import CONSTANT, load_weights
from corpusbuild.core.files import write_json
from corpusbuild.workspace.direction import Direction

# What the evidence would be worth if its models were right.
LEXICAL_PRIOR = {CONSTANT: 0, "words": 0.7, "words in order": 0.7, "length": 1, "lone numbers": -1}
# On top of the fitted lexical weights.
EMBEDDING_PRIOR = {"similarity": 0.7, "similarity by size": 0.7, "crowd": -0.7}
MERGED_PRIOR = {"gain when merged": 1.4}
BLEU_PRIOR = {
    CONSTANT: -1,
    "bleu": 1,
    "matching tokens": 1,
    "matching bigrams": 1,
    "tokens": -0.7,
    "joined across paragraphs": -1.5,
    "length": 1,
}

COMPANY = ["adjacent beads", "nearby beads", "aligned share", "few sentences"]
FORM = ["length deviation", "size", "extra sentences"]
LEXICAL = ["certainty", "words for each token, alone", "length deviation, alone", "lone numbers"]
MEANING = ["similarity", "similarity, alone", "similarity under the usual"]


def development_sets(scratch):
    """Each with its weight. Articles that drifted far apart show what is no translation, though on one subject."""
    textberg, mac = gold.textberg("dev"), gold.mac()
    rebuilt = gold.rebuilt(scratch / "rebuilt", slice(gold.DEVELOPMENT_ARTICLES))
    return [
        (textberg, 3),
        (textberg.each("thinned", lambda own: own.thinned(0.15, 0)), 0.5),
        (textberg.mismatched(), 0.5),
        (textberg.stubs(), 1),
        (mac, 0.5),
        (mac.each("thinned", lambda own: own.thinned(0.15, 0)), 0.25),
        (rebuilt, 3),
        (rebuilt.stubs(), 1),
        (rebuilt.mismatched(), 0.3),
        (rebuilt.each("a third shared", lambda own: own.drifted(0.3)), 0.5),
        (rebuilt.each("nothing shared", lambda own: own.drifted(0)), 1),
    ]


def examples_of(cases):
    return [GoldLattice.of(lattice, document, weight) for lattice, document, weight in cases]


def score_case(runs, features, document, weight):
    return features, [document.is_translation(bead) for bead in runs.beads(np.zeros(len(runs)))], weight


def fit_both(name, cases, prior, names):
    weights, scored = fit_search(examples_of(cases), prior), []
    for lattice, document, weight in cases:
        chosen = choose(lattice.runs, posteriors := lattice.posteriors(weights), lattice.size)
        features = search.score_features(lattice, posteriors, chosen)
        scored.append(score_case(lattice.runs[chosen], features, document, weight))
    return {
        f"{name} search": weights,
        f"{name} score": fit_score(scored, ["posterior", *COMPANY, *FORM, *names]),
    }


def fit_lexical(sets, scratch, _):
    # Without glossaries too, as for languages that have none.
    bare = [
        (replace(own, direction=Direction("xx", "yy")), weight / 4) for own, weight in sets if "MAC" not in own.name
    ]
    cases = []
    for own, weight in sets + bare:
        bilingual_model = learn_bilingual_model(Request(own.direction, scratch), DocumentsInMemory(own.pairs))
        cases += [
            (search.propose(each.pair, bilingual_model.evidence(each.pair)), each, weight) for each in own.documents
        ]
    return fit_both("lexical", cases, LEXICAL_PRIOR, LEXICAL)


def fit_embedding(sets, scratch, _):
    looks = []
    for own, weight in sets:
        aligner = own.aligner("embedding", scratch)
        vectors = aligner.embed(own.pairs)
        lattices = [search.propose(pair, aligner.evidence(pair, vectors)) for pair in own.pairs]
        looks.append((aligner, own, lattices, weight))
    cases = [
        (*case, weight) for _, own, lattices, weight in looks for case in zip(lattices, own.documents, strict=True)
    ]
    first = fit_search(examples_of(cases), load_weights()["lexical search"] | EMBEDDING_PRIOR)
    cases = [
        (*case, weight)
        for aligner, own, lattices, weight in looks
        for case in zip(aligner.look_closer(own.pairs, lattices, first), own.documents, strict=True)
    ]
    return {"embedding first look": first} | fit_both("embedding", cases, first | MERGED_PRIOR, LEXICAL + MEANING)


def fit_bleualign(_, scratch, peers):
    textberg, cases = gold.textberg("dev"), []
    for system in ("europarlfull", "europarllight", "google"):
        whole = textberg.documents[0].with_translation(gold.lines_of(peers / f"Bleualign/eval/eval1957.{system}.fr"))
        aligner = textberg.aligner("bleualign", scratch, is_translated=True)
        unrelated = replace(textberg, documents=[whole]).mismatched(6).documents
        for document in (whole, whole.thinned(0.15, system), whole.drifted(0.3), whole.drifted(0), *unrelated):
            cases.append((aligner.propose(document.pair), document, 0.5))
    return fit_both("bleualign", cases, BLEU_PRIOR, [])


def fit_hunalign(sets, scratch, peers):
    put_hunalign_on_path(peers)
    cases = [
        score_case(*found, document, weight)
        for own, weight in sets
        for found, document in zip(own.aligner("hunalign", scratch).find(own.pairs), own.documents, strict=True)
    ]
    return {"hunalign score": fit_score(cases, ["confidence", *COMPANY, *FORM])}


FITS = {"lexical": fit_lexical, "embedding": fit_embedding, "bleualign": fit_bleualign, "hunalign": fit_hunalign}

if __name__ == "__main__":
    scratch_folder, peers_folder = map(Path, sys.argv[1:3])
    development = development_sets(scratch_folder)
    for fitted in sys.argv[3:] or FITS:
        write_json(WEIGHTS_PATH, load_weights() | FITS[fitted](development, scratch_folder, peers_folder))
        load_weights.cache_clear()
