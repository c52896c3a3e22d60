"""Work that must stay flat as its input grows: python -m benchmarks.streaming SCRATCH [wikidata] [scoring]"""

import bz2
import gzip
import json
import random
import shutil
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.alignment_speed import measured
from benchmarks.data import DATA
from corpusbuild.core.files import open_bytes, read_lines
from corpusbuild.wiki.entities import parts_of
from corpusbuild.wiki.wikidata import _write
from tests.helpers import write


def _entity(number, real, draw):
    """Parts of a real item, of about 13 kB. Three in ten have articles, and one in twenty-five is also a human."""
    kind = draw.random()
    claims = dict(draw.sample([own for own in real["claims"].items() if '"Q5"' not in json.dumps(own)], 8))
    claims |= {name: real["claims"][name] for name in ("P31", "P21") if kind < 0.04}
    links = dict(draw.sample(list(real["sitelinks"].items()), draw.randint(1, 5))) if kind < 0.3 else {}
    labels = real["labels"]
    entity = {"type": "item", "id": f"Q{number}", "labels": labels, "claims": claims, "sitelinks": links}
    return json.dumps(entity, separators=(",", ":"))


def wikidata(scratch):
    real, draw = json.loads((DATA / "links/wikidata-Q42.json").read_bytes())["entities"]["Q42"], random.Random(0)
    lines = (",\n".join(_entity(number, real, draw) for number in range(1000)) + ",\n").encode()
    for name, compressed in (("all.json.gz", gzip.compress(lines) * 60), ("all.json.bz2", bz2.compress(lines) * 6)):
        path = write(scratch / name, compressed)
        started = time.perf_counter()
        with open_bytes(path) as file:
            size = sum(map(len, iter(lambda: file.read(1 << 22), b"")))
        decompressing = time.perf_counter() - started
        shutil.rmtree(scratch / "parts", ignore_errors=True)
        started = time.perf_counter()
        for number, part in enumerate(parts_of(path)):
            _write(part, f"{number}/part.parquet", scratch / "parts")
        print(f"{name}, {size / 1e6:.0f} MB: {(time.perf_counter() - started) / decompressing:.2f} times decompressing")


def scoring(scratch):
    """News in documents of 30 passages. A number makes each passage distinct, and each system drops a word of it."""
    news = [list(read_lines(DATA / f"corpora/newstest2013/en-fr.{code}.xz")) for code in ("en", "fr")]
    for size in (1000, 10_000):
        shutil.rmtree(workdir := scratch / f"scoring-{size}", ignore_errors=True)
        pairs = [(f"{n} {en}", f"{n} {fr}") for n, (en, fr) in enumerate(islice(cycle(zip(*news, strict=True)), size))]
        table = "".join(f"{n // 30}\t{n // 30}\t{n // 30}\t{en}\t{fr}\n" for n, (en, fr) in enumerate(pairs))
        measured("import", write(scratch / "test.en-fr", table), "--format", "wikibio", "--workdir", workdir)
        for place, name in enumerate(("baseline", "other"), start=1):
            outputs = (" ".join(word for n, word in enumerate(fr.split()) if n != place) for _, fr in pairs)
            file = write(scratch / f"{name}.txt", "\n".join(outputs))
            _, evaluate = measured("evaluate", "--translations", file, "--name", name, "--workdir", workdir)
        _, compare = measured("compare", "--metric", "chrF", "--workdir", workdir)
        print(f"{size:,} passages: evaluate {evaluate} MB, compare {compare} MB", flush=True)


PARTS = {part.__name__: part for part in (wikidata, scoring)}

if __name__ == "__main__":
    for chosen_part in sys.argv[2:] or PARTS:
        PARTS[chosen_part](Path(sys.argv[1]))
