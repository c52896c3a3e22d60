"""`export` writes a corpus or a model."""

from pathlib import Path

from corpusbuild.core.errors import minding_the_disk, require_extra
from corpusbuild.core.settings import command
from corpusbuild.exchange.exporting import export_corpus, staged_export
from corpusbuild.exchange.settings import WRITERS, ExportSettings
from corpusbuild.runtime.runner import StageResult
from corpusbuild.workspace.workdir import Workdir


@command(ExportSettings)
def export(settings: ExportSettings) -> StageResult:
    """Write the corpus, or one split of it, into the folder `output`, with its attribution and a README.

    `license` goes into that README. Left out, it is Wikipedia's for text from there, and otherwise unknown.
    `format="ctranslate2"` writes a `model` instead, with a script that runs it.
    """
    if settings.format in WRITERS:
        return export_corpus(settings)
    require_extra("ctranslate2", "ctranslate2")
    from corpusbuild.translation.decoding.models import find_model_folder
    from corpusbuild.translation.decoding.standalone import write_standalone

    model, folder = (
        find_model_folder(Workdir(settings.workdir), settings.model, settings.langs),
        Path(settings.output).expanduser(),
    )
    with minding_the_disk(folder), staged_export(folder, settings.format) as staging:
        write_standalone(model, staging)
    return StageResult("export/ctranslate2", [folder], False, True, {"models": 1}, {}, {}, [], {"folder": str(folder)})
