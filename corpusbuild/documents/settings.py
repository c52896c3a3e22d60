"""The options of the commands that read a new document."""

from dataclasses import KW_ONLY
from typing import Annotated

from corpusbuild.core.options import DocumentFormat, PathOrLines
from corpusbuild.core.settings import Option, Settings


class DocumentSettings(Settings, kw_only=False):
    file: Annotated[PathOrLines | None, Option("The document to read, or - for standard input.")] = None
    _: KW_ONLY
    text: Annotated[str | list[str] | None, Option("The text to read, instead of a file.")] = None
    format: Annotated[
        DocumentFormat, Option("The markup of the document. `auto` goes by the ending of the file name.")
    ] = "auto"
