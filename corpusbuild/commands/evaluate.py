"""`evaluate` is two stages: translating, unless that is done, and scoring."""

from pathlib import Path

from corpusbuild.core.errors import UsageError
from corpusbuild.core.files import uncompressed_name
from corpusbuild.core.options import DEFAULT_WORKDIR, PathLike, Positive, Split, checked
from corpusbuild.discourse.paragraphs import current_paragraphs, cut_paragraphs
from corpusbuild.discourse.texttiling import PARAGRAPH_TOKENS
from corpusbuild.evaluation.evaluate import Evaluation, score_split
from corpusbuild.evaluation.output_files import take_output
from corpusbuild.runtime.cluster import on_its_scheduler
from corpusbuild.translation.decoding.held_out import DEFAULT_BEAM_SIZE, translate_split
from corpusbuild.translation.models import ModelChoice, check_one_system, find_model, outside_name
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir


@checked
@on_its_scheduler
def evaluate(
    *,
    model: PathLike | None = None,
    base: PathLike | None = None,
    paragraphs: bool = False,
    translations: PathLike | None = None,
    separator: str | None = None,
    name: str | None = None,
    langs: str | None = None,
    split: Split = "test",
    beam_size: Positive | None = None,
    redo_dropped: bool = False,
    scheduler: str | None = None,
    workdir: PathLike = DEFAULT_WORKDIR,
) -> Evaluation:
    """s-BLEU, d-BLEU, p-BLEU, chrF and the length ratio, for the whole split and for each original language.

    The system is a `model` of the work directory, a pretrained `base` as it is, or a file of `translations`.
    `beam_size=None` scores the translation that is there, whatever its beam size, and redone or not.
    """
    check_one_system(model, base, translations, paragraphs, name)
    if separator and not translations:
        raise UsageError("--separator is for a file of --translations.")
    directory = Workdir(workdir)
    if translations:
        corpus, path = Corpus.open(directory, langs), Path(translations).expanduser()
        name = outside_name(directory, name, uncompressed_name(path).removesuffix(".txt"))
        take_output(corpus, split, path, name, separator)
        return score_split(corpus, name, split)
    if base:
        corpus = Corpus.open(directory, langs)
        choice = ModelChoice.untouched(directory, base, corpus.direction, paragraphs, name)
        if paragraphs and not current_paragraphs(corpus):
            cut_paragraphs(corpus, "auto", PARAGRAPH_TOKENS, workers=None)
    else:
        choice = find_model(directory, model, langs)
    if beam_size is None:
        earlier = directory.manifest(f"translations/{choice.name}/{split}")
        beam_size = earlier.settings.get("beam_size", DEFAULT_BEAM_SIZE) if earlier else DEFAULT_BEAM_SIZE
        redo_dropped = redo_dropped or bool(earlier and earlier.settings.get("redo_dropped"))
    translate_split(directory, choice, split, beam_size, redo_dropped)
    return score_split(Corpus.open(directory, str(choice.direction)), choice.name, split)
