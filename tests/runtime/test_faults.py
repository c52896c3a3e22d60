import random
import re
import shutil
import signal
import subprocess
import sys
import threading
from functools import partial

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.neural.training.trainer import Trainer
from corpusbuild.runtime import job
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import SAMPLES, rows, snapshot, write
from tests.runtime.faulty_run import logged, step_line, task_line
from tests.runtime.forking import Forked

resource = pytest.importorskip("resource", reason="these need signals and resource limits")

RECIPE = f"""
extract: {{dumps: ['{SAMPLES}/*.xml'], workers: 1}}
align: {{links: ['{SAMPLES}/*.sql'], workers: 1}}
topics: {{num_topics: 4, iterations: 5, workers: 1}}
discourse: {{parser: sentences, workers: 1}}
train-mt: {{base: tiny, max_steps: 6, batch_tokens: 300, validate_every: 3}}
evaluate: {{beam_size: 1}}
"""
WORK = [(job, "_perform", task_line), (Trainer, "_step", step_line)]
KINDS = ["extract", "pairs", "alignments", "parallel", "topics", "paragraphs", "discourse", "models", "translations"]


def ending_of(process):
    out, err = process.communicate()
    return subprocess.CompletedProcess([], process.returncode, out, err)


class Runs:
    """One recipe, run again and again on one work directory."""

    def __init__(self, folder, recipe):
        self.workdir, self.recipe, self.log = folder / "corpus", recipe, folder / "log"

    def start(self, stop=signal.SIGKILL, moment=":0", most_bytes=0):
        faults = int(stop), moment, self.log, most_bytes
        return Forked("tests.runtime.faulty_run", self.workdir, *faults, "run", self.recipe)

    def run(self, *arguments, **options):
        return ending_of(self.start(*arguments, **options))

    def lines(self, kind):
        return [line for line in self.log.read_text().splitlines() if line.startswith(kind)]

    def assert_nothing_half_written(self, whole):
        """Whatever has a manifest is as in the undisturbed run."""
        for stage in corpusbuild.status(workdir=self.workdir).stages:
            assert stage.state in ("done", "stale", "unfinished")
            for folder in stage.result.folders if stage.result else ():
                assert snapshot(folder) == snapshot(whole.workdir / folder.relative_to(self.workdir))


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    runs = Runs(folder, write(folder / "recipe.yaml", RECIPE))
    assert runs.run().returncode == 0
    # Or no work would seem to be repeated because none is logged.
    assert runs.lines("work step") == [f"work step {number}" for number in range(1, 7)] != runs.lines("work")
    return runs


@pytest.mark.parametrize(
    ("kind", "number"),
    [
        pytest.param(
            kind, n, marks=[] if n % 3 == 1 and kind in ("extract", "alignments", "models") else pytest.mark.slow
        )
        for kind in KINDS
        for n in range(6 if kind == "models" else 3)
    ],
)
def test_a_stop_at_a_seeded_moment_loses_only_the_work_in_flight(undisturbed, tmp_path, monkeypatch, kind, number):
    """Each stage is stopped once in each third of its life, and training in each sixth. 24 stops are by kill -9."""
    runs, draw = Runs(tmp_path, undisturbed.recipe), random.Random(f"{kind} {number}")
    shutil.copytree(undisturbed.workdir, runs.workdir)
    for folder in (kind, f"manifests/{kind}"):
        shutil.rmtree(runs.workdir / folder, ignore_errors=True)
    changes = sum(f"/{kind}/" in line for line in undisturbed.lines("change"))
    moment = 1 + int((number + draw.random()) / (6 if kind == "models" else 3) * (changes - 5))
    stop = signal.SIGINT if (KINDS.index(kind) + number) % 5 == 0 else signal.SIGKILL
    ended = runs.run(stop, f"{kind}:{moment}")
    assert (ended.returncode, "Traceback" in ended.stderr) == (130 if stop == signal.SIGINT else -stop, False)
    runs.assert_nothing_half_written(undisturbed)
    work = runs.lines("work")
    for owner, name, describe in WORK:
        monkeypatch.setattr(owner, name, logged(getattr(owner, name), describe, work.append))
    corpusbuild.run(runs.recipe, workdir=runs.workdir)
    assert snapshot(runs.workdir) == snapshot(undisturbed.workdir)
    assert len(work) - len(set(work)) <= 1


