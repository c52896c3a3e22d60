"""Downloads through the API of a real MediaWiki, whose articles have drifted since they were translated."""

import re
from types import SimpleNamespace

import pytest

import corpusbuild
from benchmarks.mediawiki import ABSENT, IS_INSTALLED, Front, MediaWiki
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.wiki.sources import open_source
from tests.helpers import SAMPLES, rows, write

pytestmark = pytest.mark.skipif(not IS_INSTALLED, reason=ABSENT)

# How each was declared. The English article is the original, except for Pasteur.
PEOPLE = {
    "Nicolaus Copernicus": "Nicolas Copernic",  # by a mark
    "Ada Lovelace": "Ada Lovelace",  # by a mark under another name, and moved since
    "Charles Darwin": "Charles Darwin",  # by a mark whose revision is hidden
    "Jane Austen": "Jane Austen",  # by a mark with another page's revision
    "Mary Shelley": "Mary Shelley",  # by a mark, and deleted since
    "Harriet Tubman": "Harriet Tubman",  # on the French talk page
    "Louis Pasteur": "Louis Pasteur",  # on the English talk page
    "Roald Amundsen": "Roald Amundsen",  # in Content Translation's list, as a draft that was moved
    "Carl Linnaeus": "Carl von Linné",  # in that list and by a mark, as machine output
    "Ferdinand Magellan": "Fernand de Magellan",  # by a mark without a revision, and renamed without a redirect
    "Lyon": "Lyon",  # by a mark, and no person
    "Hokusai": "Hokusai",  # not at all
}
DRIFT = {"en": "Editors have rewritten this since.", "fr": "Des contributeurs ont tout récrit depuis."}


def sample(language):
    pages = (page for part in open_source(SAMPLES / f"{language}wiki-sample.xml").parts() for page in part.pages())
    return {page.title: re.sub(r"\{\{Traduction/Référence[^}]*\}\}", "", page.text) for page in pages}


def drifted(text, language):
    return text.replace("\n==", f"\n\n{DRIFT[language]}\n==", 1) + f"\n\n{DRIFT[language]}" * ("\n==" not in text)


@pytest.fixture(scope="module")
def wikis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wikis")
    english, french = sample("en"), sample("fr")
    with MediaWiki("en", folder / "en").served() as en, MediaWiki("fr", folder / "fr").served() as fr:
        texts = {title: f"{english[title]}\n[[fr:{other}]]" for title, other in PEOPLE.items()}
        ids = en.load({title: [text, drifted(text, "en")] for title, text in texts.items()})
        old = {title: own[0] for title, own in ids.items()}
        marks = {title: f"{{{{Traduction/Référence|en|{title}|{old[title]}}}}}" for title in PEOPLE}
        marks |= dict.fromkeys(("Harriet Tubman", "Louis Pasteur", "Roald Amundsen", "Hokusai"), "") | {
            "Ada Lovelace": marks["Ada Lovelace"].replace("Traduction/Référence", "Tradref"),
            "Jane Austen": f"{{{{Traduction/Référence|en|Jane Austen|{old['Hokusai']}}}}}",
            "Ferdinand Magellan": "{{Traduction/Référence|en|Fernão de Magalhães}}",
        }
        texts = {other: f"{french[other]}\n{marks[title]}\n[[en:{title}]]" for title, other in PEOPLE.items()}
        pages = {title: [text, drifted(text, "fr")] for title, text in texts.items()}
        summary = (
            f"Créé en traduisant la page « [[:en:Special:Redirect/revision/{old['Roald Amundsen']}|Roald Amundsen]] »"
        )
        pages["Roald Amundsen"][0] = (texts["Roald Amundsen"], summary)
        templates = {
            "Modèle:Traduction/Référence": [""],
            "Modèle:Tradref": ["#REDIRECT [[Modèle:Traduction/Référence]]"],
            "Modèle:Nobr": ["{{{1}}}"],
            "Modèle:Sans coupure": ["#REDIRECT [[Modèle:Nobr]]"],
        }
        pages["Nicolas Copernic"][1] = pages["Nicolas Copernic"][1].replace("Son oncle", "{{sans coupure|Son oncle}}")
        others = {
            "Discussion:Harriet Tubman": [f"{{{{Traduit de|en|Harriet Tubman|12/03/2020|{old['Harriet Tubman']}}}}}"],
            "Discussion:Hokusai": ["{{Traduit de|de|Hokusai}}"],
            "Copernic": ["#REDIRECT [[Nicolas Copernic]]"],
            "Louis Braille": [french["Louis Braille"]],
            "Catégorie:Astronome polonais": ["[[Catégorie:Astronome]]"],
        }
        own = {title: found[0] for title, found in fr.load(templates | pages | others).items() if found}
        revisions = f"version={own['Louis Pasteur']}|insertversion={old['Louis Pasteur']}"
        en.load({"Talk:Louis Pasteur": [f"{{{{Translated page|fr|Louis Pasteur|{revisions}}}}}"]})
        en.change("move", **{"from": "Ada Lovelace", "to": "Ada King"})
        en.change("delete", title="Mary Shelley")
        en.change("revisiondelete", type="revision", target="Charles Darwin", ids=old["Charles Darwin"], hide="content")
        yield SimpleNamespace(en=en, fr=fr, english=old, french=own)


