"""Finds the system that `translate`, `evaluate` or `compare` means, with its entry in config.yaml."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from corpusbuild.core.files import uncompressed_name
from corpusbuild.core.options import listed
from corpusbuild.evaluation.metric_choice import counted_metric
from corpusbuild.evaluation.settings import EvaluateSettings
from corpusbuild.translation.decoding.models import ModelChoice, find_model, outside_name
from corpusbuild.translation.settings import DEFAULT_BEAM_SIZE
from corpusbuild.workspace.config import Change, Config
from corpusbuild.workspace.corpus import Corpus

_OF_A_FILE = ("translations", "separator")
_OF_A_BASE = ("base", "paragraphs", "context")
_OF_A_SEARCH = ("beam_size", "keep_dropped", "precision")


def resolve_system(config: Config, asked: Mapping[str, Any]) -> tuple[EvaluateSettings, ModelChoice | None]:
    """Return the entry's settings, and the model that translates. There is none for a file of translations."""
    workdir = config.workdir
    split = asked.get("split", "test")
    given = {name: value for name, value in asked.items() if name not in ("metric", "scores", "lower_is_better")}
    stored = config.stored(EvaluateSettings, f"{given['model']}/{split}") if given.get("model") else None
    if stored and stored.name and stored.name not in workdir.scopes("models"):
        # --model also chooses a system from elsewhere that has been scored before.
        del given["model"]
        given = {name: getattr(stored, name) for name in ("name", "langs", *_OF_A_FILE, *_OF_A_BASE)} | given
    model = None
    if given.get("translations"):
        direction = Corpus.open(workdir, given.get("langs")).direction
        file_name = uncompressed_name(Path(given["translations"])).removesuffix(".txt")
        identity = {"name": outside_name(workdir, given.get("name"), file_name)}
    else:
        if given.get("base"):
            direction = Corpus.open(workdir, given.get("langs")).direction
            by_paragraph = given.get("paragraphs", False)
            model = ModelChoice.pretrained(
                workdir, given["base"], direction, by_paragraph, given.get("name"), given.get("context", ())
            )
        else:
            model = find_model(workdir, given.get("model"), given.get("langs"))
        direction = model.direction
        identity = model.system_options
    settings = config.resolve(EvaluateSettings, given, **identity, langs=str(direction), split=split)
    # Computed scores add up. With `scores`, the metric only names that file's.
    added = [] if asked.get("scores") else listed(asked.get("metric", ()))
    metrics = [name for name in dict.fromkeys([*listed(settings.metric), *added]) if not counted_metric(name)]
    if model is None:
        return replace(settings, metric=metrics, beam_size=None, keep_dropped=None, precision="auto"), None
    has_paragraphs = (system := model.new_system()).reads_paragraphs and not system.is_gated
    keep_dropped = settings.keep_dropped is not False if has_paragraphs else None
    beam_size = settings.beam_size or DEFAULT_BEAM_SIZE
    return replace(settings, metric=metrics, beam_size=beam_size, keep_dropped=keep_dropped), model


def system_change(config: Config, settings: EvaluateSettings) -> Change:
    """The entry has only the options of its kind of system."""
    if settings.model:
        return config.change_to(settings, ("name", *_OF_A_FILE, *_OF_A_BASE))
    return config.change_to(
        settings, ("model", *((*_OF_A_BASE, *_OF_A_SEARCH) if settings.translations else _OF_A_FILE))
    )
