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
    # The few options that matter most, separated by spaces. Help lists them first.
    main_options: str

    def __call__(self, **options: Any) -> Any:
        return getattr(corpusbuild, self.function)(**options)


# A recipe runs its sections in this order.
COMMANDS = {
    "demo": Command("demo", DemoSettings, "base workdir"),
    "run": Command("run", RunSettings, "data workdir"),
    "status": Command("status", StatusSettings, "workdir"),
    "download": Command("download", DownloadSettings, "translations limit titles categories contact"),
    "extract": Command("extract", ExtractSettings, "dumps all_articles workdir"),
    "pair": Command("pair", PairSettings, "links workdir"),
    "align": Command("align", AlignSettings, "links langs min_equivalence workdir"),
    "align-text": Command("align_text", AlignTextSettings, "langs output"),
    "import": Command("import_corpus", ImportSettings, "format langs split workdir"),
    "clean": Command("clean", CleanSettings, "min_equivalence keep corrections workdir"),
    "topics": Command("train_topics", TopicSettings, "num_topics level workdir"),
    "infer-topics": Command("infer_topics", InferTopicsSettings, "text workdir"),
    "train-rst": Command("train_rst", TrainRstSettings, "kind name validation"),
    "discourse": Command("parse_discourse", DiscourseSettings, "parser langs workdir"),
    "parse-rst": Command("parse_rst", ParseRstSettings, "text parser to"),
    "train-mt": Command("train_mt", TrainMtSettings, "system base langs max_steps seeds workdir"),
    "translate": Command("translate", TranslateSettings, "text model base output workdir"),
    "evaluate": Command("evaluate", EvaluateSettings, "model translations metric workdir"),
    "contrastive": Command("contrastive", ContrastiveSettings, "model workdir"),
    "compare": Command("compare", CompareSettings, "metric baseline output workdir"),
    "judge": Command("judge", JudgeSettings, "sentences workdir"),
    "export": Command("export", ExportSettings, "format output workdir"),
    "report": Command("report", ReportSettings, "article output workdir"),
}
