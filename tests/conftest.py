import functools
import os
import shutil

import pytest
import typer
from hypothesis import settings

import corpusbuild
from corpusbuild.cli.main import main
from corpusbuild.commands.table import COMMANDS
from corpusbuild.runtime.executors import collect_garbage_rarely
from tests.flags import missing_flags
from tests.helpers import SAMPLES, rows, write_themed_corpus

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
# As in a command's own process. With torch loaded, each full collection takes a third of a second.
collect_garbage_rarely()
# No test cuts the power.
os.fsync = lambda descriptor: None
# Typer builds the commands anew at each call, which takes longer than most of them do here.
typer.main.get_command = functools.cache(typer.main.get_command)


@pytest.fixture
def workdir(tmp_path):
    return tmp_path / "corpus"


@pytest.fixture(scope="session")
def _aligned_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("aligned")
    corpusbuild.extract([SAMPLES / "enwiki-sample.xml", SAMPLES / "frwiki-sample.xml"], workdir=folder)
    corpusbuild.align(links=SAMPLES / "frwiki-sample-langlinks.sql", workdir=folder)
    # Many tests go through these rows, and would pass on none.
    assert all(rows(folder / "parallel/fr-en" / split) for split in ("train", "validation", "test"))
    return folder


@pytest.fixture
def aligned(_aligned_once, workdir):
    """The sample dumps as a fr-en corpus."""
    return shutil.copytree(_aligned_once, workdir)


@pytest.fixture(scope="session")
def _themed_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("themed")
    corpusbuild.import_corpus(write_themed_corpus(folder), format="wikibio", workdir=folder / "corpus")
    corpusbuild.train_topics(num_topics=2, alpha=0.1, workers=1, workdir=folder / "corpus")
    return folder / "corpus"


@pytest.fixture
def themed(_themed_once, workdir):
    """The made-up corpus of two themes, with its topics."""
    return shutil.copytree(_themed_once, workdir)


@pytest.fixture
def cli(capsys, workdir):
    """Runs a command on the test's work directory; gives exit status, stdout and stderr."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit_:
            main([*map(str, arguments), "--workdir", str(workdir)])
        return (exit_.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session", autouse=True)
def _hints_name_flags_of_their_command():
    """Holds every error that any test provokes to the flags of the command that raised it."""
    find = corpusbuild.__getattr__
    commands = {command.function: name for name, command in COMMANDS.items() if name not in ("run", "demo")}

    def watched(name):
        if name not in commands:
            return find(name)

        @functools.wraps(function := find(name))
        def call(*arguments, **options):
            try:
                return function(*arguments, **options)
            except corpusbuild.CorpusbuildError as error:
                assert not missing_flags(str(error), commands[name]), error
                raise

        setattr(corpusbuild, name, call)
        return call

    corpusbuild.__getattr__ = watched
    for name in commands:
        vars(corpusbuild).pop(name, None)
