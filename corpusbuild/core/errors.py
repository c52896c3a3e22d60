"""What the library raises. Each message is one line that names the cause and the remedy."""

import errno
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
    """A file could not be written, usually for lack of room."""


@contextmanager
def reporting_full_disk(place: Path) -> Iterator[None]:
    """Turn a full disk into an error that names the place."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            raise
        raise DiskFullError(
            f"There is no room left for {place}. Free some, and run the command again: finished work is kept."
        ) from error


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Wrap a library that writes a file itself. numpy, safetensors and tokenizers do not pass the error's code on."""
    try:
        yield
    except Exception as error:
        raise DiskFullError(
            f"{path} cannot be written ({first_line(error)}). If the disk is full, free some disk space, "
            "and run the command again: finished work is kept."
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
    """Return another library's error, short enough to quote in ours."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__).rstrip(". ")
