"""Finds the flags that a text names and its command lacks."""

import re

from corpusbuild.cli.commands import flags_for
from corpusbuild.commands.table import COMMANDS

FLAG = re.compile(r"(?<![\w-])--[a-z][a-z0-9_-]*[a-z0-9](?![\w-])")
FLAGS = {name: {"--help", *FLAG.findall(" ".join(flag.usage for flag in flags_for(name)))} for name in COMMANDS}
ANY_FLAG = {"--version"}.union(*FLAGS.values())


def missing_flags(text, command=None):
    """In backticks, flags may follow another command's name. Without a command, any one's will do."""
    missing = set()
    for number, part in enumerate(text.split("`")):
        named = re.match(r"(?:\S*corpusbuild )?([a-z-]+) ", part) if number % 2 else None
        known = FLAGS[named[1]] if named and named[1] in FLAGS else FLAGS.get(command, ANY_FLAG)
        missing |= set(FLAG.findall(part)) - known
    return missing
