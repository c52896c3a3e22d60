import json
import os
import time
from functools import partial
from pathlib import Path

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.runtime import executors
from corpusbuild.runtime.job import Task
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import snapshot, write


class Toy:
    """A stage of three shards that records which of them ran."""

    def __init__(self, root):
        self.root, self.ran = root, []

    def run(self, setting="a", fail_at=None, names="xyz"):
        def work(name, folder):
            write(folder / "out" / name, name + setting)
            if name == fail_at:
                raise KeyboardInterrupt
            self.ran.append(name)
            return Tally(kept={"rows": 1})

        self.ran = []
        stage = Stage("extract/toy", None, folders=["out"], derived={"setting": setting, "names": names})
        tasks = [Task(name, partial(work, name), reads=name + setting) for name in names]
        return run_stage(Workdir(self.root), stage, lambda job: job.run("Toy", tasks), workers=1)

    def output(self):
        return [path.read_text() for path in sorted((self.root / "out").iterdir())]


@pytest.fixture
def toy(workdir):
    return Toy(workdir)


def test_only_what_changed_is_redone(toy):
    assert (toy.run().up_to_date, toy.ran) == (False, ["x", "y", "z"])
    assert (toy.run().up_to_date, toy.ran) == (True, [])
    assert (toy.run(names="xw").kept, toy.ran, toy.output()) == ({"rows": 2}, ["w"], ["wa", "xa"])
    toy.run(setting="b", names="xw")
    assert (toy.ran, toy.output()) == (["x", "w"], ["wb", "xb"])


def test_an_interrupted_run_changes_nothing_and_resumes(toy, workdir):
    toy.run()
    before = snapshot(workdir)
    with pytest.raises(KeyboardInterrupt):
        toy.run(setting="b", fail_at="z")
    assert snapshot(workdir) == before
    assert (toy.run(setting="b").kept, toy.ran, toy.output()) == ({"rows": 3}, ["z"], ["xb", "yb", "zb"])


def test_an_interrupted_first_run_shows_as_unfinished(toy, workdir):
    with pytest.raises(KeyboardInterrupt):
        toy.run(fail_at="y")
    assert [(stage.stage, stage.state) for stage in corpusbuild.status(workdir=workdir).stages] == [
        ("extract/toy", "unfinished")
    ]


def test_an_interruption_while_publishing_is_finished_by_the_next_writer_and_by_no_reader(toy, workdir, monkeypatch):
    toy.run()
    rename = Path.rename

    def interrupted(path, target):
        if target == workdir / "out":
            raise KeyboardInterrupt
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "rename", interrupted)
        toy.run(setting="b")
    before = snapshot(workdir)
    assert Workdir(workdir).manifest("extract/toy") is None
    assert [stage.state for stage in corpusbuild.status(workdir=workdir).stages] == ["unfinished"]
    assert snapshot(workdir) == before
    toy.run(setting="b")
    assert (toy.ran, toy.output()) == ([], ["xb", "yb", "zb"])


def test_a_damaged_shard_is_named_and_rebuilt_alone(toy, workdir):
    toy.run()
    write(workdir / "out/y", "??")
    with pytest.raises(CorpusbuildError, match="y is missing or damaged"):
        Workdir(workdir).require("extract/toy", "toy", "extract")
    toy.run()
    assert (toy.ran, toy.output()) == (["y"], ["xa", "ya", "za"])


def test_a_newer_format_is_refused(toy, workdir):
    toy.run()
    path = workdir / "manifests/extract/toy.json"
    write(path, json.dumps(json.loads(path.read_text()) | {"format_version": 3}))
    with pytest.raises(CorpusbuildError, match="Upgrade corpusbuild"):
        toy.run()


def test_two_commands_cannot_write_one_stage(toy, workdir):
    with pytest.raises(CorpusbuildError, match="Another command"):
        run_stage(Workdir(workdir), Stage("extract/toy", None), lambda job: toy.run())


@pytest.mark.parametrize("after_idling", [False, True])
def test_a_dead_worker_is_reported(workdir, monkeypatch, after_idling):
    if after_idling:
        monkeypatch.setattr(executors, "_IDLE_SECONDS", 0.2)
        assert list(executors.run_all([int, int], workers=2)) == [0, 0]
        time.sleep(2)
    parent = os.getpid()
    tasks = [Task(name, lambda folder: Tally() if os.getpid() == parent else os._exit(1)) for name in "ab"]
    with pytest.raises(CorpusbuildError, match="worker process died"):
        run_stage(Workdir(workdir), Stage("extract/toy", None), lambda job: job.run("Toy", tasks), 2)


def test_status_marks_what_follows_a_change_as_stale(aligned):
    corpusbuild.train_topics(workers=1, iterations=5, workdir=aligned)
    assert corpusbuild.status(workdir=aligned).next_command == "train-mt"
    corpusbuild.pair(links=[], workdir=aligned)
    status = corpusbuild.status(workdir=aligned)
    stale = [stage.stage for stage in status.stages if stage.state == "stale"]
    assert (stale, status.next_command) == (["alignments/fr-en", "parallel/fr-en", "topics/fr-en/section"], "run")
