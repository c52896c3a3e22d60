"""A corpus remembers its settings: a command changes those that it is given, and says which it carries over."""

import logging
import shlex
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from corpusbuild.alignment.settings import ArticleAlignerSettings
from corpusbuild.cleaning.correcting import remembered_file
from corpusbuild.cleaning.filters import reasons_named
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.cleaning.splitting import pinned_splits
from corpusbuild.core.options import Split
from corpusbuild.core.settings import Settings
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

Options = dict[str, Any]


class Memory:
    def __init__(self, settings: Settings, only: Collection[str] | None = None) -> None:
        self._given = {name: getattr(settings, name) for name in settings.given if only is None or name in only}
        self._carried: Options = {}
        self._workdir = settings.workdir

    def cleaning(self, corpus: Manifest | None) -> CleaningSettings:
        corrections = remembered_file(Workdir(self._workdir), corpus)
        earlier = CleaningSettings.stored_options(corpus.settings if corpus else {})
        chosen = self._chosen(CleaningSettings, earlier | {"corrections": corrections})
        chosen["keep"] = reasons_named(chosen.get("keep", ()))
        return CleaningSettings(**chosen)

    def pinned(self, direction: Direction) -> dict[str, Split]:
        pinned = {} if self._given.get("reset") else pinned_splits(Workdir(self._workdir), direction)
        if pinned:
            log.info(f"{len(pinned):,} document(s) stay where --splits has put them. --reset frees them.")
        return pinned

    def aligner(self, scored: Manifest | None) -> ArticleAlignerSettings:
        """`scored` is the stage that gave the equivalences."""
        earlier = _aligner_options(scored) if scored and not self._given.get("reset") else {}
        old = ArticleAlignerSettings(**earlier)
        new = replace(old, **{name: self._given[name] for name in ("method", "verify") if name in self._given})
        unfit = {name for name in ("dictionary", "model", "translation") if name not in new.method_options}
        # To bleualign, a model is a translator; and it takes either that or a translation.
        if ("translation" in old.method_options) != (
            "translation" in new.method_options
        ) or "translation" in self._given:
            unfit.add("model")
        if "model" in self._given:
            unfit.add("translation")
        fitting = {name: value for name, value in earlier.items() if name not in unfit}
        settings = ArticleAlignerSettings(**self._chosen(ArticleAlignerSettings, fitting))
        settings.check_method()
        return settings

    def say_what_is_carried_over(self) -> None:
        if flags := " ".join(_flag(name, value) for name, value in self._carried.items()):
            log.info(f"Carried over from the last run: {flags}. --reset goes back to the defaults.")

    def _chosen(self, settings: type[Settings], earlier: Options) -> Options:
        defaults = {name: getattr(settings, name) for name in settings.options()}
        given = {name: value for name, value in self._given.items() if name in defaults}
        carried = {
            name: value
            for name, value in ({} if self._given.get("reset") else earlier).items()
            if name in defaults and name not in given and value not in (defaults[name], [])
        }
        self._carried |= carried
        return carried | given


def _aligner_options(manifest: Manifest) -> Options:
    """Its settings know files and model folders by their contents alone."""
    options = {name: manifest.settings.get(name) for name in ("method", "pairs", "one_to_one", "verify", "model")}
    options["model"] = manifest.details.get("model", options["model"])
    for path in manifest.input_files:
        options["translation" if options["method"] == "bleualign" else "dictionary"] = path
    return {name: value for name, value in options.items() if value is not None}


def _flag(name: str, value: Any) -> str:
    flag = f"--{name.replace('_', '-')}"
    if isinstance(value, list):
        return " ".join(f"{flag} {reason.replace(' ', '-')}" for reason in value)
    if value is False:
        return f"--no-{flag[2:]}"
    return flag if value is True else f"{flag} {shlex.quote(str(value))}"
