"""Writes reference.md from the commands' settings. `make format` runs it."""

from pathlib import Path

from corpusbuild.cli.commands import grouped_flags
from corpusbuild.cli.flags import Flag
from corpusbuild.commands.table import COMMANDS

OPENING = """# Reference

This page lists every option of every command, as `corpusbuild COMMAND --help` does. Each option is also a Python
argument and a [recipe](recipes.md) key, so `--max-steps` is `max_steps`. A name that differs stands in brackets.
"""


def reference() -> str:
    lines = [OPENING]
    for name, command in COMMANDS.items():
        lines += [f"## {name}\n", f"{command.settings.__doc__} In Python, it is `{command.function}`.\n"]
        for heading, flags in grouped_flags(name).items():
            lines += [f"**{heading}**\n", *map(_item, flags), ""]
    return "\n".join(lines)


def _item(flag: Flag) -> str:
    key = f" (`{flag.name}`)" if flag.spelling and flag.name.replace("_", "-") not in flag.spelling else ""
    return f"- `{flag.usage}`{key}: {flag.description}".replace("<", "\\<")


if __name__ == "__main__":
    Path(__file__).with_name("reference.md").write_text(reference(), encoding="utf-8")
