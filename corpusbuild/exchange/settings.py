"""The options of `import` and `export`, and their formats."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated, Any, Literal

from corpusbuild.core.context import CONTEXT_METAVAR, context_kinds
from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Level, PathLike, Paths, Positive, Split
from corpusbuild.core.registry import Registry
from corpusbuild.core.settings import Option, ReplaceOption, Settings, WithLangs
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.graph import MONOLINGUAL_STAGE
from corpusbuild.workspace.workdir import Workdir

if TYPE_CHECKING:
    from pathlib import Path

    from corpusbuild.exchange.outgoing import Outgoing
    from corpusbuild.exchange.records import Reader

CONTENT_TRANSLATION = "content-translation"

# None for those whose fields the user cannot choose.
FORMATS: "Registry[Reader | None]" = Registry(
    __package__,
    {
        "wikibio": None,
        "wikibio-mono": None,
        "moses": None,
        "tmx": "tmx:read_tmx",
        "jsonl": "jsonl:read_jsonl",
        "tsv": "delimited:read_delimited",
        "csv": "delimited:read_delimited",
        "huggingface": "huggingface:read_dataset_file",
        CONTENT_TRANSLATION: None,
    },
)
# None for the format that is not parallel.
WRITERS: "Registry[Callable[[Outgoing, Path], None] | None]" = Registry(
    __package__,
    {
        "wikibio": "line_writers:write_wikibio",
        "wikibio-mono": None,
        "moses": "line_writers:write_moses",
        "tmx": "tmx:write_tmx",
        "jsonl": "jsonl:write_jsonl",
        "tsv": "tsv:write_tsv",
        "huggingface": "huggingface:write_dataset",
        "documents": "documents:write_documents",
        "marked-runs": "line_writers:write_marked_runs",
        "joined-runs": "line_writers:write_joined_runs",
    },
)
MODEL_FORMATS = ("ctranslate2", "transformers")


class ImportSettings(Settings, kw_only=False):
    """Bring in a parallel corpus, or monolingual text for the topics."""

    section = "import"

    files: Annotated[
        Paths,
        Option(
            "The files to import, or a folder of them. They may be compressed as .bz2, .gz or .xz.",
            "FILE",
            path="files or folders",
        ),
    ]
    _: KW_ONLY
    format: Annotated[str, Option("The format of the files.", choices=FORMATS)]
    langs: Annotated[str | None, Option("The source and target languages, if the files do not name them.", "XX-YY")] = (
        None
    )
    split: Annotated[
        Literal[Split, "auto"] | None,
        Option(
            "The split to import into, if the file names do not give it. `auto` deals whole documents out to all three."
        ),
    ] = None
    columns: Annotated[str | None, Option("The source and target columns, if their names do not say.", "A,B")] = None
    document_ids: Annotated[
        PathLike | None, Option("A file with the document id of each line, for the moses format.", "FILE", path="file")
    ] = None
    max_documents: Annotated[
        Positive | None, Option("Import only this many documents from the start of each file.")
    ] = None
    every: Annotated[Positive, Option("Import only every Nth document.")] = 1
    replace: ReplaceOption = False

    def check(self) -> None:
        if not self.files:
            raise UsageError("Name at least one file to import.")
        if self.document_ids and self.format != "moses":
            raise UsageError(f"--document-ids is for --format moses; {self.format} has titles or ids of its own.")
        if self.columns and not FORMATS[self.format]:
            raise UsageError(f"--columns is for formats with named fields, and {self.format} has none.")
        if self.format == "wikibio-mono" and self.split:
            raise UsageError("Monolingual text has no splits. Leave --split out.")
        if self.format == "wikibio-mono" and (self.max_documents or self.every > 1):
            flag = "--max-documents" if self.max_documents else "--every"
            raise UsageError(f"{flag} is for parallel text. `topics` has an option of its own for sampling.")

    @property
    def reading_options(self) -> dict[str, Any]:
        """Return the options that decide which rows a file gives."""
        return {name: getattr(self, name) for name in ("format", "langs", "split", "columns", "max_documents", "every")}

    def stage(self, workdir: Workdir) -> str:
        """Return the stage that holds its rows. A language pair has one, whichever way round it is named."""
        if self.format == "wikibio-mono":
            return MONOLINGUAL_STAGE
        if not self.langs:
            return "imported"
        asked = parse_direction(self.langs)
        stages = [f"imported/{direction}" for direction in (asked, asked.reversed)]
        return next((stage for stage in stages if workdir.manifest_path(stage).exists()), stages[0])


class ExportSettings(WithLangs):
    """Write the corpus, or a model, in another tool's format."""

    format: Annotated[str, Option("The format to write.", choices=[*WRITERS, "chat", *MODEL_FORMATS])]
    output: Annotated[PathLike, Option("The folder to write in.", "DIR")]
    split: Annotated[Split | None, Option("Write only this split.", otherwise="all")] = None
    model: Annotated[PathLike | None, Option("The model to write, if there are several.", "NAME")] = None
    context: Annotated[
        str | Sequence[str], Option("What a prompt of the chat format holds besides the text.", CONTEXT_METAVAR)
    ] = ()
    level: Annotated[
        Level,
        Option(
            "Whether the topic and the previous passages of a chat prompt are those of the section or of the document."
        ),
    ] = "section"
    license: Annotated[
        str | None, Option("The licence to state in the README, such as cc-by-4.0.", "ID", "Wikipedia's, or unknown")
    ] = None
    balance: Annotated[
        Literal["gender"] | None, Option("Write as many documents on women as on men, in each split.")
    ] = None
    single_sentences: Annotated[bool, Option("Write only the passages that have one sentence on each side.")] = False

    def check(self) -> None:
        if (self.balance or self.single_sentences) and self.format in ("wikibio-mono", *MODEL_FORMATS):
            flag = "--balance" if self.balance else "--single-sentences"
            raise UsageError(f"{flag} is for a parallel corpus, and --format {self.format} writes none.")
        if self.model and self.format not in MODEL_FORMATS:
            raise UsageError("--model is for --format ctranslate2 or transformers.")
        if (context_kinds(self.context) or self.level != "section") and self.format != "chat":
            raise UsageError("--context and --level are for --format chat.")
        if self.format in MODEL_FORMATS and (self.split or self.license):
            raise UsageError("--split and --license are for a corpus, not a model.")
        if self.split and self.format in WRITERS and not WRITERS[self.format]:
            raise UsageError("Monolingual text has no splits. Leave --split out.")
