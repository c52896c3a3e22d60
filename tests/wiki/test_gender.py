import json

import pytest

import corpusbuild
from benchmarks.data import DATA
from corpusbuild.languages.profile import load_profile
from corpusbuild.wiki.gender import Gender, GenderReader, gender_of_pair
from tests.helpers import biography, needs_shared, page, rows, write, write_dump

SHE = "She sang. She wrote her songs. Critics liked her."


@pytest.mark.parametrize(
    ("language", "categories", "text", "gender"),
    [
        ("en", ["English women poets"], "He said. He sang. He left.", "female"),
        ("en", ["American male actors"], "", "male"),
        ("en", ["American actresses", "Non-binary writers"], SHE, "non-binary"),
        ("en", ["Women writers", "Male writers"], SHE, "female"),
        ("en", ["Women's rights activists", "Women's basketball coaches", "Violence against women"], "", None),
        ("en", [], SHE, "female"),
        ("en", [], "She sang. She left.", None),
        ("en", [], f"{SHE} He met his match.", None),
        ("en", [], "They met him. He hired them for his band. They left their town.", None),
        ("en", [], "The other shed is here, then there.", None),
        ("fr", ["Écrivain français"], "Elle écrit. Il y a un prix. Elle part. Il faut lire. Elle meurt.", "female"),
        ("de", ["Frau"], "", "female"),
        ("de", [], "Sie waren arm. Sie sind fort. Dann gingen sie.", None),
        ("zh", ["中國女演員"], "", "female"),
        ("zh", [], "其他人弹吉他。他们来自犹他州。", None),
        ("zh", [], "他出生。他的父亲去世。他离开了。", "male"),
        ("ja", [], "代表作は『彼女』。『彼女の夏』と「彼女」も描いた。", None),
        ("en", [], 'Roe wrote "She", "Her Song" and "She Left".', None),
        ("uk", [], SHE, None),
    ],
)
def test_what_an_article_says_of_its_subject(language, categories, text, gender):
    assert GenderReader(load_profile(language)).read(categories, [text]).value == gender


def test_the_stronger_evidence_wins_and_a_dispute_gives_none():
    by_category, by_pronouns = Gender("female", "category: Femme"), Gender("male", "pronouns: 3 of 3")
    assert gender_of_pair({"fr": by_category, "en": by_pronouns}) == ("female", "fr category: Femme")
    disputed = gender_of_pair({"fr": Gender("female", "pronouns: 4 of 5"), "en": by_pronouns})
    assert disputed == (None, "en pronouns: 3 of 3; fr pronouns: 4 of 5")


def person(title, *genders):
    def claim(item, **more):
        return {"mainsnak": {"datavalue": {"value": {"id": item}}}, **more}

    claims = {"P31": [claim("Q5")], "P21": [claim(item, **more) for item, more in genders]}
    return json.dumps({"id": "Q1", "claims": claims, "sitelinks": {"enwiki": {"title": title}}})


def test_wikidata_comes_first_and_only_people_have_a_gender(tmp_path, workdir):
    people = [
        person("A", ("Q48270", {})),
        person("B", ("Q6581072", {"qualifiers": {"P582": []}}), ("Q2449503", {})),
        person("C", ("Q6581097", {"rank": "deprecated"})),
        person("D", ("Q999", {})),
    ]
    pages = [*(biography("en", n, title, SHE) for n, title in enumerate("ABCD")), page(9, "A ship", SHE)]
    entities = write(tmp_path / "all.json", "[\n" + ",\n".join(people) + "\n]\n")
    corpusbuild.extract(write_dump(tmp_path, "en", pages), wikidata=entities, all_articles=True, workdir=workdir)
    assert [(row["gender"], row["gender_evidence"]) for row in rows(workdir / "pages")] == [
        ("non-binary", "wikidata: Q48270"),
        ("trans man", "wikidata: Q2449503"),
        ("female", "pronouns: 4 of 4"),
        ("Q999", "wikidata: Q999"),
        (None, None),
    ]


@needs_shared
def test_a_real_entity(tmp_path, workdir):
    dump = write_dump(tmp_path, "en", [page(1, "Douglas Adams", "Wrote.")])
    corpusbuild.extract(dump, wikidata=DATA / "links/wikidata-Q42.json", workdir=workdir)
    assert [row["gender"] for row in rows(workdir / "pages")] == ["male"]


def test_every_passage_has_its_subjects_gender(aligned):
    genders = {(row["target_title"], row["gender"]) for row in rows(aligned / "parallel")}
    assert {("Marie Curie", "female"), ("Nicolaus Copernicus", "male")} < genders
    assert len(genders) == len(dict(genders))
