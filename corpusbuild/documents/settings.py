"""The options of the commands that read a new document."""

from dataclasses import KW_ONLY
from typing import Annotated

from corpusbuild.core.options import DocumentFormat, PathLike
from corpusbuild.core.settings import Option, Settings


class DocumentSettings(Settings, kw_only=False):
    file: Annotated[PathLike | None, Option("A document; - is standard input.")] = None
    _: KW_ONLY
    text: Annotated[str | None, Option("Use this instead of a file.")] = None
    format: Annotated[DocumentFormat, Option("auto goes by the file's ending.")] = "auto"
