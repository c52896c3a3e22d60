"""What the library raises. Each message is one line that names the cause and the remedy."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path


class CorpusbuildError(Exception):
    """An input, or the state of the work directory, does not allow what was asked."""


class UsageError(CorpusbuildError):
    """An option or a recipe is wrong."""


class DamagedFileError(CorpusbuildError):
    def __init__(self, path: Path, cause: str, remedy: str) -> None:
        super().__init__(path, cause, remedy)
        self.path = path

    def __str__(self) -> str:
        return "{} is damaged: {}. {}".format(*self.args)


class DiskFullError(CorpusbuildError, OSError):
    """A file could not be written for lack of room."""


def is_for_lack_of_room(error: BaseException | None) -> bool:
    """Libraries that write files themselves pass on only the system's words for it."""
    if error is None:
        return False
    codes = (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC))
    is_named = getattr(error, "errno", None) in codes or any(os.strerror(code) in str(error) for code in codes)
    # numpy has words of its own.
    return is_named or " requested and " in str(error) or is_for_lack_of_room(error.__cause__ or error.__context__)


@contextmanager
def minding_the_disk(place: Path) -> Iterator[None]:
    """Of several, the outermost names its place."""
    try:
        yield
    except Exception as error:
        if not is_for_lack_of_room(error):
            raise
        raise DiskFullError(
            f"There is no room left for {place}. Free some, and run the command again: finished work is kept."
        ) from error


@contextmanager
def loading_model(name: str | Path, message: str) -> Iterator[None]:
    """`message` has a place, `{}`, for what went wrong."""
    try:
        yield
    except CorpusbuildError:
        raise
    # The hub client, safetensors and tokenizers each raise types of their own.
    except Exception as error:
        raise CorpusbuildError(message.replace("{}", f"{name} cannot be loaded ({first_line(error)})")) from error


def require_extra(module: str, extra: str) -> None:
    if not find_spec(module):
        raise UsageError(f'{module} is not installed. In the clone, run: pip install ".[{extra}]"')


def first_line(error: BaseException) -> str:
    """Another library's error, short enough to quote in ours."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__).rstrip(". ")
