"""Writes reference.md from the commands' settings. `make format` runs it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpusbuild.cli.commands import flags_for
from corpusbuild.cli.flags import Flag
from corpusbuild.commands.table import COMMANDS

OPENING = """# Reference

`make format` writes this page from the commands' settings. A flag is also a Python argument and a
[recipe](recipes.md) key: `--max-steps` is `max_steps`. Defaults are in brackets.
"""


def reference() -> str:
    uses = Counter(flag for name in COMMANDS for flag in flags_for(name))
    # Of the flags that are spelled alike, only the commonest can be referred to by its spelling.
    shared = {
        flag.spelling: flag for flag, count in reversed(uses.most_common()) if count > 1 and flag.spelling
    }.values()
    lines = [OPENING]
    for name, command in COMMANDS.items():
        flags = flags_for(name)
        lines += [f"## {name}\n", f"{command.settings.__doc__} In Python, `{command.function}`.\n"]
        lines += _items(flag for flag in flags if flag not in shared)
        if also := " ".join(f"`{flag.spelling}`" for flag in flags if flag in shared):
            lines.append(f"- [Shared](#shared-options): {also}")
        lines.append("")
    return "\n".join([*lines, "## Shared options\n", *_items(sorted(shared, key=lambda flag: flag.usage)), ""])


def _items(flags: Iterable[Flag]) -> Iterator[str]:
    for flag in flags:
        key = f" (`{flag.name}`)" if flag.spelling and flag.name.replace("_", "-") not in flag.spelling else ""
        default = (
            f" [{flag.shown_default}]"
            if flag.shown_default
            else " Required." * (flag.is_required and bool(flag.spelling))
        )
        yield f"- `{flag.usage}`{key}: {flag.help}{default}".replace("<", "\\<")


if __name__ == "__main__":
    Path(__file__).with_name("reference.md").write_text(reference(), encoding="utf-8")
