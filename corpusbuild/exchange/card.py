"""The README of an export: its licence, what it holds, where it comes from, and how to rebuild it."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString
from tabulate import tabulate

from corpusbuild.core.escaping import markdown_escaped
from corpusbuild.core.options import SPLITS
from corpusbuild.core.version import __version__
from corpusbuild.exchange.card_contents import COLUMNS, LAYOUTS, count_rows, limits, on_contiguity, on_equivalence
from corpusbuild.exchange.outgoing import Outgoing
from corpusbuild.exchange.provenance import CHECKSUMS, RECIPE, Provenance
from corpusbuild.workspace.leaks import LEAK_NOTE
from corpusbuild.workspace.manifest import Manifest

WIKIPEDIA_LICENCE = "cc-by-sa-4.0"

_DATE_IN_NAME = re.compile(r"-(20\d\d)-?(\d\d)-?(\d\d)-")


def licence_of(outgoing: Outgoing) -> str:
    return WIKIPEDIA_LICENCE if outgoing.hosts == {"wikipedia.org"} else "unknown"


def card_text(
    outgoing: Outgoing, format: str, title: str, provenance: Provenance, licence: str, metadata: dict[str, Any] | None
) -> str:
    manifests = provenance.manifests
    terms = f"Licence: {markdown_escaped(licence)}."
    if "wikipedia.org" in outgoing.hosts:
        terms += (
            " The text is by Wikipedia's contributors, under"
            " [CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/). Each article's URL and revision are in"
            " the rows, or in the attribution file beside them; its page history lists its authors. Keep them with"
            " any copy."
        )
    inputs = [
        _input_row(manifest, name)
        for manifest in manifests
        for option in manifest.input_files
        for name in manifest.input_names(option)
    ]
    tallies = {manifest.stage: manifest.tally for manifest in manifests} | {"export": outgoing.tally}
    dropped = [
        (stage, why, f"{count:,}") for stage, tally in tallies.items() for why, count in (+tally.dropped).items()
    ]
    other_counts = [(what, f"{count:,}") for what, count in outgoing.tally.kept.items() if not what.startswith(SPLITS)]
    parts = [
        f"# {markdown_escaped(title)}",
        f"Exported by corpusbuild {__version__}. {terms}",
        *(_on_passages(outgoing, format, manifests) if outgoing.summaries else ()),
        _table("Monolingual text", ["What", "Count"], other_counts),
        _table("Sources", ["File", "Dump date", "Newest revision"], inputs),
        _table("Left out", ["Stage", "Reason", "Count"], dropped),
        *_on_provenance(title, provenance),
    ]
    head = _front_matter({"license": licence, "pretty_name": title, **metadata}) if metadata else ""
    return head + "\n\n".join(filter(None, parts)) + "\n"


def _on_leaks(count: int) -> str:
    if not count:
        return ""
    return f"{count:,} training passage(s) repeat text of the test or validation split. Leave them out of training."


def _on_passages(outgoing: Outgoing, format: str, manifests: Iterable[Manifest]) -> Iterator[str]:
    summaries = outgoing.summaries
    yield _table("Counts", ["Split", "Part", "Documents", "Passages"], list(count_rows(summaries)))
    yield _on_leaks(outgoing.tally.noted[LEAK_NOTE])
    yield f"## Layout\n\n{LAYOUTS[format]}"
    yield _grid(["Columns", "Meaning"], COLUMNS[format]) if format in COLUMNS else ""
    yield f"## Quality\n\n{on_contiguity(summaries)}\n\n{on_equivalence(summaries)}"
    for manifest in manifests:
        if precision := manifest.details.get("precision"):
            yield f"A review gave the precision of the whole corpus. {precision}"
        if edited := manifest.tally.noted["passages edited"]:
            yield f"{edited:,} passage(s) of the whole corpus were edited, and differ from their sources."
    if found := limits(outgoing.corpus.is_from_dumps, summaries):
        yield "## Limits\n\n" + "\n".join(f"- {limit}" for limit in found)


def _on_provenance(title: str, provenance: Provenance) -> Iterator[str]:
    extractions = (manifest for manifest in provenance.manifests if manifest.stage.startswith("extract/"))
    dumps = ", ".join(name for manifest in extractions for name in manifest.input_names("dumps"))
    made = f"{title}, data fingerprint {provenance.fingerprint}. Exported by corpusbuild {__version__}"
    yield "## Cite"
    yield markdown_escaped(made + (f" from {dumps}." if dumps else "."))
    yield "## Check and rebuild"
    yield f"`sha256sum -c {CHECKSUMS}` checks the files."
    if provenance.has_recipe:
        yield (
            f"`{RECIPE}` has every setting. With the files below in `SOURCES`, this writes the same rows to "
            f"`rebuilt/export`:\n\n```sh\ncorpusbuild run {RECIPE} --data SOURCES --workdir rebuilt\n```"
        )
        yield _grid(["File", "SHA-256"], list(provenance.sources.items()))


def _input_row(manifest: Manifest, name: str) -> tuple[str, str, str]:
    dated = _DATE_IN_NAME.search(name)
    is_dump = name in manifest.input_names("dumps")
    date = "-".join(dated.groups()) if dated else "not in its name" * is_dump
    return name, date, manifest.details.get("newest_revision", "") if is_dump else ""


def _table(heading: str, headers: list[str], rows: Sequence[tuple[str, ...]]) -> str:
    return f"## {heading}\n\n{_grid(headers, rows)}" if rows else ""


def _grid(headers: list[str], rows: Sequence[tuple[str, ...]]) -> str:
    cells = [list(map(markdown_escaped, row)) for row in rows]
    return tabulate(cells, headers, "pipe", disable_numparse=True)


def _front_matter(metadata: dict[str, Any]) -> str:
    yaml, text = YAML(), io.StringIO()
    # The hub reads YAML 1.1, in which Norwegian's code is a boolean unless it is quoted.
    yaml.dump(metadata | {"language": list(map(DoubleQuotedScalarString, metadata["language"]))}, text)
    return f"---\n{text.getvalue()}---\n\n"
