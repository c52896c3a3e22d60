"""Larger dumps for timing, made by repeating a real one's pages."""

import bz2
import re

from benchmarks.data import DATA


def repeated_pages(times):
    """en-2016-head over and over, with fresh ids and titles: the header, each page, then the closing tag."""
    xml = bz2.decompress((DATA / "dumps/en-2016-head.xml.bz2").read_bytes())
    pages = re.findall(rb"  <page>.*?</page>\n", xml, re.DOTALL)
    yield xml[: xml.index(pages[0])]
    for copy in range(times):
        for number, page in enumerate(pages, start=copy * len(pages) + 1):
            page = re.sub(rb"<id>\d+</id>", b"<id>%d</id>" % number, page, count=1)
            yield page.replace(b"</title>", b" %d</title>" % copy, 1)
    yield b"</mediawiki>\n"


def repeated_dump(folder, times):
    """As one bz2 stream. Kept in the folder for the next run."""
    path = folder / f"enwiki-{times}.xml.bz2"
    if not path.exists():
        partial = path.with_suffix(".tmp")
        with bz2.open(partial, "wb") as file:
            file.writelines(repeated_pages(times))
        partial.rename(path)
    return path
