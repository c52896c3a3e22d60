"""Translations, and the near misses that editors make of them: what the equivalence is fitted on."""

import lzma
import random
import re
from dataclasses import dataclass
from itertools import groupby, islice

import regex

from benchmarks import gold
from benchmarks.data import DATA
from corpusbuild.alignment.beads import DocumentPair, Line
from corpusbuild.languages.words import token_count
from corpusbuild.workspace.direction import Direction

_CLAUSE = re.compile(r".+?(?:[,;:] |[，、；：]|(?= \()|(?= (?:and|which|who|with|und|et|qui|и) )|$)")
_NAME = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,}(?: \p{Lu}\p{Ll}+)*")
_COMMON_WORD = regex.compile(r"\b\p{Ll}+\b")
_STOPS = ".,;:。，、；： "
# Fewer words than this are a detail, and leave a translation a translation.
_FEWEST_WORDS = 4
_JOIN_EVERY = 12


@dataclass(frozen=True)
class Translations:
    name: str
    direction: Direction
    # Each is a list of (source, target, section).
    documents: list


def _grouped(name, langs, rows, skip=0, most=1500):
    """From rows of document, source, target and section. Long documents are cut, so that there are many."""
    documents = [list(islice(own, 60)) for _, own in islice(groupby(rows, lambda row: row[0]), skip, skip + 600)]
    chosen, size = [], 0
    for document in documents:
        if size < most and len(document) >= 8:
            chosen.append([row[1:] for row in document])
            size += len(document)
    return Translations(name, Direction(*langs.split("-")), chosen)


def _table(path):
    with lzma.open(DATA / "corpora" / path, "rt", encoding="utf-8") as file:
        yield from (line.rstrip("\n").split("\t") for line in file)


def kyoto(skip=0, most=1500):
    """Articles from all over the training split, which is sorted by subject."""
    articles = groupby(islice(_table("kyoto-ja-en/train.ja-en.tsv.xz"), 1, None), lambda row: row[0])
    rows = ((row[0], row[7], row[8], row[3]) for _, own in islice(articles, skip, None, 197) for row in own)
    return _grouped("Kyoto", "ja-en", rows, 0, most)


def wikibio(skip=0, most=1500):
    rows = ((row[0], row[3], row[4], row[1]) for row in _table("wikibio-zh-en/dev.zh-en.xz"))
    return _grouped("wikibio", "zh-en", rows, skip, most)


def ntrex(langs, skip=0, most=1500):
    names = {"en": "src.eng", "fr": "ref.fra", "de": "ref.deu", "bg": "ref.bul", "zh": "ref.zho-CN"}
    folder = DATA / "corpora/ntrex"
    sides = (gold.lines_of(folder / f"newstest2019-{names[code]}.txt.xz") for code in langs.split("-"))
    rows = ((*row, "") for row in zip(gold.lines_of(folder / "DOCUMENT_IDS.tsv"), *sides, strict=True))
    return _grouped("NTREX", langs, rows, skip, most)


def _joined(clauses, like):
    text = "".join(clauses).strip(_STOPS)
    return text[:1].upper() + text[1:] + like[len(like.rstrip(_STOPS)) :]


def _comma_for(text):
    return ", " if text.count(" ") > 2 else "，"


def _clause_of(texts, draw):
    clauses = [own.strip(_STOPS) for text in texts for own in _CLAUSE.findall(text)[1:]]
    return draw.choice([own for own in clauses if _FEWEST_WORDS <= token_count(own) <= 16] or [None])


def cut_clause(text, _neighbours, draw):
    clauses = _CLAUSE.findall(text)
    fitting = [n for n, own in enumerate(clauses) if _FEWEST_WORDS < token_count(own) < 0.6 * token_count(text)]
    if not fitting:
        return None
    place = draw.choice([*fitting, fitting[-1]])
    return _joined(clauses[:place] + clauses[place + 1 :], text)


def add_clause(text, neighbours, draw):
    if not (clause := _clause_of(neighbours, draw)):
        return None
    clauses, comma = _CLAUSE.findall(text.rstrip(_STOPS)), _comma_for(text)
    place = draw.choice([len(clauses), draw.randint(1, len(clauses))])
    return _joined(["".join(clauses[:place]).rstrip(_STOPS), comma, clause, comma, *clauses[place:]], text)


def other_clause(text, neighbours, draw):
    shorter = cut_clause(text, neighbours, draw)
    return shorter and add_clause(shorter, neighbours, draw)


def other_number(text, _neighbours, draw):
    if not (numbers := list(re.finditer(r"\d+", text))):
        return None
    number = draw.choice(numbers)
    return f"{text[: number.start()]}{int(number[0]) + draw.randint(1, 9)}{text[number.end() :]}"


