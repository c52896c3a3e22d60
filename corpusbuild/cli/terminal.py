"""Standard output. Users' text never gets to steer a terminal."""

import sys

from corpusbuild.core.escaping import terminal_escaped


def say(*lines: object) -> None:
    """Print text for a person to read."""
    print(terminal_escaped("\n".join(map(str, lines))), flush=True)


def emit(data: str) -> None:
    """Print a result that may be piped on, and then stays exactly as it is."""
    print(terminal_escaped(data) if sys.stdout.isatty() else data, end="")
