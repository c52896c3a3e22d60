"""The commands. The command line, recipes and the reference page are made from this table."""

from typing import Any, NamedTuple

import corpusbuild
from corpusbuild.alignment.settings import AlignTextSettings
from corpusbuild.commands.settings import AlignSettings, CleanSettings, DemoSettings, RunSettings, StatusSettings
from corpusbuild.core.settings import Settings
from corpusbuild.discourse.settings import DiscourseSettings, ParseRstSettings, TrainRstSettings
from corpusbuild.downloading.settings import DownloadSettings
from corpusbuild.evaluation.settings import CompareSettings, ContrastiveSettings, EvaluateSettings, JudgeSettings
from corpusbuild.exchange.settings import ExportSettings, ImportSettings
from corpusbuild.reporting.settings import ReportSettings
from corpusbuild.topics.settings import InferTopicsSettings, TopicSettings
from corpusbuild.translation.settings import TrainMtSettings, TranslateSettings
from corpusbuild.wiki.settings import ExtractSettings, PairSettings


class Command(NamedTuple):
    # A public one, which is imported when it is called.
    function: str
    settings: type[Settings]

    def __call__(self, **options: Any) -> Any:
        return getattr(corpusbuild, self.function)(**options)


# A recipe runs its sections in this order.
COMMANDS = {
    "demo": Command("demo", DemoSettings),
    "run": Command("run", RunSettings),
    "status": Command("status", StatusSettings),
    "download": Command("download", DownloadSettings),
    "extract": Command("extract", ExtractSettings),
    "pair": Command("pair", PairSettings),
    "align": Command("align", AlignSettings),
    "align-text": Command("align_text", AlignTextSettings),
    "import": Command("import_corpus", ImportSettings),
    "clean": Command("clean", CleanSettings),
    "topics": Command("train_topics", TopicSettings),
    "infer-topics": Command("infer_topics", InferTopicsSettings),
    "train-rst": Command("train_rst", TrainRstSettings),
    "discourse": Command("parse_discourse", DiscourseSettings),
    "parse-rst": Command("parse_rst", ParseRstSettings),
    "train-mt": Command("train_mt", TrainMtSettings),
    "translate": Command("translate", TranslateSettings),
    "evaluate": Command("evaluate", EvaluateSettings),
    "contrastive": Command("contrastive", ContrastiveSettings),
    "compare": Command("compare", CompareSettings),
    "judge": Command("judge", JudgeSettings),
    "export": Command("export", ExportSettings),
    "report": Command("report", ReportSettings),
}
