"""Aligned beads with known answers, to fit the equivalence on. None comes from a set that it is measured on."""

import random
from dataclasses import dataclass, replace
from functools import cache

from benchmarks import gold, independent, near_misses
from benchmarks.data import DATA
from corpusbuild.alignment.aligners.embedding import prepare_embedding
from corpusbuild.alignment.aligners.lexical import prepare_lexical
from corpusbuild.alignment.beads import Bead, DocumentPair, Line
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.equivalence.rating import BEADS_AT_ONCE, Rater, bead_lines
from corpusbuild.alignment.preparing import encoder_for
from corpusbuild.alignment.request import DocumentsInMemory, Request
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.tables import chunks

# The shares of rows that are edited and lost: a translation, thinned far, drifted, and written apart.
# Editors who change clauses add sentences too.
DRIFTS = [(0.02, 0.15), (0.02, 0.6), (0.35, 0.4), (0.8, 0.55)]
KINDS = {DRIFTS[0]: "whole", "in part": "whole", DRIFTS[1]: "sparse"}
# For imported rows: the shares that are edited, and that are paired with another row's target.
NOISES = [(0.02, 0), (0.02, 0.1), (0.35, 0.2)]
# In article pairs.
SMALL_CORPORA = (10, 60)


@dataclass(frozen=True)
class Sample:
    """One corpus, aligned or given."""

    name: str
    kind: str
    rater: Rater
    aligned: list
    # For each bead: whether it is equivalent, or None if that is not known.
    answers: list


def _aligned(name, kind, direction, pairs, judges, scratch, verify):
    request, documents = Request(direction, scratch / "cache"), DocumentsInMemory(pairs)
    prepared = (prepare_embedding if verify else prepare_lexical)(request, documents)
    found = (replace(prepared.aligner, candidates_only=True) if verify else prepared.aligner)(pairs, Tally())
    answers = [judge(bead) for judge, beads in zip(judges, found, strict=True) for bead in beads]
    rater = Rater(prepared.bilingual_model, encoder_for(request) if verify else None)
    return Sample(name, kind, rater, [own for own in zip(pairs, found, strict=True) if own[1]], answers)


def _rows(name, kind, direction, pairs, answers, scratch, verify):
    request = Request(direction, scratch / "cache")
    aligned = [(pair, [Bead((n,), (n,), 1) for n in range(len(pair.source))]) for pair in pairs]
    bilingual_model = BilingualModel.initial(direction, request.dictionary, pairs).retrained(aligned)
    return Sample(name, kind, Rater(bilingual_model, encoder_for(request) if verify else None), aligned, answers)


def _given(name, direction, articles, swap_rate, scratch, verify):
    draw, pairs, answers = random.Random(0), [], []
    for article in articles:
        source, target = article.pair.source, article.pair.target
        partners = [draw.randrange(len(target)) if draw.random() < swap_rate else n for n in range(len(source))]
        answers += [article.is_equivalent(Bead((i,), (j,), 1)) for i, j in enumerate(partners)]
        pairs.append(replace(article.pair, target=[target[j]._replace(place=i) for i, j in enumerate(partners)]))
    return _rows(name, "given", direction, pairs, answers, scratch, verify)


def translations():
    """Each in two sizes, since a corpus of one article has next to no lexicon."""
    rebuilt = (DATA / "rebuilt/gold.tsv").read_text(encoding="utf-8")
    wikibio = near_misses.wikibio(most=700)
    unseen = [rows for rows in wikibio.documents if not any(len(row[0]) > 15 and row[0] in rebuilt for row in rows)]
    for own in (
        near_misses.kyoto(most=1500),
        replace(wikibio, documents=unseen),
        near_misses.ntrex("fr-en", most=600),
        near_misses.ntrex("de-en", skip=40, most=600),
        near_misses.ntrex("bg-en", skip=80, most=600),
        near_misses.ntrex("zh-en", skip=20, most=600),
    ):
        yield own
        for start in (0, 1):
            yield replace(own, name=f"{own.name} small", documents=own.documents[start::4])


def synthetic(scratch, verify):
    for own in translations():
        rows = replace(own, name=own.name.removesuffix(" small"))
        # Without its glossary too, as for the many languages that have none.
        for direction in (own.direction, own.direction._replace(source="xx")):
            name = f"{own.name} {own.direction} as {direction}"
            versions = {drift: near_misses.drifted(rows, *drift) for drift in DRIFTS}
            versions["in part"] = near_misses.among_other_text(versions[DRIFTS[0]])
            versions["stubs"] = near_misses.stubs(rows, 0.5)
            for drift, articles in versions.items():
                pairs, judges = [a.pair for a in articles], [a.is_equivalent for a in articles]
                yield _aligned(f"{name} {drift}", KINDS.get(drift, "edited"), direction, pairs, judges, scratch, verify)
            for edit_rate, swap_rate in NOISES:
                articles = near_misses.drifted(rows, edit_rate, 0)
                yield _given(f"{name} given {edit_rate, swap_rate}", direction, articles, swap_rate, scratch, verify)


@cache
def _labels():
    lines = (line for path in independent.LABEL_FILES for line in path.read_text(encoding="utf-8").splitlines())
    return dict(line.split("\t") for line in lines)


def _judge_of(pair):
    def judge(bead):
        sides = (pair.source, bead.source), (pair.target, bead.target)
        label = _labels().get(independent.key_of(*(" ".join(side[n].text for n in run) for side, run in sides)))
        return label and label == "same"

    return judge


def real(scratch, verify):
    for direction, pairs in independent.independent_articles(scratch):
        yield _aligned(f"real {direction}", "real", direction, pairs, map(_judge_of, pairs), scratch, verify)
    articles = gold.rebuilt(scratch / "rebuilt", slice(gold.DEVELOPMENT_ARTICLES))
    judges = [own.is_translation for own in articles.documents]
    yield _aligned("rebuilt", "gold", articles.direction, articles.pairs, judges, scratch, verify)


def featured(scratch):
    """The whole corpus; then its articles in small corpora, which teach weaker lexicons; then its beads as imports."""
    direction, pairs = independent.featured_articles(scratch)
    whole = _aligned("real featured", "featured", direction, pairs, map(_judge_of, pairs), scratch, False)
    yield whole
    for size in SMALL_CORPORA:
        for number, few in enumerate(chunks(pairs, size)):
            name = f"real featured {size} {number}"
            yield _aligned(name, "few featured", direction, few, map(_judge_of, few), scratch, False)
    for step in (1, 3, 6):
        yield _as_imported(whole, step, scratch)


def _as_imported(sample, step, scratch):
    """Its labelled beads, as the rows of a small imported corpus. One in `step` of the right ones is kept."""
    lines = (row for group in bead_lines(sample.aligned) for row in zip(group.source, group.target, strict=True))
    rows = [(*row, answer) for row, answer in zip(lines, sample.answers, strict=True) if answer is not None]
    random.Random(0).shuffle(rows)
    rows = [row for number, row in enumerate(rows) if not row[2] or number % step == 0]
    pairs = [
        DocumentPair(str(number), *([Line(row[side].text, n) for n, row in enumerate(group)] for side in (0, 1)))
        for number, group in enumerate(chunks(rows, BEADS_AT_ONCE))
    ]
    direction, answers = sample.rater.bilingual_model.direction, [row[2] for row in rows]
    return _rows(f"{sample.name} given {step}", "real given", direction, pairs, answers, scratch, False)
