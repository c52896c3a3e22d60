import pytest
from hypothesis import given, strategies as st

from corpusbuild.languages.profile import load_profile
from corpusbuild.languages.pronouns import lent_pronouns


def lent(passages, language="en"):
    """Return for each passage the text up to the end of its lent pronoun."""
    return [found and passages[found[0]][: found[1]] for found in lent_pronouns(passages, load_profile(language))]


@pytest.mark.parametrize(
    ("language", "passages", "wanted"),
    [
        ("en", ["Holt was born.", "She left her farm.", "Holt died."], ["She", None, "She left her"]),
        ("en", ["He sailed his ship.", "She sank.", "Holt died."], [None, None, "He sailed his"]),
        ("en", ["He left.", "She stayed.", "Holt died."], [None, None, "She"]),
        ("en", ["They left the shed.", "Holt died."], [None, None]),
        ("fr", ["Il y a un port.", "Puis elle part."], ["Puis elle", None]),
        ("zh", ["他们走了。", "其后她去世。"], ["其后她", None]),
        ("sv", ["Hon dog.", "Holt dog."], [None, None]),
    ],
)
def test_a_passage_is_lent_the_nearest_pronoun_of_the_commonest_gender(language, passages, wanted):
    assert lent(passages, language) == wanted


@given(st.lists(st.lists(st.sampled_from(["she", "His", "they", "left"]), min_size=1, max_size=3), max_size=6))
def test_only_passages_without_a_pronoun_are_lent_one_and_never_of_the_rarer_gender(passages):
    counts = {word: sum(words.count(word) for words in passages) for word in ("she", "His")}
    for words, found in zip(passages, lent([" ".join(words) for words in passages]), strict=True):
        assert bool(found) == (any(counts.values()) and not counts.keys() & words)
        assert not found or counts[found.split()[-1]] == max(counts.values())
