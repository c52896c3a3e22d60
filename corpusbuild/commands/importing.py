"""`import`, and what follows it in a corpus that has been cleaned."""

import logging

from corpusbuild.core.settings import command
from corpusbuild.exchange.importing import import_files
from corpusbuild.exchange.settings import ImportSettings
from corpusbuild.runtime.runner import StageResult

log = logging.getLogger(__name__)


@command(ImportSettings)
def import_corpus(settings: ImportSettings) -> StageResult:
    """Add the rows of files or folders, uncleaned, to the pair's imported corpus, or to the monolingual text.

    `replace` discards what that held. `columns` names a table's two text columns, as "fr,en".
    `split="auto"` deals whole documents out to the three splits.
    `document_ids` has a line for each line of two `moses` files. `max_documents` takes the first so many of each file.
    """
    imported = import_files(settings)
    kind, _, langs = imported.stage.partition("/")
    if kind == "imported":
        # Slow to load, and most imports do without.
        from corpusbuild.commands.clean import clean

        corpus = clean(langs=langs, workdir=settings.workdir)
        if not corpus.up_to_date:
            dropped = sum(corpus.dropped.values())
            log.info(f"The {langs} corpus is cleaned again as before; {dropped:,} passages are in dropped/{langs}.")
    return imported