@pytest.fixture
def front(wikis, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "127.0.0.1")
    with Front([wikis.en, wikis.fr]) as server:
        server.waits = []
        monkeypatch.setattr("corpusbuild.downloading.server.sleep", server.waits.append)
        for titles, share in ((("Roald Amundsen", "Roald Amundsen"), 0.2), (("Carl Linnaeus", "Carl von Linné"), 0.9)):
            published = "Utilisateur:A/Brouillon" if share < 0.5 else titles[1]
            server.publish(
                "en", "fr", (titles[0], published), (wikis.english[titles[0]], wikis.french[titles[1]]), share
            )
        yield server


@pytest.fixture
def download(front, workdir):
    return lambda **options: corpusbuild.download("fr", "en", api=front.url, workdir=workdir, **options)


def titles_in(download):
    return sorted(line.split("\t")[0] for line in download.links[0].read_text("utf-8").splitlines()[1:])


def pairs_in(workdir):
    """By French title: the original's language, whether each side is as translated, and the machine's share."""
    names = ("original_language", "source_as_translated", "target_as_translated", "machine_share")
    return {row["source_title"]: tuple(row[name] for name in names) for row in rows(workdir / "pairs")}


def drifted_in(workdir, language):
    return {row["title"] for row in rows(workdir / "sentences" / language) if row["text"] == DRIFT[language]}


def test_translations_arrive_as_they_were_written_and_their_recipe_needs_no_network(cli, front, download, workdir):
    status, out, _ = cli("download", "fr", "en", "--translations", "--api", front.url, "--contact", "me@example.org")
    assert not status and "9 article pairs" in out
    assert all("(me@example.org)" in sent["User-Agent"] and asked["maxlag"] == "5" for asked, sent in front.requests)
    front.requests.clear()
    fetched = download(translations=True)
    corpusbuild.run(fetched.recipe, workdir=workdir)
    assert not front.requests and f"corpusbuild run {fetched.recipe}" in out
    assert pairs_in(workdir) == {
        "Nicolas Copernic": ("en", None, True, None),
        "Ada Lovelace": ("en", None, True, None),
        "Charles Darwin": ("en", None, False, None),
        "Jane Austen": ("en", None, False, None),
        "Harriet Tubman": ("en", None, True, None),
        "Louis Pasteur": ("fr", True, True, None),
        "Roald Amundsen": ("en", True, True, 0.2),
        "Carl von Linné": ("en", True, True, 0.9),
        "Fernand de Magellan": ("en", None, None, None),
    }
    assert drifted_in(workdir, "en") == {"Charles Darwin", "Jane Austen", "Ferdinand Magellan"}
    assert drifted_in(workdir, "fr") == set(pairs_in(workdir)) - {"Louis Pasteur", "Roald Amundsen", "Carl von Linné"}
    assert fetched.dropped == {
        "deleted or missing page": 1,
        "not a biography": 1,
        "page whose mark names another language, or no article": 1,
    }
    assert fetched.noted == {
        "pairs translated from en": 8,
        "pairs translated from fr": 1,
        "originals at the translated revision": 6,
        "translations as they were published": 3,
        "pages that have been moved since": 3,
        "pages taken as they are now, since the declared revision is hidden": 1,
        "pages taken as they are now, since the declared revision is another page's": 1,
    }
    assert any(
        row["source_text"].startswith("Son oncle") and not row["has_gap"] for row in rows(workdir / "alignments")
    )
    by_machine = [row for row in rows(workdir / "parallel/fr-en/train") if row["machine_share"] == 0.9]
    assert len(by_machine) > 5 and all(row["target_as_translated"] for row in by_machine)


