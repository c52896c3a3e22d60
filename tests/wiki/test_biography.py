import pytest

from corpusbuild.languages.profile import load_profile
from corpusbuild.wiki.biography import BiographyDetector


@pytest.mark.parametrize(
    ("language", "text", "reason"),
    [
        ("en", "[[category:1901_births|Roe]]", "category: 1901 births"),
        ("en", "{{Infobox writer\n|name=Roe}}", "template: infobox writer"),
        ("en", "\n==Biography==\n[[Category:Irish poets]]", "heading: biography; category: irish poets"),
        ("en", "[[Category:Living people]][[Category:Writers about fictional places]]", "category: living people"),
        ("fr", "[[Catégorie:Décès en mai 1950]][[Catégorie:Auteur de fiction]]", "category: décès en mai 1950"),
        ("de", "[[Kategorie:Geboren 1900]][[Kategorie:Person (Sportverband)]]", "category: geboren 1900"),
        ("bg", "{{Личност}}", "template: личност"),
        ("zh", "{{bd|1901年||1980年|}}[[分類:美國非虛構作品作家]]", "template: bd"),
        ("es", "[[Category:Nacidos en 1901]]", "category: nacidos en 1901"),
        ("en", "[[Category:1854 births]][[Category:Fictional detectives]]", None),
        ("en", "[[Category:1970 racehorse births]]", None),
        ("en", "\n==Biography==\n[[Category:Musical groups established in 1990]]", None),
        ("en", "[[Category:Irish poets]]", None),
        ("en", "See [[:Category:1901 births]].", None),
        ("fr", "[[Catégorie:Naissance en 1874]][[Catégorie:Personnage de fiction français]]", None),
        ("fr", "[[Catégorie:Saint anglo-saxon]]", "category: saint anglo-saxon"),
        ("fr", "[[Catégorie:Roi de Mercie]]", "category: roi de mercie"),
        ("fr", "[[Catégorie:Roi légendaire de Bretagne]][[Catégorie:Saint-Étienne]][[Catégorie:Saint Seiya]]", None),
        ("zh", "{{bd|1901年}}[[Category:虛構偵探]]", None),
    ],
)
def test_reason(language, text, reason):
    assert BiographyDetector(load_profile(language), {}).judge("Roe", text).reason == reason


def test_the_dates_of_a_songs_composer_make_no_biography():
    detector = BiographyDetector(load_profile("nl"), {})
    assert detector.judge("Ann Roe", "Ann Roe, later known by the name of Ann Doe (1854–1911), was a poet.").reason
    assert not detector.judge("Blue River", "Blue River is a song that was written by Ann Roe (1854–1911).").reason


def test_a_list_is_no_biography():
    assert BiographyDetector(load_profile("en"), {}).judge("List of poets", "[[Category:Living people]]").reason is None


@pytest.mark.parametrize(
    ("language", "text", "years"),
    [
        ("en", "[[Category:1901 births]][[Category:1980 deaths]]", (1901, 1980)),
        ("en", "[[Category:1900s births]]", (None, None)),
        ("fr", "[[Catégorie:Naissance à Metz]][[Catégorie:Naissance en mai 1901]]", (1901, None)),
        ("zh", "{{bd|1901年|5月3日|1980年|1月2日}}", (1901, 1980)),
    ],
)
def test_years_of_life(language, text, years):
    verdict = BiographyDetector(load_profile(language), {}).judge("Roe", text)
    assert (verdict.birth_year, verdict.death_year) == years
