"""Runs a command in the current folder, and acts before each of its renames and removals: MODE VALUE ARGUMENTS

copy FOLDER: copies the current folder to FOLDER/N, which is just what a kill at that moment would leave.
kill N: is killed at the Nth.
dawdle SEED: waits for a line on standard input before it starts, and then a little at each.
"""

import os
import random
import shutil
import signal
import sys
import time
from itertools import count
from pathlib import Path

from corpusbuild.cli.main import main
from corpusbuild.commands import run as _run  # noqa: F401  Loaded before the start, so that commands overlap.
from corpusbuild.languages.headers import language_of
from corpusbuild.languages.identification import is_identifiable

EVENTS = ("os.rename", "os.remove", "os.rmdir")

# Their tables take a second each to load, which every fork would repeat.
language_of("french")
is_identifiable("fr")


def run(mode, value, *arguments):
    numbers, draw, is_acting = count(1), random.Random(value), False

    def act(number):
        if mode == "copy":
            shutil.copytree(".", f"{value}/{number}")
        elif mode == "dawdle":
            time.sleep(draw.random() / 50)
        elif number == int(value):
            os.kill(os.getpid(), signal.SIGKILL)

    def on_event(event, details):
        nonlocal is_acting
        # Libraries keep their own files under absolute paths.
        if event in EVENTS and not is_acting and not Path(details[0]).is_absolute():
            is_acting = True
            act(next(numbers))
            is_acting = False

    if mode == "dawdle":
        print("ready", flush=True)
        sys.stdin.readline()
    sys.addaudithook(on_event)
    main(list(arguments))
