"""The translate command."""

from pathlib import Path

from corpusbuild.core.files import write_text
from corpusbuild.core.options import check_output
from corpusbuild.core.settings import command
from corpusbuild.documents.document import Document
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.runtime.hardware import on_its_hardware
from corpusbuild.translation.decoding.held_out import translate_split
from corpusbuild.translation.decoding.models import find_model, find_model_folder
from corpusbuild.translation.settings import TranslateSettings
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir


@command(TranslateSettings)
@on_its_hardware
@on_its_scheduler
def translate(settings: TranslateSettings) -> list[str]:
    """Translate a file (`-` is standard input) or `text`, a line for each line; with neither, a split of the corpus.

    `format="auto"` goes by the file's ending: `.md` is Markdown, `.wiki` wikitext, and anything else plain text.
    With `redo_dropped`, a paragraph that seems to have lost sentences is translated again, sentence by sentence.
    """
    directory, search = Workdir(settings.workdir), (settings.beam_size, settings.redo_dropped)
    check_output(settings.output, settings.file)
    if settings.file is None and settings.text is None:
        result = translate_split(
            directory, find_model(directory, settings.model, settings.langs), settings.split, *search
        )
        translations = [line for (line,) in read_columns(directory.shards(result.stage), "translated_text")]
    else:
        document = Document.read(settings.file, settings.text, settings.format)
        folder = find_model_folder(directory, settings.model, settings.langs)
        from corpusbuild.translation.decoding.document import translate_document

        translations = translate_document(folder, document, *search, settings.word_aligner)
    if settings.output is not None:
        write_text(Path(settings.output), "".join(f"{line}\n" for line in translations))
    return translations
