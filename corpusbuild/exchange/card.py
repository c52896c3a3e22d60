"""The README of an export: its licence, where it comes from, how it was made, and how much it holds."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString
from tabulate import tabulate

from corpusbuild.core.escaping import markdown_escaped
from corpusbuild.core.version import __version__
from corpusbuild.exchange.outgoing import Outgoing
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.workdir import Workdir

WIKIPEDIA_LICENCE = "cc-by-sa-4.0"

_DATE_IN_NAME = re.compile(r"-(20\d\d)-?(\d\d)-?(\d\d)-")


def licence_of(outgoing: Outgoing) -> str:
    return WIKIPEDIA_LICENCE if outgoing.hosts == {"wikipedia.org"} else "unknown"


def card_text(outgoing: Outgoing, title: str, stages: list[str], licence: str, metadata: dict[str, Any] | None) -> str:
    """`stages` are those that the export was read from."""
    manifests = {manifest.stage: manifest for stage in stages for manifest in _lineage(outgoing.workdir, stage)}
    terms = f"Licence: {markdown_escaped(licence)}."
    if "wikipedia.org" in outgoing.hosts:
        terms += (
            " The text is by Wikipedia's contributors, under"
            " [CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/). Each article's URL and revision are in"
            " the rows, or in the attribution file beside them; its page history lists its authors. Keep them with"
            " any copy."
        )
    inputs, settings, dropped = [], [], []
    for stage, manifest in manifests.items():
        inputs += [_input_row(manifest, Path(name).name) for name in manifest.input_files]
        settings += [(stage, key, value) for key, value in manifest.settings.items() if value is not None]
        dropped += [(stage, reason, f"{count:,}") for reason, count in manifest.tally.dropped.items()]
    dropped += [("export", reason, f"{count:,}") for reason, count in (+outgoing.tally.dropped).items()]
    parts = [
        f"# {markdown_escaped(title)}",
        f"Exported by corpusbuild {__version__}. {terms}",
        _table("Counts", ["What", "Count"], [(what, f"{count:,}") for what, count in outgoing.tally.kept.items()]),
        *_corrections(manifests.values()),
        _table("Sources", ["File", "Dump date", "Newest revision"], inputs),
        _table("Settings", ["Stage", "Setting", "Value"], settings),
        _table("Left out", ["Stage", "Reason", "Count"], dropped),
    ]
    head = _front_matter({"license": licence, "pretty_name": title, **metadata}) if metadata else ""
    return head + "\n\n".join(filter(None, parts)) + "\n"


def _corrections(manifests: Iterable[Manifest]) -> Iterator[str]:
    for manifest in manifests:
        if precision := manifest.details.get("precision"):
            yield f"## Precision of the whole corpus\n\n{precision}"
        if edited := manifest.tally.noted["passages edited"]:
            yield f"## Edits\n\n{edited:,} passage(s) of the whole corpus were edited, and differ from their sources."


def _lineage(workdir: Workdir, stage: str) -> Iterator[Manifest]:
    if manifest := workdir.manifest(stage):
        for earlier in manifest.input_stages:
            yield from _lineage(workdir, earlier)
        yield manifest


def _input_row(manifest: Manifest, name: str) -> tuple[str, str, str]:
    dated = _DATE_IN_NAME.search(name)
    unknown = "not in its name" if manifest.command == "extract" else ""
    return name, "-".join(dated.groups()) if dated else unknown, manifest.details.get("newest_revision", "")


def _table(heading: str, headers: list[str], rows: list[tuple[Any, ...]]) -> str:
    cells = [
        [markdown_escaped(cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)) for cell in row]
        for row in rows
    ]
    return f"## {heading}\n\n{tabulate(cells, headers, 'pipe', disable_numparse=True)}" if rows else ""


def _front_matter(metadata: dict[str, Any]) -> str:
    yaml, text = YAML(), io.StringIO()
    # The hub reads YAML 1.1, in which Norwegian's code is a boolean unless it is quoted.
    yaml.dump(metadata | {"language": list(map(DoubleQuotedScalarString, metadata["language"]))}, text)
    return f"---\n{text.getvalue()}---\n\n"
