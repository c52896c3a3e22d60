"""Made-up dumps and corpora for the tests."""

import random
import re
from itertools import pairwise, permutations
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pyarrow.parquet as pq
import pytest

import corpusbuild
from benchmarks.data import DATA
from corpusbuild.commands.recipe import BUNDLED
from corpusbuild.core.digests import file_digest
from corpusbuild.core.errors import first_line
from corpusbuild.core.files import files_under
from corpusbuild.workspace.schemas import Passage

SAMPLES = BUNDLED / "demo"

needs_shared = pytest.mark.skipif(not DATA.is_dir(), reason="the public data is absent; see benchmarks/README.md")

LABSE, T5_SMALL, XLM_ROBERTA = "sentence-transformers/LaBSE", "google-t5/t5-small", "FacebookAI/xlm-roberta-base"
_MODEL_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
_MORE_MODEL_FILES = {
    LABSE: ("modules.json", "1_Pooling/config.json", "2_Dense/config.json", "2_Dense/model.safetensors"),
    T5_SMALL: ("generation_config.json",),
    XLM_ROBERTA: ("sentencepiece.bpe.model",),
}

_BIRTH_CATEGORIES = {"en": "Category:{} births", "fr": "Catégorie:Naissance en {}", "de": "Kategorie:Geboren {}"}


def mostly_slow(cases, *quick):
    """Parameters of which only the quick ones are part of `make test`."""
    return [case if case in quick else pytest.param(case, marks=pytest.mark.slow) for case in cases]


def shared_files(pattern):
    """For parameters: pytest would only skip a test that has none."""
    files = sorted(DATA.glob(pattern))
    assert files or not DATA.is_dir(), f"{DATA} has no {pattern}"
    return files


def download_or_skip(model):
    """Fetches a hub model's files. Load it outside any `try`, so that a fault in loading fails the test."""
    from huggingface_hub import errors, hf_hub_download

    for name in (*_MODEL_FILES, *_MORE_MODEL_FILES.get(model, ())):
        try:
            hf_hub_download(model, name)
        except (errors.LocalEntryNotFoundError, errors.HTTPError) as error:
            pytest.skip(f"{name} of {model} cannot be downloaded: {first_line(error)}")


def page(page_id, title, text, namespace=0, redirect=None, comment=""):
    return (
        f"<page><title>{escape(title)}</title><ns>{namespace}</ns><id>{page_id}</id>"
        + (f"<redirect title={quoteattr(redirect)}/>" if redirect else "")
        + f"<revision><id>{page_id + 9000}</id><comment>{escape(comment)}</comment>"
        + f"<text>{escape(text)}</text></revision></page>\n"
    )


def biography(language, page_id, title, text="Text.", born=1900, **options):
    return page(page_id, title, f"{text}\n[[{_BIRTH_CATEGORIES[language].format(born)}]]", **options)


def dump_text(language, pages):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{language}">\n'
        f"<siteinfo><dbname>{language}wiki</dbname></siteinfo>\n{''.join(pages)}</mediawiki>\n"
    )


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def write_dump(folder, language, pages, name=None):
    return write(folder / (name or f"{language}wiki.xml"), dump_text(language, pages))


def rows(folder):
    return [row for path in sorted(Path(folder).rglob("*.parquet")) for row in pq.read_table(path).to_pylist()]


def snapshot(folder):
    """What a user would see of a work directory."""
    visible = (path.relative_to(folder) for path in files_under(folder))
    return {str(path): file_digest(folder / path) for path in visible if not path.parts[0].startswith(".")}


def passage(source, target, **changes):
    fields = dict.fromkeys(Passage.__dataclass_fields__) | {"has_gap": False, "score": 0.9}
    return Passage(**fields | {"source_text": source, "target_text": target} | changes)


THEMES = {
    "music": ("violon opéra sonate piano concert chorale", "violin opera sonata piano concert choir", "tune"),
    "war": ("bataille soldat canon armée siège cavalerie", "battle soldier cannon army siege cavalry", "march"),
}


def write_themed_corpus(folder, documents=(("train", 60), ("dev", 4), ("fr2en-test", 10))):
    """Wikibio files in which only a section's theme decides how the passage `air` is translated.

    No passage of train is held out: those have other pairs of words, and `air air`.
    """
    draw, paths = random.Random(0), []
    for split, count in documents:
        lines, is_held_out = [], split != "train"
        for number in range(count):
            for theme, (french, english, ambiguous) in THEMES.items():
                words = list(zip(french.split(), english.split(), strict=True))
                pairs = [pair for pair in permutations(words, 2) if (pair in pairwise(words)) == is_held_out]
                texts = [map(" ".join, zip(*draw.choice(pairs), strict=True)) for _ in range(3)]
                texts.append(("air air", f"{ambiguous} {ambiguous}") if is_held_out else ("air", ambiguous))
                lines += [f"{split} {number}\t{theme}\t{theme}\t{source}\t{target}\n" for source, target in texts]
        paths.append(write(folder / f"{split}.fr-en", "".join(lines)))
    return paths


def ambiguous_passages(workdir, **options):
    """A model's translations of `air`, at the end of a section on each theme."""
    text = "".join(f"# {words.split()[0]}\n{words}\n\nair\n" for words, _, _ in THEMES.values())
    return corpusbuild.translate(text=text, **options, workdir=workdir)[3::4]


def write_newer_sample(folder):
    """The English sample a month later: one article is edited, one deleted, and one differs in a reference."""
    text = (SAMPLES / "enwiki-sample.xml").read_text("utf-8")
    text = re.sub(r"<page>\s*<title>Marie Curie<.*?</page>", "", text, flags=re.DOTALL)
    edits = {"he lost his father at about": "he lost his father at around", "title=Charles Darwin": "title=Darwin"}
    for old, new in edits.items():
        assert old in text
        text = text.replace(old, new)
    return write(folder / "enwiki-20260401.xml", text)
