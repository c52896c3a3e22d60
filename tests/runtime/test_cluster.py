import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
from distributed import Client, Security, WorkerPlugin

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.core.files import read_json
from corpusbuild.runtime.cluster import Cluster, using
from corpusbuild.runtime.job import Task
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import SAMPLES, snapshot, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these kill processes by signal")

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
RECIPE = f"""
extract: {{dumps: ['{SAMPLES}/*.xml']}}
align: {{links: ['{SAMPLES}/*.sql']}}
topics: {{num_topics: 4}}
discourse: {{parser: sentences}}
"""


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, env=os.environ | {"OMP_NUM_THREADS": "1"}, **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def cluster(tmp_path_factory):
    """A client of a real scheduler with two workers, which stand in another folder than the test."""
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack:
        file = ["--scheduler-file", folder / "scheduler.json"]
        scheduler = stack.enter_context(dask(folder, "scheduler", "--port", 0, *file))
        for _ in range(2):
            stack.enter_context(dask(folder, "worker", "--nthreads", 1, "--no-nanny", *file))
        client = stack.enter_context(Client(scheduler_file=file[1], set_as_default=False, timeout=60))
        client.wait_for_workers(2, timeout=60)
        client.process = scheduler
        yield client


def dying_once(flag):
    class DiesOnce(WorkerPlugin):
        """The first worker that has written a shard's passages is killed before it writes their shares."""

        def setup(self, worker):
            from corpusbuild.alignment import passages

            write_table = passages.write_table

            def write_and_die(*arguments):
                write_table(*arguments)
                try:
                    flag.mkdir()
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

            passages.write_table = write_and_die

    return DiesOnce()


