"""A corpus remembers its settings: a command changes those that it is given, and says which it carries over."""

import logging
import shlex
from dataclasses import asdict
from typing import Any

from corpusbuild.alignment.settings import AlignerSettings
from corpusbuild.cleaning.filters import reasons_named
from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.workspace.manifest import Manifest

log = logging.getLogger(__name__)

Options = dict[str, Any]


class Memory:
    """Over the options of one command, of which None stands for "not given"."""

    def __init__(self, options: Options) -> None:
        self._given = {name: value for name, value in options.items() if value is not None}
        self._carried: Options = {}

    def cleaning(self, corpus: Manifest | None) -> CleaningSettings:
        chosen = self._chosen(CleaningSettings, corpus.settings if corpus else {})
        chosen["keep"] = reasons_named(chosen.get("keep", ()))
        return CleaningSettings(**chosen)

    def aligner(self, scored: Manifest | None) -> AlignerSettings:
        """`scored` is the stage that gave the equivalences."""
        earlier = _aligner_options(scored) if scored and not self._given.get("reset") else {}
        old = AlignerSettings(**earlier)
        now = {name: self._given.get(name, getattr(old, name)) for name in ("method", "verify")}
        new = AlignerSettings(**now)
        unfit = {name for name in ("dictionary", "model", "translation") if name not in new.options}
        # To bleualign, a model is a translator; and it takes either that or a translation.
        if ("translation" in old.options) != ("translation" in new.options) or "translation" in self._given:
            unfit.add("model")
        if "model" in self._given:
            unfit.add("translation")
        return AlignerSettings(**self._chosen(AlignerSettings, {k: v for k, v in earlier.items() if k not in unfit}))

    def say_what_is_carried_over(self) -> None:
        if flags := " ".join(_flag(name, value) for name, value in self._carried.items()):
            log.info(f"Carried over from the last run: {flags}. --reset goes back to the defaults.")

    def _chosen(self, settings: Any, earlier: Options) -> Options:
        defaults = asdict(settings())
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
        return " ".join(f"{flag} {own.replace(' ', '-')}" for own in value)
    return flag if value is True else f"{flag} {shlex.quote(str(value))}"
