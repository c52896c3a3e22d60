"""The gender of a biography's subject: as Wikidata states it, else by categories, else by pronouns. Never by name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpusbuild.languages.profile import Profile
from corpusbuild.languages.pronouns import NEUTRAL, any_of, pronoun_patterns
from corpusbuild.languages.scripts import name_normaliser, to_standard_script
from corpusbuild.workspace.schemas import FEMALE, MALE

# From the strongest.
WIKIDATA, CATEGORY, PRONOUNS = _KINDS = "wikidata", "category", "pronouns"

# The commoner values of P21. Any other is known by its id.
_ITEM_NAMES = {
    "Q6581072": FEMALE,
    "Q6581097": MALE,
    "Q48270": "non-binary",
    "Q1052281": "trans woman",
    "Q2449503": "trans man",
    "Q15145779": "cisgender woman",
    "Q15145778": "cisgender man",
    "Q189125": "transgender",
    "Q27679684": "transfeminine",
    "Q27679766": "transmasculine",
    "Q1097630": "intersex",
    "Q12964198": "genderqueer",
    "Q18116794": "genderfluid",
    "Q505371": "agender",
    "Q859614": "bigender",
    "Q301702": "two-spirit",
    "Q48279": "third gender",
    "Q17148251": "travesti",
    "Q179294": "eunuch",
}

# Later sections are often about other people: heirs, critics, the characters of works.
_SENTENCES_READ = 40
_FEWEST_PRONOUNS, _LEAST_SHARE = 3, 0.8
# The pronouns of a work's title, or of what somebody said, need not be the subject's.
_QUOTATION_MARKS = ("『』", "「」", "《》", "„“", "“”", "«»", '""')
_QUOTED = re.compile("|".join(f"{pair[0]}[^{pair[1]}\n]*{pair[1]}" for pair in _QUOTATION_MARKS))


class Gender(NamedTuple):
    value: str | None = None
    # Such as "category: English women poets".
    evidence: str | None = None

    @property
    def kind(self) -> str:
        return (self.evidence or "").partition(":")[0]


def stated_gender(items: Sequence[str]) -> Gender:
    """Read the ids of a person's P21 values, and lose none of them."""
    if not items:
        return Gender()
    return Gender("; ".join(sorted(_ITEM_NAMES.get(item, item) for item in items)), f"{WIKIDATA}: {', '.join(items)}")


def gender_of_pair(articles: dict[str, Gender]) -> Gender:
    """`articles` are by language. The stronger evidence wins, and equally strong evidence must agree."""
    for kind in _KINDS:
        found = {language: gender for language, gender in sorted(articles.items()) if gender.kind == kind}
        if found:
            values = {gender.value for gender in found.values()}
            evidence = "; ".join(f"{language} {gender.evidence}" for language, gender in found.items())
            return Gender(values.pop() if len(values) == 1 else None, evidence)
    return Gender()


class GenderReader:
    """Reads what an article itself says of its subject."""

    def __init__(self, profile: Profile) -> None:
        rules, convert = profile.gender, to_standard_script(profile)
        self._fold = name_normaliser(profile)
        self._categories = {gender: any_of(map(convert, patterns)) for gender, patterns in rules.categories.items()}
        self._unrelated = any_of(map(convert, rules.unrelated_categories))
        self._pronouns = pronoun_patterns(profile)
        self._neutral = self._pronouns.pop(NEUTRAL)

    def read(self, categories: Sequence[str], sentences: Sequence[str]) -> Gender:
        return self.by_categories(categories) or self.by_pronouns(sentences) or Gender()

    def by_categories(self, categories: Sequence[str]) -> Gender | None:
        found: dict[str, str] = {}
        for category in categories:
            folded = self._fold(category)
            for gender, pattern in self._categories.items():
                if pattern.search(folded) and not self._unrelated.search(folded):
                    found.setdefault(gender, category)
        # Non-binary people often stand in the categories of actresses, or of men's teams, as well.
        genders = list(found.keys() - {FEMALE, MALE} or found)
        return Gender(genders[0], f"{CATEGORY}: {found[genders[0]]}") if len(genders) == 1 else None

    def by_pronouns(self, sentences: Sequence[str]) -> Gender | None:
        text = _QUOTED.sub(" ", "\n".join(sentences[:_SENTENCES_READ]))
        counts = {gender: len(pattern.findall(text)) for gender, pattern in self._pronouns.items()}
        for gender, count in counts.items():
            is_clear = count >= max(_FEWEST_PRONOUNS, _LEAST_SHARE * sum(counts.values()))
            # Where the subject is "they", every "he" is somebody else.
            if is_clear and count > len(self._neutral.findall(text)):
                return Gender(gender, f"{PRONOUNS}: {count} of {sum(counts.values())}")
        return None