@pytest.mark.slow
def test_the_output_is_the_local_runs_though_a_worker_is_killed(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recipe = write(Path("recipe.yaml"), RECIPE)
    corpusbuild.run(recipe, workdir="local")
    corpusbuild.train_mt(system="cache", base="tiny", max_steps=2, workdir="local")
    cluster.register_plugin(dying_once(tmp_path / "died"))
    address = cluster.scheduler.address
    monkeypatch.setattr("corpusbuild.translation.systems.system._SHARD_PASSAGES", 4)
    translations = corpusbuild.translate(beam_size=1, workdir="local")

    def only_fitting_and_gathering(calls, workers):
        calls = list(calls)
        assert all(call.args[0].name.startswith("fit ") for call in calls)
        return (call() for call in calls)

    monkeypatch.setattr("corpusbuild.runtime.job.run_all", only_fitting_and_gathering)
    corpusbuild.run(recipe, scheduler=address, workdir="spread")
    for folder in ("models", "manifests/models", "cache/vocabularies"):
        shutil.copytree(f"local/{folder}", f"spread/{folder}")
    shutil.copy("local/config.yaml", "spread")
    assert corpusbuild.translate(beam_size=1, scheduler=address, workdir="spread") == translations
    assert (Path("died").exists(), len(cluster.nthreads())) == (True, 1)
    assert snapshot(Path("spread")) == snapshot(Path("local"))
    assert len(read_json(Path("spread/manifests/translations/cache/test.json"))["shards"]) > 1


def test_a_tasks_refusal_and_a_lost_scheduler_are_one_line_each(cluster, workdir):
    def run(work):
        with using(Cluster.at(cluster.scheduler.address)):
            stage = Stage("extract/toy", None)
            run_stage(Workdir(workdir), stage, lambda job: job.run("Toy", [Task("a", work)]))

    def refuse(folder):
        raise CorpusbuildError("Not this.")

    with pytest.raises(CorpusbuildError, match=r"^Not this\.$"):
        run(refuse)
    scheduler = cluster.process.pid
    with pytest.raises(CorpusbuildError, match="The scheduler was lost"):
        run(lambda folder: (os.kill(scheduler, signal.SIGKILL), time.sleep(60)))


@pytest.fixture
def slurm(tmp_path, monkeypatch):
    """Stand-ins for Slurm's commands, which run a job's script on this machine. Gives the folder of the scripts."""
    (jobs := tmp_path / "jobs").mkdir()
    scripts = {
        "sbatch": f"""
if [ "$1" = --test-only ]; then grep -q nowhere && echo "invalid partition" >&2 && exit 1; exit 0; fi
sed '$s/^/exec /' "$1" >{jobs}/$$
bash {jobs}/$$ >/dev/null 2>&1 &
echo $! >>{jobs}/.ids
echo "Submitted batch job $!"
""",
        "scancel": 'kill "$1"',
        "squeue": f"ps -o pid=,stat= -p $(paste -sd, {jobs}/.ids) | awk '$2 !~ /Z/ {{print $1}}'",
    }
    for name, script in scripts.items():
        write(tmp_path / "bin" / name, f"#!/bin/bash\n{script}\n").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    return jobs


def running_jobs(folder):
    ids = set(map(int, (folder / ".ids").read_text().split()))
    return [own for own in psutil.process_iter(["status"]) if own.pid in ids and own.info["status"] != "zombie"]


def slurm_recipe(folder, queue, walltime="1:00:00"):
    section = f"""
slurm:
  jobs: 2
  cores: 1
  memory: 4GB
  queue: {queue}
  walltime: {walltime}
  scheduler_options: {{host: 127.0.0.1}}
  worker_extra_args: ['--host', 127.0.0.1]
"""
    return write(folder / "recipe.yaml", RECIPE + section)


@pytest.mark.slow
def test_a_recipe_submits_slurm_jobs_over_tls_and_only_while_it_has_work(slurm, tmp_path, _aligned_once, workdir):
    checked = []

    def check_that_it_is_closed(result):
        if result.stage != "extract/fr":
            return
        script = next(slurm.glob("[!.]*")).read_text()
        address, key = re.search(r"tls://\S+", script)[0], Path(re.search(r"--tls-key (\S+)", script)[1])
        assert (key.stat().st_mode & 0o077, key.parent.stat().st_mode & 0o077) == (0, 0)
        assert "--no-dashboard --dashboard-address 127.0.0.1:0" in script
        for stranger in (address.replace("tls", "tcp"), None), (address, Security.temporary()):
            with pytest.raises(OSError):
                Client(stranger[0], security=stranger[1], timeout=1, set_as_default=False)
        checked.append(key)

    corpusbuild.run(slurm_recipe(tmp_path, "short"), workdir=workdir, on_result=check_that_it_is_closed)
    assert [key.exists() for key in checked] == [False]
    assert snapshot(workdir / "parallel") == snapshot(_aligned_once / "parallel")
    scripts = [path.read_text() for path in slurm.glob("[!.]*")]
    assert ["#SBATCH -p short" in script and "#SBATCH -t 1:00:00" in script for script in scripts] == [True, True]
    deadline = time.monotonic() + 60
    while running_jobs(slurm):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    corpusbuild.run(slurm_recipe(tmp_path, "nowhere"), workdir=workdir)


@pytest.mark.slow
def test_a_real_slurm_gives_the_same_bytes_though_jobs_are_cancelled_and_run_out_of_time(
    tmp_path, _aligned_once, workdir
):
    isolated = ["unshare", "--net", "--uts", "--pid", "--mount-proc", "--kill-child"]
    if not all(map(shutil.which, ("slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare"))):
        pytest.skip("Slurm, MUNGE or iproute2 is not installed")
    if subprocess.run([*isolated, "true"], check=False).returncode:
        pytest.skip("only root can give Slurm a network of its own")
    recipe = slurm_recipe(tmp_path, "short", walltime="0:01:00")
    # A socket's path must be short.
    with TemporaryDirectory() as folder:
        script = [sys.executable, "-m", "tests.runtime.on_slurm", folder, recipe, workdir]
        # The shell stays as the namespace's first process, and reaps the daemons' children.
        subprocess.run(
            [*isolated, "bash", "-c", '"$@"; exit', "-", *script],
            cwd=Path(__file__).parents[2],
            check=True,
            start_new_session=True,
        )
        states = re.findall(r"JobState=(\w+)", Path(folder, "ended_jobs").read_text())
    assert states[0] == "CANCELLED"
    assert "TIMEOUT" in states[1:-1]
    for table in ("sentences", "alignments", "parallel"):
        assert snapshot(workdir / table) == snapshot(_aligned_once / table)


@pytest.mark.slow
def test_jobs_that_run_out_of_time_are_submitted_anew(slurm, tmp_path, _aligned_once, workdir, monkeypatch):
    def end_the_jobs(result):
        for job in running_jobs(slurm) if result.stage == "extract/fr" else ():
            for process in (job, *job.children(recursive=True)):
                process.kill()

    monkeypatch.setattr("corpusbuild.runtime.cluster._SECONDS_WITHOUT_WORKERS", 1)
    corpusbuild.run(slurm_recipe(tmp_path, "short"), workdir=workdir, on_result=end_the_jobs)
    assert snapshot(workdir / "parallel") == snapshot(_aligned_once / "parallel")
    assert len(list(slurm.glob("[!.]*"))) == 4


@pytest.mark.slow
def test_jobs_whose_workers_never_start_end_the_run(slurm, tmp_path, workdir, monkeypatch):
    monkeypatch.setattr("corpusbuild.runtime.cluster._SECONDS_WITHOUT_WORKERS", 1)
    recipe = slurm_recipe(tmp_path, "short")
    with pytest.raises(CorpusbuildError, match="ended 3 times in a row"):
        corpusbuild.run(write(recipe, recipe.read_text() + "  python: /bin/false\n"), workdir=workdir)


def test_a_refused_job_ends_the_run(slurm, tmp_path, workdir):
    with pytest.raises(CorpusbuildError, match=r"Slurm refuses .*: invalid partition"):
        corpusbuild.run(slurm_recipe(tmp_path, "nowhere"), workdir=workdir)
    with pytest.raises(UsageError, match="In slurm, memory is missing"):
        corpusbuild.run(write(tmp_path / "a.yaml", RECIPE + "slurm: {jobs: 1, cores: 2}"), workdir=workdir)
