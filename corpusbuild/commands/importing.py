"""`import` adds rows, and then builds the corpus from all that was imported."""

from functools import partial

from corpusbuild.commands.corpus_stages import build_imported_corpus
from corpusbuild.exchange.importing import import_files
from corpusbuild.exchange.settings import ImportSettings
from corpusbuild.runtime.command import command
from corpusbuild.runtime.runner import StageResult
from corpusbuild.workspace.workdir import Workdir


@command(ImportSettings)
def import_corpus(settings: ImportSettings) -> StageResult:
    """Add the rows of files or folders, uncleaned, to the pair's imported corpus, or to the monolingual text.

    `replace` discards what that held. `columns` names a table's two text columns, as "fr,en".
    `split="auto"` assigns whole documents to the three splits.
    `document_ids` has a line for each line of two `moses` files. `max_documents` takes the first so many of each file.
    """
    return import_files(settings, partial(build_imported_corpus, Workdir(settings.workdir)))
