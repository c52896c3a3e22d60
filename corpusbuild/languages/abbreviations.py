"""Learns from running text which words take a dot without ending a sentence, and which words open one."""

from collections import Counter
from collections.abc import Sequence

import regex

# A word, its dot if it has one, and what follows: the next word, a comma, or the end of the paragraph.
_WORD = regex.compile(r"(?<![\w.'’-])([\p{L}\p{M}]++|\d++)(?=(\.)(?: [«\"„“(]?(\w++)|([,;:)])|($))|[^.]|$)")
_ORDINALS = [r"\d{1,3}", "[IVX]+"]
_LONGEST_ABBREVIATION, _LONGEST_TITLE = 8, 5
_MOST_STARTERS = 500
_ORDINAL_SHARE = 0.15


def learn_sentence_rules(paragraphs: Sequence[str]) -> dict[str, list[str]]:
    """Return the rules in the form that `sentences` has in a rule file."""
    found = [match.groups() for paragraph in paragraphs for match in _WORD.finditer(paragraph)]
    seen = Counter(word for word, *_ in found)
    opening = Counter(following for _, dot, following, *_ in found if following)
    opening.update(paragraph.partition(" ")[0] for paragraph in paragraphs)
    # Capitalised at the start of a sentence, and hardly anywhere else.
    starters = [
        word
        for word, count in opening.most_common()
        if count > 1 and word[:1].isupper() and seen[word.lower()] > 1 and seen[word] <= 1.25 * count and len(word) > 1
    ][:_MOST_STARTERS]
    starters += [
        word for word in opening if len(word) == 1 and word.isupper() and seen[word.lower()] > len(found) / 500
    ]
    dotted, inside, closing, opens = Counter[str](), Counter[str](), Counter[str](), set(starters)
    for word, dot, following, comma, end in found:
        if dot:
            key = "0" if word.isdecimal() and len(word) < 3 else word
            dotted[key] += 1
            inside[key] += bool(
                comma or (following and following[0].islower() and following[0].title() != following[0])
            )
            closing[key] += end is not None or following in opens
    never, doubtful = [], []
    for word in sorted(key for key in dotted if not key.isdecimal() and len(key) <= _LONGEST_ABBREVIATION):
        count, share = dotted[word], dotted[word] / max(seen[word], 1)
        is_title = len(word) <= _LONGEST_TITLE and share >= 0.8 and closing[word] <= 0.05 * count
        if is_title and count >= 12 and len(word) > 1:
            never.append(word)
        elif (is_title and count >= (3 if starters else 8)) or (share >= 0.5 and inside[word] >= max(2, 0.15 * count)):
            doubtful.append(regex.escape(word))
    has_ordinals = inside["0"] >= max(3, _ORDINAL_SHARE * dotted["0"])
    return {
        "abbreviations": [" ".join(never)] if never else [],
        "doubtful_stops": (["|".join(doubtful)] if doubtful else []) + _ORDINALS * has_ordinals,
        "starters": [" ".join(sorted(starters))] if starters else [],
    }