def test_it_waits_when_told_to_and_after_giving_up_asks_only_for_the_rest(download, front, tmp_path):
    whole = download(translations=True, output=tmp_path / "whole")
    asked = len(front.requests)
    front.requests.clear()
    front.faults = [None, "maxlag", None, 429, *[None] * 8, *[503] * 8]
    with pytest.raises(CorpusbuildError, match="it resumes"):
        download(translations=True)
    assert front.waits[:2] == [7, 7] and not list(tmp_path.glob("corpus/dumps/*/*wiki*"))
    resumed = download(translations=True)
    assert len(front.requests) == asked + 10
    assert [path.read_bytes() for path in resumed.dumps] == [path.read_bytes() for path in whole.dumps]
    assert (resumed.dropped, resumed.noted) == (whole.dropped, whole.noted)
    assert not list(resumed.recipe.parent.glob(".*"))


def test_a_sample_has_both_directions(download):
    fetched = download(translations=True, limit=3)
    assert fetched.kept == {"article pairs": 3} and len(titles_in(fetched)) == 3
    assert fetched.noted["pairs translated from fr"] == 1


def test_titles_of_either_wiki_come_with_their_partners_as_they_are_now(download, tmp_path, workdir, caplog):
    lines = "\ufeffcopernic\r\n\r\n# A comment\r\nAda King\r\nhttps://fr.example/wiki/Carl_von_Linn%C3%A9\r\n"
    lines += "Lyon\r\nLouis Braille\r\nNobody"
    fetched = download(titles=write(tmp_path / "people.txt", lines))
    assert titles_in(fetched) == ["Ada Lovelace", "Carl von Linné", "Lyon", "Nicolas Copernic"]
    assert fetched.dropped == {"article without a partner": 1, "deleted or missing page": 1}
    assert "Nobody is left out" in caplog.text
    corpusbuild.extract(fetched.dumps, workdir=workdir)
    assert drifted_in(workdir, "en") == {"Ada King", "Carl Linnaeus", "Nicolaus Copernicus"}

    declared = download(titles=write(tmp_path / "people.txt", "Hokusai\nLouis Pasteur\nCopernic"), translations=True)
    assert titles_in(declared) == ["Louis Pasteur", "Nicolas Copernic"]
    assert declared.noted["originals at the translated revision"] == 2
    assert declared.dropped == {"pair that is not declared a translation": 1}


def test_a_category_is_followed_as_deep_as_asked_and_may_be_rendered(download, workdir, caplog):
    with pytest.raises(CorpusbuildError, match="no such article pairs"):
        download(categories="Astronome")
    assert "--depth 1" in caplog.text
    fetched = download(categories="Catégorie:astronome", depth=1, rendered=True)
    assert titles_in(fetched) == ["Nicolas Copernic"] == titles_in(download(categories="1473 births"))
    corpusbuild.run(fetched.recipe, workdir=workdir)
    (page,) = rows(workdir / "pages/fr")
    assert page["birth_year"] == 1473
    (uncle,) = (row for row in rows(workdir / "alignments") if row["source_text"].startswith("Son oncle Lucas"))
    assert uncle["target_text"].startswith("His uncle") and uncle["source_section_path"] == ["Jeunesse et formation"]


