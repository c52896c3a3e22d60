"""The translate command."""

from pathlib import Path

from corpusbuild.core.files import write_text
from corpusbuild.core.options import DEFAULT_WORKDIR, DocumentFormat, PathLike, Positive, Split, check_output, checked
from corpusbuild.documents.document import Document
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.translation.decoding.held_out import DEFAULT_BEAM_SIZE, translate_split
from corpusbuild.translation.models import find_model, find_model_folder
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir


@checked
@on_its_scheduler
def translate(
    file: PathLike | None = None,
    *,
    text: str | None = None,
    format: DocumentFormat = "auto",
    model: PathLike | None = None,
    langs: str | None = None,
    split: Split = "test",
    beam_size: Positive = DEFAULT_BEAM_SIZE,
    redo_dropped: bool = False,
    output: PathLike | None = None,
    scheduler: str | None = None,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> list[str]:
    """Translate a file (`-` is standard input) or `text`, a line for each line; with neither, a split of the corpus.

    `format="auto"` goes by the file's ending: `.md` is Markdown, `.wiki` wikitext, and anything else plain text.
    With `redo_dropped`, a paragraph that seems to have lost sentences is translated again, sentence by sentence.
    """
    directory = Workdir(workdir)
    check_output(output, file)
    if file is None and text is None:
        result = translate_split(directory, find_model(directory, model, langs), split, beam_size, redo_dropped)
        translations = [line for (line,) in read_columns(directory.shards(result.stage), "translated_text")]
    else:
        document, folder = Document.read(file, text, format), find_model_folder(directory, model, langs)
        from corpusbuild.translation.decoding.document import translate_document

        translations = translate_document(folder, document, beam_size, redo_dropped)
    if output is not None:
        write_text(Path(output), "".join(f"{line}\n" for line in translations))
    return translations
