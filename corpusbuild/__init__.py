"""From two Wikipedia dumps to a sectioned parallel corpus, topic models and scored translation models.

The names in `__all__` are the public API. Each command is one of these functions, with the same options.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.version import __version__

if TYPE_CHECKING:
    from corpusbuild.alignment.beads import Bead
    from corpusbuild.alignment.text import align_text
    from corpusbuild.commands.align import align
    from corpusbuild.commands.clean import clean
    from corpusbuild.commands.compare import compare, judge
    from corpusbuild.commands.demo import demo
    from corpusbuild.commands.discourse import parse_discourse
    from corpusbuild.commands.evaluate import evaluate
    from corpusbuild.commands.importing import import_corpus
    from corpusbuild.commands.run import RunResult, run
    from corpusbuild.commands.status import StageStatus, Status, status
    from corpusbuild.discourse.formats.files import format_rst, read_rst
    from corpusbuild.discourse.parse import parse_rst
    from corpusbuild.discourse.train import train_rst
    from corpusbuild.discourse.tree import Dependency, RstNode, RstTree
    from corpusbuild.downloading.command import Download, download
    from corpusbuild.evaluation.comparison import ComparedScore, Comparison
    from corpusbuild.evaluation.contrastive import ContrastiveResult, contrastive
    from corpusbuild.evaluation.evaluate import Evaluation
    from corpusbuild.evaluation.judging import Judgements, JudgementTally, Question
    from corpusbuild.evaluation.scores import LengthScore, Score
    from corpusbuild.exchange.exporting import export
    from corpusbuild.reporting.writing import report
    from corpusbuild.runtime.runner import StageResult
    from corpusbuild.topics.infer import InferredTopic, infer_topics
    from corpusbuild.topics.train import train_topics
    from corpusbuild.translation.decoding.command import translate
    from corpusbuild.translation.training.stage import train_mt
    from corpusbuild.wiki.extract import extract
    from corpusbuild.wiki.pair import pair

__all__ = [
    "Bead",
    "ComparedScore",
    "Comparison",
    "ContrastiveResult",
    "CorpusbuildError",
    "Dependency",
    "Download",
    "Evaluation",
    "InferredTopic",
    "JudgementTally",
    "Judgements",
    "LengthScore",
    "Question",
    "RstNode",
    "RstTree",
    "RunResult",
    "Score",
    "StageResult",
    "StageStatus",
    "Status",
    "UsageError",
    "__version__",
    "align",
    "align_text",
    "clean",
    "compare",
    "contrastive",
    "demo",
    "download",
    "evaluate",
    "export",
    "extract",
    "format_rst",
    "import_corpus",
    "infer_topics",
    "judge",
    "pair",
    "parse_discourse",
    "parse_rst",
    "read_rst",
    "report",
    "run",
    "status",
    "train_mt",
    "train_rst",
    "train_topics",
    "translate",
]

# Loaded on first use, so that a command or a worker pays only for the libraries it needs.
_MODULES = {
    "alignment.beads": ("Bead",),
    "alignment.text": ("align_text",),
    "discourse.formats.files": ("format_rst", "read_rst"),
    "discourse.parse": ("parse_rst",),
    "discourse.train": ("train_rst",),
    "discourse.tree": ("Dependency", "RstNode", "RstTree"),
    "downloading.command": ("Download", "download"),
    "evaluation.comparison": ("ComparedScore", "Comparison"),
    "evaluation.contrastive": ("ContrastiveResult", "contrastive"),
    "evaluation.evaluate": ("Evaluation",),
    "evaluation.judging": ("JudgementTally", "Judgements", "Question"),
    "evaluation.scores": ("LengthScore", "Score"),
    "exchange.exporting": ("export",),
    "commands.align": ("align",),
    "commands.clean": ("clean",),
    "commands.compare": ("compare", "judge"),
    "commands.demo": ("demo",),
    "commands.discourse": ("parse_discourse",),
    "commands.evaluate": ("evaluate",),
    "commands.importing": ("import_corpus",),
    "commands.run": ("RunResult", "run"),
    "runtime.runner": ("StageResult",),
    "commands.status": ("StageStatus", "Status", "status"),
    "reporting.writing": ("report",),
    "topics.infer": ("InferredTopic", "infer_topics"),
    "topics.train": ("train_topics",),
    "translation.training.stage": ("train_mt",),
    "translation.decoding.command": ("translate",),
    "wiki.extract": ("extract",),
    "wiki.pair": ("pair",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"corpusbuild.{module}"), name)
        raise AttributeError(f"module 'corpusbuild' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