@pytest.mark.parametrize("order", ["together", "one by one"])
def test_history_dumps_give_the_marked_revisions(wikis, order, tmp_path, workdir):
    dumps = [wiki.dump(tmp_path / f"{wiki.language}.xml", "full") for wiki in (wikis.en, wikis.fr)]
    for given in [dumps] if order == "together" else dumps:
        corpusbuild.extract(given, workdir=workdir)
    corpusbuild.pair(workdir=workdir)
    assert {stage.state for stage in corpusbuild.status(workdir=workdir).stages} == {"done"}
    assert all(result.up_to_date for result in corpusbuild.extract(workdir=workdir))
    assert drifted_in(workdir, "en") == {"Charles Darwin", "Jane Austen", "Ferdinand Magellan", "Hokusai"}
    assert drifted_in(workdir, "fr").isdisjoint({"Louis Pasteur", "Roald Amundsen"})
    pairs = pairs_in(workdir)
    assert pairs["Roald Amundsen"] == ("en", True, True, None) and pairs["Louis Pasteur"] == ("fr", True, True, None)
    assert pairs["Ada Lovelace"] == ("en", None, True, None) and pairs["Jane Austen"] == ("en", None, False, None)

    corpusbuild.extract(wikis.en.dump(tmp_path / "en.xml", "current"), workdir=workdir)
    assert "Nicolaus Copernicus" in drifted_in(workdir, "en")
    assert all(result.up_to_date for result in corpusbuild.extract(workdir=workdir))


def test_mistakes_are_named(download, front, wikis, workdir, monkeypatch):
    monkeypatch.delenv("CORPUSBUILD_CONTACT", raising=False)
    with pytest.raises(UsageError, match="--limit is for single articles"):
        corpusbuild.download("fr", "en", limit=5, mirror=front.url, workdir=workdir)
    with pytest.raises(UsageError, match="--dry-run is for whole dumps"):
        download(translations=True, dry_run=True)
    with pytest.raises(UsageError, match="is the en wiki"):
        corpusbuild.download("fr", "en", translations=True, api=[wikis.en.url, wikis.fr.url], workdir=workdir)
    with pytest.raises(CorpusbuildError, match="no wiki's API"):
        urls = [wiki.url.replace("api.php", "load.php") for wiki in (wikis.fr, wikis.en)]
        corpusbuild.download("fr", "en", translations=True, api=urls, workdir=workdir)
    with pytest.raises(CorpusbuildError, match="Neither wiki has"):
        download(categories="Nothing")


def test_a_wiki_without_content_translation_gives_its_marks(front, wikis, workdir):
    fetched = corpusbuild.download("fr", "en", translations=True, api=[wikis.fr.url, wikis.en.url], workdir=workdir)
    assert len(titles_in(fetched)) == 8 and "Roald Amundsen" not in titles_in(fetched)


@pytest.mark.slow
def test_a_thousand_pairs_take_under_two_hundred_requests(front, tmp_path, workdir):
    """The costliest way to declare them: on talk pages, and with revisions for only half. The titles need a POST."""
    titles = [f"Персона с очень длинным именем номер {number}" for number in range(1050)]
    with MediaWiki("en", tmp_path / "en").served() as en, MediaWiki("fr", tmp_path / "fr").served() as fr:
        ids = fr.load({title: ["Texte."] for title in titles})
        own = en.load({title: ["Text. [[Category:1900 births]]"] for title in titles})
        named = {title: f"|version={ids[title][0]}|insertversion={own[title][0]}" for title in titles[::2]}
        en.load({f"Talk:{title}": [f"{{{{Translated page|fr|{title}{named.get(title, '')}}}}}"] for title in titles})
        front.wikis, front.published = {"en": en, "fr": fr}, []
        fetched = corpusbuild.download("fr", "en", translations=True, limit=1000, api=front.url, workdir=workdir)
    assert len(titles_in(fetched)) == 1000 and len(front.requests) < 200, len(front.requests)
    print(len(front.requests))
