"""Model-written documents, and a way to align them."""

import random

from corpusbuild.alignment.beads import DocumentPair, Line
from corpusbuild.alignment.methods import METHODS
from corpusbuild.alignment.request import DocumentsInMemory, Request
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally

FRENCH = [
    "Anna Kovac est née le 3 mai 1901 à Zagreb.",
    "Son père est médecin et sa mère enseigne le piano.",
    "Elle étudie la chimie à Vienne de 1919 à 1924.",
    "En 1930, elle épouse le peintre Milan Horvat, avec qui elle a deux filles.",
    "Elle reçoit le prix Lieben en 1936.",
    "Elle meurt à Trieste en 1980.",
]
ENGLISH = [
    "Anna Kovac was born in Zagreb on May 3, 1901.",
    "Her father was a doctor and her mother taught the piano.",
    "She studied chemistry in Vienna from 1919 to 1924.",
    "In 1930 she married the painter Milan Horvat.",
    "They had two daughters.",
    "She received the Lieben Prize in 1936.",
    "She died in Trieste in 1980.",
]
UNRELATED = [
    "The bridge carries 4 lanes of traffic over the estuary.",
    "Tolls were abolished after a long campaign by commuters.",
    "Its steel towers rise 156 metres above the water.",
    "Repainting takes several summers.",
]


# Of FRENCH, as a middling system might make it.
TRANSLATED = [
    "Anna Kovac is born on 3 May 1901 in Zagreb.",
    "Her father is a doctor and her mother teaches the piano.",
    "She studies chemistry in Vienna from 1919 to 1924.",
    "In 1930, she married the painter Milan Horvat, with whom they had two daughters.",
    "She receives the Lieben Prize in 1936.",
    "She dies in Trieste in 1980.",
]
LINKS = [((0,), (0,)), ((1,), (1,)), ((2,), (2,)), ((3,), (3, 4)), ((4,), (5,)), ((5,), (6,))]

_TRANSLATIONS = dict(zip(FRENCH, TRANSLATED, strict=True))


def lines(texts, sections=None):
    placed = enumerate(zip(texts, sections or [0] * len(texts), strict=True))
    return [Line(text, place, section, translation=_TRANSLATIONS.get(text, text)) for place, (text, section) in placed]


def pair_of(source, target, name="pair"):
    return DocumentPair(name, lines(source), lines(target))


def prepare(pairs, method="lexical", langs=("fr", "en"), cache=None, **options):
    request = Request(Direction(*langs), cache, is_translated=True, **options)
    return METHODS[method].prepare(request, DocumentsInMemory(pairs))


def beads_of(pair, *arguments, sample=None, **options):
    return prepare(sample or [pair], *arguments, **options).aligner([pair], Tally())[0]


def links(pair, *arguments, **options):
    return [(bead.source, bead.target) for bead in beads_of(pair, *arguments, **options) if bead.score >= 0.5]


class MadeUpLanguages:
    """Two languages that share nothing, and sentences of one length: only learned words can align them."""

    langs = ("xx", "yy")

    def __init__(self, size=150):
        self.draw = random.Random(0)
        self.words = [tuple("".join(self.draw.choices(own, k=6)) for own in ("bdfgk", "lmnpr")) for _ in range(size)]

    def pair(self, name, order, numbered=False):
        """The target has the source's sentences in this order."""
        sentences = [self.draw.sample(self.words, 6) for _ in range(max(order) + 1)]
        source, target = (
            [" ".join(word[side] for word in own) + f" {100 + n}" * numbered + "." for n, own in enumerate(sentences)]
            for side in (0, 1)
        )
        return pair_of(source, [target[index] for index in order], name)


def in_order(order):
    return sorted(((source,), (target,)) for target, source in enumerate(order))
