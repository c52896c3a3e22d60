"""The public gold alignments, each as document pairs with their right beads."""

import ast
import lzma
import random
import runpy
import tarfile
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate, groupby

from lxml import etree

import corpusbuild
from benchmarks.data import DATA, SHARED
from corpusbuild.alignment.beads import DocumentPair, Line, with_lone_sentences
from corpusbuild.alignment.methods import METHODS
from corpusbuild.alignment.request import DocumentsInMemory, Request
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Tally
from tests.helpers import rows

# The weights were fitted on this many rebuilt articles, the first in the gold file.
DEVELOPMENT_ARTICLES = 30


@cache
def measures():
    return runpy.run_path(str(SHARED / "tools/score.py"))


@dataclass(frozen=True)
class Gold:
    pair: DocumentPair
    # For each sentence of each side, the gold passages that it is part of.
    source_passages: list
    target_passages: list
    # Gold passages of the rebuilt articles may hold several sentence pairs, so a part of one can be right too.
    is_exact: bool = True

    @classmethod
    def of(cls, name, source, target, beads):
        passages = [{index: {number} for number, bead in enumerate(beads) for index in bead[side]} for side in (0, 1)]
        pair = DocumentPair(name, *([Line(text, n) for n, text in enumerate(side)] for side in (source, target)))
        labels = (
            [own.get(n, {(id(own), n)}) for n in range(len(side))]
            for own, side in zip(passages, (source, target), strict=True)
        )
        return cls(pair, *labels)

    @cached_property
    def links(self):
        """The two-sided beads, if the gold is exact."""
        members = defaultdict(lambda: ([], []))
        for side, labels in enumerate((self.source_passages, self.target_passages)):
            for index, passages in enumerate(labels):
                members[frozenset(passages)][side].append(index)
        return {(tuple(source), tuple(target)) for source, target in members.values() if source and target}

    def is_translation(self, bead):
        """Both sides hold the same gold passages."""
        source = set().union(*(self.source_passages[i] for i in bead.source))
        if not source or source != set().union(*(self.target_passages[j] for j in bead.target)):
            return False
        sides = ((self.source_passages, bead.source), (self.target_passages, bead.target))
        return not self.is_exact or all(sum(bool(own & source) for own in side) == len(run) for side, run in sides)

    def is_right(self, bead):
        """A translation, and no union of smaller gold beads."""
        if self.is_exact:
            return (bead.source, bead.target) in self.links
        lines = [self.source_passages[i] for i in bead.source], [self.target_passages[j] for j in bead.target]
        return any(set.intersection(*side) for side in lines) and self.is_translation(bead)

    def part(self, sources, targets):
        """With only these sentences, in this order."""
        sides = (self.pair.source, sources), (self.pair.target, targets)
        lines = ([side[index]._replace(place=n) for n, index in enumerate(kept)] for side, kept in sides)
        labels = [self.source_passages[i] for i in sources], [self.target_passages[j] for j in targets]
        return Gold(DocumentPair(self.pair.name, *lines), *labels, self.is_exact)

    def thinned(self, share, seed):
        """Each side loses a share of its gold passages."""
        draw, kept = random.Random(f"{seed} {self.pair.name}"), []
        for labels in (self.source_passages, self.target_passages):
            groups = [list(group) for _, group in groupby(range(len(labels)), key=labels.__getitem__)]
            kept.append([index for group in groups if draw.random() >= share for index in group])
        return self.part(*kept)

    def drifted(self, shared):
        """Only a share from the middle is on both sides. What precedes it is on one, the rest on the other."""
        n = len(self.pair.source)
        start, stop = round(n * (1 - shared) / 2), round(n * (1 + shared) / 2)
        unwanted = set().union(*self.source_passages[start:stop]), set().union(*self.source_passages[:start])
        targets = [j for j, own in enumerate(self.target_passages) if own & unwanted[0] or not own & unwanted[1]]
        return self.part(range(stop), targets)

    def with_translation(self, lines):
        source = [line._replace(translation=text) for line, text in zip(self.pair.source, lines, strict=True)]
        return replace(self, pair=replace(self.pair, source=source))


