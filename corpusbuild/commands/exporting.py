"""`export` writes a corpus or a model."""

from functools import partial
from pathlib import Path

from corpusbuild.core.errors import reporting_full_disk, require_extra
from corpusbuild.exchange.exporting import export_corpus, staged_export
from corpusbuild.exchange.settings import WRITERS, ExportSettings
from corpusbuild.runtime.command import command
from corpusbuild.runtime.runner import StageResult
from corpusbuild.workspace.workdir import Workdir


@command(ExportSettings)
def export(settings: ExportSettings) -> StageResult:
    """Write the corpus, or one split of it, into the folder `output`, with its attribution and a README.

    `license` goes into that README. Left out, it is Wikipedia's for text from there, and otherwise unknown.
    `format="ctranslate2"` writes a `model` instead, with a script that runs it. `"transformers"` writes it whole,
    with any adapter merged. `"chat"` writes the corpus as a language model's prompts and replies, with their `context`.
    """
    if settings.format in WRITERS:
        return export_corpus(settings)
    if settings.format == "chat":
        from corpusbuild.commands.chat_export import write_chat

        return export_corpus(settings, partial(write_chat, settings))
    if settings.format == "ctranslate2":
        require_extra("ctranslate2", "ctranslate2")
    from corpusbuild.translation.decoding.merged import write_merged
    from corpusbuild.translation.decoding.models import find_model_folder
    from corpusbuild.translation.decoding.standalone import write_standalone

    model = find_model_folder(Workdir(settings.workdir), settings.model, settings.langs)
    folder = Path(settings.output).expanduser()
    with reporting_full_disk(folder), staged_export(folder, settings.format) as staging:
        (write_standalone if settings.format == "ctranslate2" else write_merged)(model, staging)
    return StageResult(
        f"export/{settings.format}", [folder], False, True, {"models": 1}, {}, {}, [], {"folder": str(folder)}
    )
