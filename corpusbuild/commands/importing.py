"""`import`, and what follows it in a corpus that has been cleaned."""

import functools
import logging
from collections.abc import Callable
from typing import ParamSpec, cast

from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike
from corpusbuild.exchange import importing
from corpusbuild.runtime.runner import StageResult

log = logging.getLogger(__name__)

P = ParamSpec("P")


def _cleaning_as_before(command: Callable[P, StageResult]) -> Callable[P, StageResult]:
    @functools.wraps(command)
    def call(*args: P.args, **kwargs: P.kwargs) -> StageResult:
        imported = command(*args, **kwargs)
        kind, _, langs = imported.stage.partition("/")
        if kind == "imported":
            # Slow to load, and most imports do without.
            from corpusbuild.commands.clean import clean

            corpus = clean(langs=langs, workdir=cast(PathLike, kwargs.get("workdir", DEFAULT_WORKDIR)))
            if not corpus.up_to_date:
                dropped = sum(corpus.dropped.values())
                log.info(f"The {langs} corpus is cleaned again as before; {dropped:,} passages are in dropped/{langs}.")
        return imported

    return call


import_corpus = _cleaning_as_before(importing.import_corpus)