@dataclass(frozen=True)
class GoldSet:
    name: str
    direction: Direction
    documents: list

    @property
    def pairs(self):
        return [gold.pair for gold in self.documents]

    def each(self, name, change):
        return GoldSet(f"{self.name}, {name}", self.direction, list(map(change, self.documents)))

    def mismatched(self, length=12):
        """Short pieces of the sources, each with a piece of the targets from far away."""
        sources, targets = (
            [side[start : start + length] for side in sides for start in range(0, len(side) - length + 1, length)]
            for sides in ([pair.source for pair in self.pairs], [pair.target for pair in self.pairs])
        )
        pieces = zip(sources, targets[len(targets) // 2 :] + targets[: len(targets) // 2], strict=False)
        documents = [
            Gold(
                DocumentPair(str(n), *([line._replace(place=k) for k, line in enumerate(side)] for side in piece)),
                [{0}] * length,
                [{1}] * length,
            )
            for n, piece in enumerate(pieces)
        ]
        return GoldSet(f"{self.name}, mismatched", self.direction, documents)

    def stubs(self):
        """Documents of one sentence: with its translation, with a sentence near that, or with a mix of the two."""
        documents = []
        for gold in self.documents:
            singles = sorted((i[0], j[0]) for i, j in gold.links if len(i) == len(j) == 1)
            for number, ((i, j), (_, later)) in enumerate(list(zip(singles, singles[2:], strict=False))[::2]):
                own, other = gold.pair.target[j].text, gold.pair.target[later].text
                target = (own, other, own, own[: len(own) * 3 // 5] + other[len(other) * 3 // 5 :])[number % 4]
                links = [([0], [0])] * (target == own)
                documents.append(Gold.of(f"{gold.pair.name} {i}", [gold.pair.source[i].text], [target], links))
        return GoldSet(f"{self.name}, stubs", self.direction, documents)

    def aligner(self, method, scratch, **options):
        request = Request(self.direction, scratch / "cache", **options)
        return METHODS[method].prepare(request, DocumentsInMemory(self.pairs)).aligner

    def aligned(self, method, scratch, **options):
        return self.aligner(method, scratch, **options)(self.pairs, Tally())

    def strict_scores(self, aligned):
        """As score.py counts beads: precision over all of them, recall over the two-sided ones."""
        right = proposed = found = wanted = 0
        for gold, links in zip(self.documents, aligned, strict=True):
            linked = [{index for link in gold.links for index in link[side]} for side in (0, 1)]
            for bead in with_lone_sentences(links, len(gold.pair.source), len(gold.pair.target)):
                is_link = bool(bead.source and bead.target)
                is_right = (
                    gold.is_right(bead)
                    if is_link
                    else linked[0].isdisjoint(bead.source) and linked[1].isdisjoint(bead.target)
                )
                right, proposed, found = right + is_right, proposed + 1, found + (is_right and is_link)
            wanted += len(gold.links)
        return measures()["summary"](right / proposed, found / max(wanted, 1))

    def passage_scores(self, aligned, min_score=0.5):
        """As score.py counts a corpus."""
        right, proposed, found, wanted = 0, 0, 0, 0
        for gold, links in zip(self.documents, aligned, strict=True):
            kept = [bead for bead in links if bead.score >= min_score]
            good = list(filter(gold.is_translation, kept))
            right, proposed = right + len(good), proposed + len(kept)
            found += len(set().union(*(gold.source_passages[i] for bead in good for i in bead.source)))
            wanted += len(set().union(*gold.source_passages) & set().union(*gold.target_passages))
        return measures()["summary"](right / max(proposed, 1), found / max(wanted, 1)) | {"passages": proposed}


def lines_of(path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        return [line.strip() for line in file]


def textberg(split):
    folder, documents = DATA / f"align/textberg-{split}", []
    for path in sorted((folder / "gold").iterdir()):
        beads = [[ast.literal_eval(side) for side in line.split(":")[:2]] for line in lines_of(path)]
        documents.append(Gold.of(path.name, *(lines_of(folder / code / path.name) for code in ("de", "fr")), beads))
    return GoldSet(f"Text+Berg {split}", Direction("de", "fr"), documents)


def mac():
    documents = []
    with tarfile.open(DATA / "align/mac_dev.tar.xz") as archive:
        trees = {m.name: etree.parse(archive.extractfile(m)) for m in archive if m.name.endswith(".xml")}
    for name, tree in sorted(trees.items()):
        if tree.getroot().tag == "linkGrp":
            sides = [list(trees[f"dev/intertext/{tree.getroot().get(key)}"].iter("s")) for key in ("fromDoc", "toDoc")]
            places = [{sentence.get("id"): n for n, sentence in enumerate(side)} for side in sides]
            links = (link.get("xtargets").split(";")[::-1] for link in tree.iter("link"))
            beads = [
                [[own[key] for key in ids.split()] for own, ids in zip(places, link, strict=True)] for link in links
            ]
            documents.append(Gold.of(name, *([sentence.text for sentence in side] for side in sides), beads))
    return GoldSet("MAC dev", Direction("zh", "en"), documents)


def ntrex(language, code):
    folder, documents = DATA / "corpora/ntrex", []
    source, target = (lines_of(folder / f"newstest2019-{name}.txt.xz") for name in (f"ref.{code}", "src.eng"))
    for name, group in groupby(zip(lines_of(folder / "DOCUMENT_IDS.tsv"), source, target, strict=True), lambda r: r[0]):
        _, sources, targets = zip(*group, strict=True)
        documents.append(Gold.of(name, sources, targets, [([n], [n]) for n in range(len(sources))]))
    return GoldSet(f"NTREX {language}-en", Direction(language, "en"), documents)


def rebuilt(workdir, articles=slice(None)):
    folder, letters = DATA / "rebuilt", measures()["letters"]
    corpusbuild.extract([folder / "zhwiki.xml.bz2", folder / "enwiki.xml.bz2"], workdir=workdir)
    corpusbuild.pair(links=folder / "zhwiki-langlinks.sql.gz", workdir=workdir)
    partners = {row["source_title"]: row["target_title"] for row in rows(workdir / "pairs/zh-en")}
    lines, passages = defaultdict(list), defaultdict(lambda: ([], []))
    for code in ("zh", "en"):
        for row in rows(workdir / "sentences" / code):
            place = row["sentence_index"], row["section_index"], row["paragraph_index"]
            lines[code, row["title"]].append(Line(row["text"], *place))
    for line in (folder / "gold.tsv").read_text(encoding="utf-8").splitlines():
        title, source, target = line.split("\t")
        passages[title][0].append(letters(source))
        passages[title][1].append(letters(target))
    documents = []
    for title in list(passages)[articles]:
        sides = lines["zh", title], lines["en", partners[title]]
        labels = (_passages_under(side, own) for side, own in zip(sides, passages[title], strict=True))
        documents.append(Gold(DocumentPair(title, *sides), *labels, is_exact=False))
    return GoldSet("rebuilt", Direction("zh", "en"), documents)


def _passages_under(lines, passages):
    """Each sentence is looked for after the one before it first, since a short one may stand twice."""
    whole, ends, start, labels = "".join(passages), list(accumulate(map(len, passages))), 0, []
    for line in lines:
        text = measures()["letters"](line.text)
        at = whole.find(text, start) if text in whole[start:] else whole.find(text)
        start = at + len(text) if at >= 0 else start
        spans = enumerate(zip(ends, passages, strict=True))
        labels.append({n for n, (end, own) in spans if own and at >= 0 and end - len(own) < start and at < end})
    return labels
