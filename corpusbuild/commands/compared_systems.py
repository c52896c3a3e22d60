"""Readies the systems that `compare` and `judge` set side by side: held out, up to date, and decoded alike."""

import logging
from collections import Counter

from corpusbuild.commands.evaluate import translate_and_score
from corpusbuild.commands.systems import resolve_system, system_change
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.options import choose
from corpusbuild.evaluation.evaluate import score_split
from corpusbuild.evaluation.outputs import Decoding, Output, stored_outputs
from corpusbuild.evaluation.settings import CompareSettings, JudgeSettings
from corpusbuild.translation.decoding.models import trained_models
from corpusbuild.translation.settings import DEFAULT_BEAM_SIZE
from corpusbuild.workspace.config import Config
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.training_text import refusal, why_not_held_out
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


def ready_outputs(
    workdir: Workdir, names: list[str], also: list[str], langs: str | None, settings: CompareSettings | JudgeSettings
) -> list[Output]:
    """Return the named systems' outputs, or else all. One that cannot be scored is an error only if it was named."""
    split = settings.split
    models = trained_models(workdir)
    stored = {output.system: output for output in stored_outputs(workdir, split)}
    known = {name: str(output.direction) for name, output in stored.items()}
    known |= {name: str(manifest.direction) for name, manifest in models.items()}
    wanted = _wanted(workdir, known, names, also, langs)
    corpus = Corpus.open(workdir, known[wanted[0]])
    corpus.require_split(split)

    def obstacle(name: str) -> str | None:
        if name in models:
            reason = why_not_held_out(workdir / f"models/{name}", corpus, split)
        elif changed := workdir.changed_input(stored[name].manifest) or workdir.damaged_file(stored[name].manifest):
            command = workdir.command(workdir.rebuilding_command(stored[name].manifest))
            remedy = f"Run {command}" if stored[name].decoding else "Score a new file of its translations"
            return f"{changed} has changed since {name} was scored. {remedy}."
        else:
            reason = stored[name].why_not_held_out(corpus, split)
        return reason and refusal(name, reason)

    obstacles = {name: found for name in wanted if (found := obstacle(name))}
    for name, found in obstacles.items():
        if name in (*names, *also) or len(obstacles) == len(wanted):
            raise CorpusbuildError(found)
        log.warning(f"{name} is left out. {found}")
    ready = [name for name in wanted if name not in obstacles]

    earlier = {name: stored[name].decoding if name in stored else None for name in ready}
    searching = [name for name in ready if name in models or earlier[name]]
    decoding = _common_decoding([earlier[name] for name in searching], settings)
    config = Config(workdir)
    search = {"beam_size": decoding.beam_size, "precision": decoding.precision, "keep_dropped": True}
    for name in ready:
        if is_unlike := earlier[name] not in (None, decoding):
            log.info(f"{name} was translated with {earlier[name]}. To compare alike, it translates with {decoding}.")
            if name not in models and not config.entry("evaluate", f"{name}/{split}"):
                raise CorpusbuildError(f"config.yaml does not say which model {name} is. Score it again, as a base.")
        if name in models or is_unlike:
            entry, model = resolve_system(config, {"model": name, "split": split} | search)
            with config.changing(system_change(config, entry)):
                translate_and_score(config, entry, model)
        else:
            score_split(corpus, name, split)
    stored = {output.system: output for output in stored_outputs(workdir, split)}
    return [stored[name] for name in ready]


def _wanted(workdir: Workdir, known: dict[str, str], names: list[str], also: list[str], langs: str | None) -> list[str]:
    """`known` has each system's direction."""
    known = {name: way for name, way in sorted(known.items()) if not langs or way == str(parse_direction(langs))}
    if not known:
        raise CorpusbuildError(f"{workdir.root} has no system to compare. Run {workdir.command('train-mt')} first.")
    for name in [*names, *also]:
        choose(known, name, "system")
    wanted = list(dict.fromkeys([*(names or known), *also]))
    if len(directions := sorted({known[name] for name in wanted})) > 1:
        raise UsageError(f"The systems translate {' and '.join(directions)}. Name those of one direction.")
    return wanted


def _common_decoding(earlier: list[Decoding | None], settings: CompareSettings | JudgeSettings) -> Decoding:
    """Choose the search that needs the fewest new translations. None stands for a model without a translation."""
    beams = Counter(decoding.beam_size for decoding in earlier if decoding)
    usual = max(beams, key=lambda size: (beams[size], size), default=DEFAULT_BEAM_SIZE)
    # Not every system runs in every precision, so one is kept only if all have run in it.
    precisions = {decoding.precision if decoding else "auto" for decoding in earlier}
    is_kept = settings.precision == "auto" and len(precisions) == 1
    return Decoding(getattr(settings, "beam_size", None) or usual, precisions.pop() if is_kept else settings.precision)
