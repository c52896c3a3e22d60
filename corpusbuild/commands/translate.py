"""The translate command."""

import logging
from pathlib import Path

from corpusbuild.commands.systems import resolve_system, system_change
from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import write_text
from corpusbuild.core.options import check_output
from corpusbuild.documents.document import Document
from corpusbuild.runtime.command import command
from corpusbuild.translation.decoding.held_out import translate_split
from corpusbuild.translation.decoding.models import ModelChoice, find_model_folder
from corpusbuild.translation.settings import TranslateSettings
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


@command(TranslateSettings)
def translate(settings: TranslateSettings) -> list[str]:
    """Translate a file (`-` is standard input) or `text`, a line for each line; with neither, a split of the corpus.

    `format="auto"` goes by the file's ending: `.md` is Markdown, `.wiki` wikitext, and anything else plain text.
    The system is a `model` that was trained here, or a pretrained `base` as it is.
    A paragraph of your own text that seems to have lost sentences is translated again, sentence by sentence, unless
    `keep_dropped`. A split is there to be scored, so it keeps the model's own output unless `keep_dropped=False`.
    """
    directory = Workdir(settings.workdir)
    check_output(settings.output, settings.file)
    if settings.file is None and settings.text is None:
        config = Config(directory)
        entry, model = resolve_system(config, settings.given_options | {"split": settings.split})
        if model is None:
            raise UsageError(f"{entry.name} is a file of translations. Give --model a model.")
        with config.changing(system_change(config, entry)):
            result = translate_split(model, entry)
        translations = [line for (line,) in read_columns(directory.shards(result.stage), "translated_text")]
    else:
        translations = _translate_text(settings, Document.read(settings.file, settings.text, settings.format))
    if settings.output is not None:
        write_text(Path(settings.output), "".join(f"{line}\n" for line in translations))
    return translations


def _translate_text(settings: TranslateSettings, document: Document) -> list[str]:
    model = (
        _base(settings)
        if settings.base
        else find_model_folder(Workdir(settings.workdir), settings.model, settings.langs)
    )
    from corpusbuild.translation.decoding.document import translate_document
    from corpusbuild.translation.decoding.translator import Translator

    translator = (
        Translator.load(model, settings.beam_size) if isinstance(model, Path) else model.load(settings.beam_size)
    )
    if "title" in translator.system.context and not settings.title:
        log.warning("This model reads a document's title, and has none. Give it as --title.")
    elif settings.title and "title" not in translator.system.context:
        log.warning("This model does not read titles, so --title has no effect.")
    return translate_document(translator, document, not settings.keep_dropped, settings.title, settings.word_aligner)


def _base(settings: TranslateSettings) -> ModelChoice:
    assert settings.base
    directory = Workdir(settings.workdir)
    if not settings.langs and not directory.scopes("parallel"):
        raise UsageError(f"Give --langs, such as en-fr, to tell {settings.base} which way to translate.")
    direction = parse_direction(settings.langs) if settings.langs else Corpus.open(directory, None).direction
    return ModelChoice.pretrained(directory, settings.base, direction, False, None, settings.context)