@pytest.mark.slow
def test_a_disk_that_fills_at_any_stage_gets_one_line_and_loses_nothing(undisturbed, tmp_path):
    """A limit on the size of files stands for the disk. It rises until the run fits."""
    runs, failed_in = Runs(tmp_path, undisturbed.recipe), set()
    runs.log = "/dev/null"
    for most in (1500, 6000, 15_000, 30_000, 60_000, 150_000, 1_000_000):
        ended = runs.run(most_bytes=most)
        assert ended.returncode == 1
        assert re.fullmatch("Error: .*(no room left for|free some disk space).*", ended.stderr.splitlines()[-1])
        runs.assert_nothing_half_written(undisturbed)
        failed_in.add(len(Workdir(runs.workdir).stages()))
    assert runs.run().returncode == 0
    assert snapshot(runs.workdir) == snapshot(undisturbed.workdir)
    assert len(failed_in) >= 3


@pytest.mark.slow
def test_commands_started_together_leave_the_same_result(undisturbed, tmp_path):
    runs = Runs(tmp_path, undisturbed.recipe)
    processes = [runs.start() for _ in range(3)]
    endings = list(map(ending_of, processes))
    assert all(own.returncode == 0 or "Another command" in own.stderr.splitlines()[-1] for own in endings)
    assert any(own.returncode for own in endings)
    assert runs.run().returncode == 0
    assert snapshot(runs.workdir) == snapshot(undisturbed.workdir)


def test_a_stage_is_not_replaced_under_a_command_that_reads_it(aligned, caplog):
    workdir, before = Workdir(aligned), rows(aligned / "parallel")
    old = workdir.manifest("parallel/fr-en")
    writer = threading.Thread(target=corpusbuild.align, kwargs={"max_words": 15, "workdir": aligned})

    def read_slowly(job):
        writer.start()
        while writer.is_alive() and "waits for another command" not in caplog.text:
            writer.join(0.05)
        assert rows(aligned / "parallel") == before

    run_stage(workdir, Stage("topics/toy", None, [old]), read_slowly)
    writer.join()
    assert len(rows(aligned / "parallel")) < len(before)
    with pytest.raises(CorpusbuildError, match="has just changed parallel/fr-en"):
        run_stage(workdir, Stage("topics/late", None, [old]), read_slowly)


def test_a_changed_early_stage_deletes_no_model(undisturbed, workdir):
    shutil.copytree(undisturbed.workdir, workdir)
    model = snapshot(workdir / "models/side-constraints")
    corpusbuild.extract(SAMPLES / "enwiki-sample.xml", lists=False, workdir=workdir)
    states = {stage.stage: stage.state for stage in corpusbuild.status(workdir=workdir).stages}
    assert [states.pop(name) for name in ("partners/en", "partners/fr", "extract/en", "extract/fr")] == ["done"] * 4
    assert set(states.values()) == {"stale"}
    corpusbuild.run(
        write(workdir.parent / "a.yaml", RECIPE.replace("align: {", "align: {max_words: 20, ")), workdir=workdir
    )
    assert (
        snapshot(workdir / "replaced/models/side-constraints.1")
        == model
        != snapshot(workdir / "models/side-constraints")
    )


def test_a_full_disk_names_the_report(aligned):
    command = [sys.executable, "-m", "corpusbuild", "report", "--workdir", aligned]
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100_000, 100_000))
    ended = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True, check=False)
    assert f"no room left for {aligned / 'report.html'}" in ended.stderr
