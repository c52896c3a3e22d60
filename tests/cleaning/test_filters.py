import random

import numpy as np
import pytest
from hypothesis import given, strategies as st

from corpusbuild.cleaning.filters import Criteria, drop_reason
from corpusbuild.cleaning.reasons import reasons_named
from corpusbuild.cleaning.repeats import Survivors, duplicates, minhash_signatures, near_duplicates
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.languages.identification import is_in_another_language
from corpusbuild.languages.quantities import numbers_conflict
from corpusbuild.workspace.direction import Direction
from tests.helpers import passage


@pytest.mark.parametrize(
    ("row", "usual_ratio", "reason"),
    [
        (passage("Il est né.", "He was born."), 1, None),
        (passage("Il est né.", "He was born.", score=0.4), 1, "low score"),
        (passage("Il est né.", "He was born.", has_gap=True), 1, "gap in a sentence"),
        (passage("Rome", "He wrote Rome.", source_is_list_item=True), 1, "list item against prose"),
        (passage("mot " * 21, "word " * 21), 1, "too long"),
        (
            passage("他在巴黎出生并长大成人。", "He was born in the city of Paris and he also grew up there."),
            1,
            "length ratio",
        ),
        (passage("他在巴黎出生并长大成人。", "He was born in the city of Paris and he also grew up there."), 3, None),
        (passage("1901", "1901."), 1, "no words"),
        (passage("The Waves, Hogarth Press, 1931", "The waves. Hogarth Press (1931) ed"), 1, "untranslated copy"),
        (passage("海浪，2003年 The Waves: A Novel", "The Waves: A Novel"), 1, "untranslated copy"),
        (passage("Il est né en 1901.", "He was born in 1902."), 1, "conflicting numbers"),
        (passage("Er wurde in einer kleinen Stadt geboren.", "He was born in a small town."), 1, "wrong language"),
        (passage("Il est né.", "He was born.", equivalence=0.6), 1, "not equivalent"),
        (passage("Il est né.", "He was born.", score=None, equivalence=None), 1, None),
    ],
)
def test_filters(row, usual_ratio, reason):
    direction = Direction("fr" if row.source_text[0].isascii() else "zh", "en")
    assert drop_reason(row, Criteria(direction, CleaningSettings(max_words=20), usual_ratio)) == reason
    assert drop_reason(row, Criteria(direction, CleaningSettings(max_words=20, keep=reasons_named("all")), 1)) is None


@pytest.mark.parametrize(
    ("source", "target", "conflicts"),
    [
        ("Er starb 1980 mit 79 Jahren.", "He died in 1980, aged 78.", True),
        ("Er starb 1980 mit 79 Jahren.", "He died in 1980.", False),
        ("1914-1918, 12 000 hommes, 2,5 km", "1914–18, 12,000 men, 2.5 km", False),
        ("1901年5月3日，250万人", "3 May 1901: 2.5 million people in 4 towns", False),
        ("2万5000美元，7亿5790万人", "$25,000 and 757.9 million people in 1827", False),
        ("2万5000美元", "$26,000", True),
        ("am 03.05.1901", "on 3 May 1901, at 7", False),
        ("１９０１年", "1910", True),
        ("12 000 habitants", "120,000 inhabitants", True),
        ("3 millions de personnes", "3 billion people", True),
        ("3 milliards de personnes", "3 billion people", False),
        ("3 mil millones, 3 Billionen", "3 billion, 3 trillion", False),
        ("25万人", "2.5 million people", True),
        ("2万5千人，1200千米", "25,000 people, 1,200 km", False),
        ("1,234 milliard", "1,234 million", False),
        ("2,500,000", "25 lakh", False),
        ("26 hectares, 37 °C", "65 acres, 99 °F", False),
        ("56 hectares", "65 acres", True),
        ("26 ans", "65 years", True),
    ],
)
def test_conflicting_numbers(source, target, conflicts):
    assert numbers_conflict(source, target) == numbers_conflict(target, source) == conflicts


@pytest.mark.parametrize(
    ("text", "language", "is_other"),
    [
        ("Elle étudie la chimie à Vienne, puis enseigne à Paris.", "en", True),
        ("Elle étudie la chimie à Vienne, puis enseigne à Paris.", "fr", False),
        ("她在维也纳学习化学，之后在巴黎任教。", "ja", True),
        ("Вона вивчала хімію у Відні, а потім викладала в Парижі.", "bg", True),
        ("Hondo of Shinshogokuraku-ji Temple, Sakyo Ward", "en", False),
        ("京都国立博物館蔵", "ja", False),
        ("Merci !", "en", False),
        ("She studied chemistry in Vienna, and then taught in Paris.", "simple", False),
        ("She studied chemistry in Vienna, and then taught in Paris.", "xx", False),
    ],
)
def test_a_language_is_wrong_only_when_that_is_clear(text, language, is_other):
    assert is_in_another_language(text, language) == is_other


def dropped_by(drops, pairs, splits=None):
    splits = np.array(splits or [0] * len(pairs), dtype=np.int8)
    survivors = Survivors(minhash_signatures([passage(*own) for own in pairs]), np.ones(len(pairs), bool), splits, None)
    return np.flatnonzero(drops(survivors)).tolist()


VILLAGE = (
    "Le village se trouve à douze kilomètres au nord de la préfecture, sur la rive gauche de la rivière.",
    "The village lies twelve kilometres north of the prefecture, on the left bank of the river.",
)
ANOTHER = VILLAGE[0].replace("nord", "sud"), VILLAGE[1].replace("north", "south")


def test_a_changed_word_makes_a_near_duplicate_but_not_in_a_short_passage_nor_with_another_translation():
    short = [(f"Il meurt en {year}.", f"He died in {year}.") for year in (1901, 1902)]
    retranslated = VILLAGE[0], "Situated by a stream, this hamlet is a short drive from the seat of government."
    assert dropped_by(near_duplicates, [VILLAGE, *short, ANOTHER, retranslated, VILLAGE]) == [3]


def test_of_two_near_duplicates_the_held_out_one_stays():
    assert dropped_by(near_duplicates, [VILLAGE, ANOTHER], splits=[0, 2]) == [0]


def test_near_duplicates_are_found_among_many_and_no_others():
    draw = random.Random(0)
    words = ["".join(draw.choices("abcdefghij", k=6)) for _ in range(500)]
    sentences = [[draw.sample(words, 25) for _ in range(2)] for _ in range(3000)]
    sentences += [[[*side[:12], "other", *side[13:]] for side in pair] for pair in sentences[:200]]
    found = dropped_by(near_duplicates, [tuple(map(" ".join, pair)) for pair in sentences])
    assert min(found) >= 3000 and len(found) >= 195


@given(st.lists(st.tuples(*[st.sampled_from(["Né.", "né", "NE\u0301 !", "mort", "…"])] * 2), max_size=12))
def test_the_first_of_each_pair_of_texts_stays_however_it_is_typed(pairs):
    plain = [tuple(text if text in ("mort", "…") else "né" for text in pair) for pair in pairs]
    assert dropped_by(duplicates, pairs) == [n for n, pair in enumerate(plain) if pair in plain[:n]]
