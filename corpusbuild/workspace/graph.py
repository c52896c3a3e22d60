"""The declared graph of stages: which section of config.yaml asks for each kind of stage, and with which options."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

MONOLINGUAL_STAGE = "monolingual/imported"


@dataclass(frozen=True)
class StageKind:
    section: str
    # Raise it whenever the same inputs and settings would give other output.
    version: int
    # The options of the section that decide the output. None stands for all of them.
    options: tuple[str, ...] | None = None


_FILTERS = ("min_score", "min_equivalence", "min_share", "max_words", "max_ratio", "keep", "keep_held_out")
_SPLITTING = ("validation_size", "test_size", "seed", "splits")
_SYSTEM = ("base", "paragraphs", "context", "precision")
_TRANSLATION = ("langs", "beam_size", "keep_dropped", "translations", "separator")

# A stage is named `kind/scope`. Each kind is built from kinds above it, or from others of its own kind.
STAGE_KINDS = {
    "humans": StageKind("extract", 2, ("wikidata", "links")),
    "partners": StageKind("extract", 2, ("biographies_from", "links")),
    "extract": StageKind("extract", 7),
    "pairs": StageKind("pair", 5),
    "alignments": StageKind("align", 9),
    "imported": StageKind("import", 1, ()),
    "monolingual": StageKind("import", 1, ()),
    "equivalences": StageKind("clean", 4, ("verify", "model", "precision")),
    "parallel": StageKind("clean", 6, (*_FILTERS, "scores", "min", "corrections", *_SPLITTING)),
    "topics": StageKind("topics", 4),
    "parsers": StageKind("train-rst", 1),
    "paragraphs": StageKind("discourse", 2, ("cuts", "max_tokens")),
    "discourse": StageKind("discourse", 1, ("trees", "precision")),
    "models": StageKind("train-mt", 3),
    "translations": StageKind("evaluate", 4, (*_SYSTEM, *_TRANSLATION)),
    "evaluations": StageKind("evaluate", 7, ()),
    "scores": StageKind("evaluate", 2, ()),
    "contrastive": StageKind("contrastive", 1, _SYSTEM),
}

# For each section, the options that tell its entries apart. Their values, joined by slashes, are the entry's scope.
SCOPE_OPTIONS = {
    "extract": ("lang",),
    "pair": ("langs",),
    "align": ("langs",),
    "import": ("files",),
    "clean": ("langs",),
    "topics": ("langs", "level"),
    "train-rst": ("name",),
    "discourse": ("langs",),
    "train-mt": ("name",),
    "evaluate": ("model", "split"),
    "contrastive": ("model",),
}

_TOP_KEYS = ("langs", "workdir", "scheduler", "slurm", "corpusbuild", "checksums", "as_written")
RECIPE_KEYS = (*_TOP_KEYS, *SCOPE_OPTIONS, "compare", "export", "report")


def kind_of(stage: str) -> str:
    return stage.partition("/")[0]


def scope_of(stage: str) -> str:
    return stage.partition("/")[2]


def entry_scope(section: str, entry: Mapping[str, Any]) -> str | None:
    """Return the scope of an entry, or None if it was written by hand and leaves that to its command."""
    # A system from elsewhere has a name where a trained one has a model.
    named = {**entry, "model": entry.get("model") or entry.get("name")}
    values = [named.get(option) for option in SCOPE_OPTIONS[section]]
    return "/".join(map(str, values)) if all(values) else None


def scope_options(section: str, scope: str) -> dict[str, str]:
    """Return the options with which the section's command finds the entry of that scope."""
    return dict(zip(SCOPE_OPTIONS[section], scope.split("/"), strict=False))


def command_line(section: str, scope: str) -> str:
    """Return the command that builds an entry's stages with the settings that the entry has."""
    if section in ("import", "contrastive"):
        return "run"
    flags = (word for option, value in scope_options(section, scope).items() for word in (f"--{option}", value))
    return shlex.join([section, *flags])
