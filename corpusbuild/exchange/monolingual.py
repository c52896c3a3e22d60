"""Imports monolingual articles, for the topic models to learn from."""

from functools import partial
from pathlib import Path

from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import uncompressed_name
from corpusbuild.exchange.imported_files import ImportedFiles, shard_name
from corpusbuild.exchange.recovery import earlier_imports
from corpusbuild.exchange.settings import ImportSettings
from corpusbuild.exchange.source import check_text, stem_and_language
from corpusbuild.exchange.wikibio import monolingual_documents
from corpusbuild.runtime.runner import StageResult
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.direction import parse_language
from corpusbuild.workspace.graph import MONOLINGUAL_STAGE, kind_of, scope_of
from corpusbuild.workspace.locks import changing_corpus
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import MonolingualSentence
from corpusbuild.workspace.tables import chunks, write_rows
from corpusbuild.workspace.workdir import Workdir

_SHARD_DOCUMENTS = 2000


def import_monolingual(paths: list[Path], settings: ImportSettings, workdir: Workdir) -> StageResult:
    """`langs` is the files' language, or a pair to which the language in each name must belong."""
    langs = settings.langs
    allowed = [parse_language(code) for code in langs.split("-")] if langs else []
    files = []
    for path in paths:
        name = uncompressed_name(path).lower()
        language = allowed[0] if len(allowed) == 1 else stem_and_language(name)[1]
        if language is None:
            raise UsageError(f"The name of {path} does not end in its language. Give that one code as --langs.")
        if allowed and language not in allowed:
            raise UsageError(f"{path} is named as {language}, which is not in {langs}. Check --langs.")
        files.append((path, name, language))
    folder = kind_of(MONOLINGUAL_STAGE)
    with changing_corpus(workdir, scope_of(MONOLINGUAL_STAGE)):
        earlier = None if settings.replace else earlier_imports(workdir, MONOLINGUAL_STAGE, folder)
        imported = ImportedFiles(settings, MONOLINGUAL_STAGE, earlier)
        for path, name, language in files:
            imported.add(f"{language}/{name}", [path], partial(_import_file, path, name, language))
        config = Config(workdir)
        with config.changing(*imported.config_changes(config)):
            return imported.run(folder)


def _import_file(path: Path, name: str, language: str, folder: Path) -> Tally:
    tally = Tally()
    for number, documents in enumerate(chunks(monolingual_documents(path, name, tally), _SHARD_DOCUMENTS)):
        rows = [row for document in documents for row in document]
        for position, row in enumerate(rows, start=tally.kept[f"{language} sentences"] + 1):
            check_text(row.text, path, position)
        write_rows(folder / f"monolingual/{language}/{shard_name(name, number)}", MonolingualSentence, rows)
        tally.kept.update({f"{language} documents": len(documents), f"{language} sentences": len(rows)})
    return tally
