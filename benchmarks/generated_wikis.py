"""A French and an English wiki of any size, in about the real ones' proportions, from the news text in ../shared."""

import bz2
import gzip
import lzma
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from benchmarks.data import DATA
from corpusbuild.workspace.tables import chunks
from tests.helpers import dump_text, page

# In a gigabyte of both wikis' XML: the pairs of biographies, and each wiki's further ones, redirects and bytes.
PAIRS = 3600
WIKIS = {"en": (10_700, 85_000, 790e6), "fr": (1700, 13_000, 210e6)}
CATEGORIES = {"en": "Category:{} births", "fr": "Catégorie:Naissance en {}"}
# Real wikitext is about two thirds references, boxes and tables.
REFERENCE = "<ref>{{{{cite web |url=https://example.org/{0:x}/{1} |title={1} {0} |date=2020 |publisher={2}}}}}</ref>"
SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
OTHER_LANGUAGES = ["ar", "ca", "de", "es", "fa", "it", "ja", "nl", "pl", "pt", "ru", "sv", "uk", "zh"]


def news():
    names = {"en": "en-fr.en.xz", "fr": "en-fr.fr.xz"}
    texts = {code: lzma.decompress((DATA / "corpora/newstest2013" / name).read_bytes()) for code, name in names.items()}
    return {code: text.decode().split("\n")[:-1] for code, text in texts.items()}


def name_of(number):
    """Short for low numbers, and the vocabulary grows with the wiki."""
    syllables = []
    while number or len(syllables) < 2:
        number, digit = divmod(number, len(SYLLABLES))
        syllables.append(SYLLABLES[digit])
    return "".join(syllables).capitalize()


def wikitext(language, subject, lines, subjects, sentences=40):
    """A subject has the same sentences in both languages, of which each wiki lacks three in ten."""
    shared, own, parts = random.Random(subject), random.Random(f"{language}{subject}"), []
    for place in range(shared.randint(sentences // 8, sentences * 15 // 8)):
        line, year = shared.choice(lines[language]), shared.randint(1500, 2020)
        linked = name_of(int(subjects ** shared.random()))
        parts.append(f"\n\n== {name_of(shared.randrange(300))} ==\n" if place % 8 == 7 else "\n\n" * (place % 4 == 3))
        if own.random() > 0.3:
            notes = "".join(REFERENCE.format(own.getrandbits(40), line[:30], linked) for _ in range(own.randint(0, 2)))
            parts.append(f"[[{linked}]] ({year}), {line}{notes} ")
    return "".join(parts)


def pages_of(language, gigabytes, only_pairs, lines):
    """With the pairs' titles and ids. Kinds of page are shuffled, so that partners lie far apart."""
    further, redirects, size = (0, 0, 0) if only_pairs else (int(own * gigabytes) for own in WIKIS[language])
    pairs = int(gigabytes * (60_000 if only_pairs else PAIRS))
    others = max(size - (pairs + further) * 8300 - redirects * 220, 0) // 8200
    subjects = list(range(pairs + further + redirects + others))
    random.Random(language).shuffle(subjects)

    def pages():
        for page_id, subject in enumerate(subjects, start=1):
            title = name_of(subject)
            if pairs + further <= subject < pairs + further + redirects:
                yield page(page_id, title, "", redirect=name_of(subject % pairs))
                continue
            text = wikitext(language, subject if subject < pairs else f"{language}{subject}", lines, len(subjects))
            category = CATEGORIES[language].format(1800 + subject % 200) if subject < pairs + further else "Category:X"
            yield page(page_id, title, f"{text}\n[[{category}]]")

    return subjects, pairs, pages()


def write_langlinks(path, rows):
    with gzip.open(path, "wt", compresslevel=1, encoding="utf-8") as file:
        while values := ",".join(islice(rows, 20_000)):
            file.write(f"INSERT INTO `langlinks` VALUES {values};\n")


def write_wikis(folder, gigabytes, only_pairs=False):
    """Gives the two dumps and the link file. They are kept in the folder for the next run."""
    dumps, links = [folder / f"{code}wiki.xml.bz2" for code in WIKIS], folder / "frwiki-langlinks.sql.gz"
    if links.exists():
        return dumps, links
    folder.mkdir(parents=True, exist_ok=True)
    lines = news()
    for language, path in zip(WIKIS, dumps, strict=True):
        subjects, pairs, pages = pages_of(language, gigabytes, only_pairs, lines)
        opening, closing = dump_text(language, ["\0"]).split("\0")
        with path.open("wb") as file, ThreadPoolExecutor(2) as threads:
            file.write(bz2.compress(opening.encode()))
            for some in chunks(("".join(own).encode() for own in chunks(pages, 2000)), 4):
                file.writelines(threads.map(bz2.compress, some))
            file.write(bz2.compress(closing.encode()))
    linked = ((page_id, subject) for page_id, subject in enumerate(subjects, start=1))
    rows = (
        f"({page_id},'{code}','{name_of(subject)}')"
        for page_id, subject in linked
        for code in (*OTHER_LANGUAGES, *["en"] * (subject < pairs))
    )
    write_langlinks(links, rows)
    return dumps, links
