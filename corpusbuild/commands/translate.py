"""The translate command."""

import logging
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuild.commands.systems import resolve_system, system_change
from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import write_text
from corpusbuild.core.options import DocumentFormat, check_output
from corpusbuild.documents.document import Document
from corpusbuild.runtime.command import command
from corpusbuild.runtime.hardware import Hardware
from corpusbuild.translation.decoding.held_out import translate_split
from corpusbuild.translation.decoding.models import ModelChoice, find_model_folder
from corpusbuild.translation.settings import ModelSettings, TranslateSettings
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.tables import read_columns
from corpusbuild.workspace.workdir import Workdir

if TYPE_CHECKING:
    from corpusbuild.translation.decoding.translator import Translator

log = logging.getLogger(__name__)


@command(TranslateSettings)
def translate(settings: TranslateSettings) -> list[str]:
    """Translate a file (`-` is standard input) or `text`, a line for each line; with neither, a split of the corpus.

    A list of strings is taken as the lines of one document, so a model with context reads neighbours together.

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
        document = Document.read(settings.file, settings.text, settings.format)
        translations = _loaded(settings)._translate(document, settings.title, bool(settings.keep_dropped))
    if settings.output is not None:
        write_text(Path(settings.output), "".join(f"{line}\n" for line in translations))
    return translations


@dataclass(frozen=True, repr=False)
class Model:
    """A translation model that stays in memory."""

    _translator: "Translator"
    _hardware: Hardware
    _word_aligner: str | None

    def translate(
        self,
        text: str | list[str],
        format: DocumentFormat = "auto",
        title: str | None = None,
        keep_dropped: bool = False,
    ) -> list[str]:
        """Return a line for each line of the text, or for each item of the list, as `corpusbuild.translate` does."""
        checked = TranslateSettings.validated({"text": text, "format": format, "title": title})
        return self._translate(Document.read(None, checked.text, checked.format), title, keep_dropped)

    def _translate(self, document: Document, title: str | None, keep_dropped: bool) -> list[str]:
        from corpusbuild.translation.decoding.document import translate_document

        context = self._translator.system.context
        if "title" in context and not title:
            log.warning("This model reads a document's title, and has none. Give it as --title.")
        elif title and "title" not in context:
            log.warning("This model does not read titles, so --title has no effect.")
        return self._hardware.run(
            partial(translate_document, self._translator, document, not keep_dropped, title, self._word_aligner)
        )

    def __repr__(self) -> str:
        card = self._translator.system.card
        return f"<Model {card.system}, {card.langs}, from {card.base}>"


@command(ModelSettings)
def load_model(settings: ModelSettings) -> Model:
    """Load a `model` that was trained here, or a pretrained `base`, to translate many times."""
    return _loaded(settings)


def _loaded(settings: ModelSettings) -> Model:
    from corpusbuild.translation.decoding.translator import Translator

    if settings.base:
        translator = _base(settings).load(settings.beam_size)
    else:
        folder = find_model_folder(Workdir(settings.workdir), settings.model, settings.langs)
        translator = Translator.load(folder, settings.beam_size)
    return Model(translator, Hardware.of(settings), settings.word_aligner)


def _base(settings: ModelSettings) -> ModelChoice:
    assert settings.base
    directory = Workdir(settings.workdir)
    if not settings.langs and not directory.scopes("parallel"):
        raise UsageError(f"Give --langs, such as en-fr, to tell {settings.base} which way to translate.")
    direction = parse_direction(settings.langs) if settings.langs else Corpus.open(directory, None).direction
    return ModelChoice.pretrained(directory, settings.base, direction, False, None, settings.context)
