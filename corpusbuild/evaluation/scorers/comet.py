"""COMET, by its own program: it needs older releases of numpy and transformers than corpusbuild does."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from importlib.metadata import distributions
from pathlib import Path

from corpusbuild.core.digests import file_digest
from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import require_file
from corpusbuild.core.options import as_folder_name
from corpusbuild.evaluation.metrics.metric import Rows
from corpusbuild.evaluation.score_files import read_scores, write_segments
from corpusbuild.evaluation.scorers import COMET
from corpusbuild.evaluation.scorers.scorer import Contexts, Scored, cut_short_warning
from corpusbuild.languages.words import token_count
from corpusbuild.runtime.hardware import current_hardware
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.workspace.schemas import Passage, Translation

DEFAULT_MODEL = "Unbabel/wmt22-comet-da"

_PROGRAM = "comet-score"
# Words and marks. Its encoders read 512 subwords, and the program does not tell when they leave some out.
_SURELY_READ = 350
# That of XLM-R, on which COMET's models are built.
_SEPARATOR = "</s>"


class Comet:
    context_passages = 0

    def __init__(self, choice: str) -> None:
        """`choice` is a hub name, a model's folder, or a checkpoint in such a folder."""
        self._model = self._shown = choice or DEFAULT_MODEL
        self._checkpoint, path = None, Path(self._model).expanduser()
        if path.exists() or path.suffix == ".ckpt":
            # Not resolved: the files of the hub's cache are links, and COMET reads the hparams.yaml above the link.
            self._checkpoint = require_file(path / "checkpoints/model.ckpt" if path.is_dir() else path).absolute()
            self._model, self._shown = str(self._checkpoint), self._checkpoint.parent.parent.resolve().name
            if self._checkpoint.stem != "model":
                self._shown += f"-{self._checkpoint.stem}"
        name = "doc-" * bool(self.context_passages) + COMET
        self.name = as_folder_name(name if self._model == DEFAULT_MODEL else f"{name}-{Path(self._shown).name}")

    @cached_property
    def identity(self) -> str:
        return file_digest(self._checkpoint) if self._checkpoint else self._model

    def require_installed(self) -> None:
        _program()

    def __call__(self, segments: Rows, previous: Contexts = ()) -> Scored:
        program = _program()
        if self.context_passages:
            segments = list(map(_in_context, segments, previous))
        texts = ((row.source_text, row.reference_text, row.translated_text) for row in segments)
        long = sum(max(map(token_count, sides)) > _SURELY_READ for sides in texts)
        warning = cut_short_warning(self.name, long, len(segments), 512)
        with tempfile.TemporaryDirectory() as scratch, ProgressBar(self.name, None):
            source, reference, output = write_segments(Path(scratch) / "segments", segments)
            result, gpus, environment = Path(scratch) / "scores.json", *_device()
            files = ["-s", str(source), "-r", str(reference), "-t", str(output), "--to_json", str(result)]
            context = ["--enable-context"] if self.context_passages else []
            finished = subprocess.run(
                [str(program), *files, f"--model={self._model}", "--gpus", str(gpus), *context],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=environment,
                encoding="utf-8",
                errors="replace",
            )
            if finished.returncode:
                cause = finished.stderr.strip().rpartition("\n")[2].rstrip(". ") or f"status {finished.returncode}"
                raise CorpusbuildError(
                    f"{_PROGRAM} failed with {self._model} ({cause}). Check the model's name, that you may download "
                    "it, and COMET's installation."
                )
            values = [score.value for score in read_scores(result, COMET)]
        signature = f"model:{self._shown}|{_PROGRAM}:{_version(program)}"
        return Scored(values, signature + f"|context:{self.context_passages}" * bool(self.context_passages), warning)


class DocumentComet(Comet):
    context_passages = 2


def _in_context(row: Translation, previous: Sequence[Passage]) -> Translation:
    """Put as much context in front as the encoder surely reads. The output follows the reference's."""
    for first in range(len(previous)):
        source = "".join(f"{passage.source_text} {_SEPARATOR} " for passage in previous[first:])
        target = "".join(f"{passage.target_text} {_SEPARATOR} " for passage in previous[first:])
        texts = source + row.source_text, target + row.reference_text, target + row.translated_text
        if max(map(token_count, texts)) <= _SURELY_READ:
            return replace(row, source_text=texts[0], reference_text=texts[1], translated_text=texts[2])
    return row


def _program() -> Path:
    program = shutil.which(_PROGRAM)
    if program is None:
        raise UsageError(
            f"{_PROGRAM} is not on PATH. COMET needs a Python 3.11 environment of its own: there, run "
            "pip install unbabel-comet 'setuptools<81', and link the program into a folder on PATH."
        )
    return Path(program)


def _version(program: Path) -> str:
    """The program has no option that tells it, so its environment is asked."""
    folders = [str(folder) for folder in program.resolve().parent.parent.glob("lib/*/site-packages")]
    return next((package.version for package in distributions(name="unbabel-comet", path=folders)), "unknown")


def _device() -> tuple[int, dict[str, str]]:
    """Return how many GPUs it may use, and an environment in which the first is that of --device."""
    kind, _, number = current_hardware().device.partition(",")[0].strip().lower().partition(":")
    environment = dict(os.environ)
    if kind == "cuda" and number.isdecimal():
        visible = environment.get("CUDA_VISIBLE_DEVICES")
        environment["CUDA_VISIBLE_DEVICES"] = ",".join(visible.split(",")[int(number) :]) if visible else number
    return int(kind != "cpu"), environment
