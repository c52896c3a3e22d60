"""Writes reference.md from the commands' settings. `make format` runs it."""

from collections import defaultdict
from pathlib import Path

from corpusbuild.cli.commands import flags_for
from corpusbuild.cli.flags import Flag
from corpusbuild.commands.table import COMMANDS

OPENING = """# Reference

`make format` writes this page from the commands' settings. A flag is also a Python argument and a
[recipe](recipes.md) key: `--max-steps` is `max_steps`. Defaults are in brackets.
"""


def reference() -> str:
    lines, first_in = [OPENING], dict[Flag, str]()
    for name, command in COMMANDS.items():
        lines += [f"## {name}\n", f"{command.settings.__doc__} In Python, `{command.function}`.\n"]
        repeated = defaultdict(list)
        for flag in flags_for(name):
            if flag.spelling and first_in.setdefault(flag, name) != name:
                repeated[first_in[flag]].append(f"`{flag.spelling}`")
            else:
                lines.append(_item(flag))
        if repeated:
            lines.append(
                "- " + " ".join(f"As in [{other}](#{other}): {', '.join(flags)}." for other, flags in repeated.items())
            )
        lines.append("")
    return "\n".join(lines)


def _item(flag: Flag) -> str:
    key = f" (`{flag.name}`)" if flag.spelling and flag.name.replace("_", "-") not in flag.spelling else ""
    default = (
        f" [{flag.shown_default}]" if flag.shown_default else " Required." * (flag.is_required and bool(flag.spelling))
    )
    return f"- `{flag.usage}`{key}: {flag.help}{default}".replace("<", "\\<")


if __name__ == "__main__":
    Path(__file__).with_name("reference.md").write_text(reference(), encoding="utf-8")