def other_name(text, neighbours, draw):
    names, others = (
        _NAME.findall(text),
        [own for other in neighbours for own in _NAME.findall(other) if own not in text],
    )
    return text.replace(draw.choice(names), draw.choice(others), 1) if names and others else None


def other_statement(text, neighbours, draw):
    """Its names and numbers stay in their places, among the words of another sentence."""
    others = [word for other in draw.sample(neighbours, len(neighbours)) for word in _COMMON_WORD.findall(other)]
    if not _FEWEST_WORDS < len(_COMMON_WORD.findall(text)) < len(others):
        return None
    return _COMMON_WORD.sub(lambda _: others.pop(0), text)


def neighbour(text, neighbours, _draw):
    """The one that shares most of its words, and so its subject."""
    words = set(regex.findall(r"\p{Han}|\w{4,}", text))
    return max(neighbours, key=lambda other: len(words & set(regex.findall(r"\p{Han}|\w{4,}", other))), default=None)


EDITS = {
    cut_clause: 6,
    add_clause: 5,
    other_clause: 3,
    other_statement: 4,
    other_number: 1,
    other_name: 1,
    neighbour: 1,
}


def edited(rows, place, draw):
    """The row's two texts, of which one or both have been edited; None if no edit fits."""
    texts = list(rows[place][:2])
    for edit in draw.choices(list(EDITS), list(EDITS.values()), k=draw.choice([1, 1, 2])):
        side = draw.randrange(2)
        neighbours = [row[side] for row in rows[max(place - 8, 0) : place + 8] if row[side] != rows[place][side]]
        texts[side] = edit(texts[side], neighbours, draw) or texts[side]
    return tuple(texts) if texts != list(rows[place][:2]) else None


@dataclass(frozen=True)
class Article:
    pair: DocumentPair
    # For each sentence of each side, the rows that it translates. None stands for an edited one.
    rows: tuple

    def is_equivalent(self, bead):
        sides = zip(self.rows, (bead.source, bead.target), strict=True)
        source, target = ([row for n in run for row in own[n]] for own, run in sides)
        return source == target and None not in source


def drifted(translations, edit_rate, loss_rate):
    """Articles whose rows have been edited, and then lost from either side, at about those rates."""
    articles = []
    for number, rows in enumerate(translations.documents):
        draw, lines, kept, sections = random.Random(f"0 {number}"), ([], []), ([], []), {}
        # Some articles have drifted further than others.
        rate = draw.betavariate(6 * edit_rate, 6 * (1 - edit_rate))
        for place, row in enumerate(rows):
            # The same edit at every rate, so that a model need encode it only once.
            own = random.Random(f"{number} {place}")
            edits = (edited(rows, place, own) for _ in range(5))
            texts = next(filter(None, edits), None) if draw.random() < rate else None
            # Translators join sentences. Imported rows, of which none is lost, stay as they are.
            joining_side = {1: 0, 5: 1}.get(place % _JOIN_EVERY) if loss_rate else None
            if joining_side is None:
                present = [side for side in (0, 1) if draw.random() >= loss_rate]
            for side in present:
                line = Line(
                    (texts or row)[side], len(lines[side]), sections.setdefault(row[2], len(sections)), place // 4
                )
                origin = [None if texts else place]
                if side == joining_side and lines[side][-1][2:4] == line[2:4]:
                    before = lines[side].pop()
                    line = before._replace(text=before.text.rstrip(_STOPS) + _comma_for(line.text) + line.text)
                    origin = kept[side].pop() + origin
                lines[side].append(line)
                kept[side].append(origin)
        if all(lines):
            articles.append(Article(DocumentPair(f"{translations.name} {number}", *lines), kept))
    return articles


def among_other_text(articles):
    """Each third article, between sections that only one side has."""
    longer = []
    for article, ours, theirs in zip(articles[::3], articles[1::3], articles[2::3], strict=False):
        sides, rows = [], []
        others = ours.pair.source * 2, theirs.pair.target * 2
        for own, other, own_rows in zip((article.pair.source, article.pair.target), others, article.rows, strict=True):
            half = len(other) // 2
            parts = [
                line._replace(section=line.section + 100 * n)
                for n, part in enumerate((other[:half], own, other[half:]))
                for line in part
            ]
            sides.append([line._replace(place=place) for place, line in enumerate(parts)])
            rows.append([[None]] * half + own_rows + [[None]] * half)
        longer.append(Article(DocumentPair(article.pair.name, *sides), tuple(rows)))
    return longer


def stubs(translations, edit_rate):
    """Articles of one sentence."""
    return [
        Article(
            DocumentPair(f"{article.pair.name} {n}", [ours._replace(place=0)], [theirs._replace(place=0)]),
            tuple(own[n : n + 1] for own in article.rows),
        )
        for article in drifted(translations, edit_rate, 0)
        for n, (ours, theirs) in enumerate(zip(article.pair.source, article.pair.target, strict=True))
        if n % 4 == 0
    ]
