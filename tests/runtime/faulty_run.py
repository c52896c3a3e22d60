"""Runs a command, and signals itself at its Nth change to a kind of stage: WORKDIR SIGNAL KIND:N LOG BYTES ARGUMENTS

The log gets a line for each change to the work directory, each task that starts, and each training step.
No file may grow past BYTES, unless that is 0.
"""

import os
import sys
from itertools import count

from corpusbuild.cli.main import main
from corpusbuild.commands import run as _run  # noqa: F401  Loaded once, for all forks.
from corpusbuild.neural.training import trainer
from corpusbuild.runtime import job
from corpusbuild.translation.training import fit  # noqa: F401

CHANGES = ("open", "os.rename", "os.remove", "os.rmdir", "os.link", "os.mkdir")


def logged(function, describe, write):
    def call(*arguments):
        write(describe(*arguments))
        return function(*arguments)

    return call


def task_line(task, key, folder):
    return f"work {key}"


def step_line(trainer, batches):
    return f"work step {trainer.progress.step + 1}"


def run(workdir, signal, moment, log_path, most_bytes, *arguments):
    log, changes = os.open(log_path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), count(1)
    kind, _, number = moment.partition(":")

    def write(line):
        os.write(log, f"{line}\n".encode())

    def on_event(event, details):
        is_change = event in CHANGES and (event != "open" or details[2] & (os.O_WRONLY | os.O_RDWR))
        if is_change and (path := str(details[0])).startswith(workdir) and "/.locks" not in path:
            write(line := f"change {path.removeprefix(workdir)}")
            if f"/{kind}/" in line and next(changes) == int(number):
                os.kill(os.getpid(), int(signal))

    if int(most_bytes):
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (int(most_bytes),) * 2)
    trainer.CheckpointWriter.is_due = True
    trainer.Trainer._step = logged(trainer.Trainer._step, step_line, write)
    job._perform = logged(job._perform, task_line, write)
    sys.addaudithook(on_event)
    main([*arguments, "--workdir", workdir])
