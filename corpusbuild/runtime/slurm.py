"""A Dask cluster of Slurm jobs, as a recipe asks for it."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import BaseModel, ConfigDict

from corpusbuild.core.errors import CorpusbuildError, first_line, require_extra
from corpusbuild.core.options import Positive
from corpusbuild.runtime.cluster import Cluster, Endpoint

# From other machines.
_UNREACHABLE = "127.0.0.1:0"
# Attributes of dask-jobqueue's cluster.
_KEY_FILES = ("_job_ca_file", "_job_cert", "_job_key")


class SlurmSettings(BaseModel):
    """All but `jobs` are those of dask-jobqueue's SLURMCluster."""

    model_config = ConfigDict(extra="forbid")

    jobs: Positive
    cores: Positive
    memory: str
    # One for each core unless given: the tasks are Python, and threads would wait for each other.
    processes: Positive | None = None
    walltime: str | None = None
    queue: str | None = None
    account: str | None = None
    interface: str | None = None
    python: str | None = None
    local_directory: str | None = None
    job_extra_directives: list[str] | None = None
    job_directives_skip: list[str] | None = None
    job_script_prologue: list[str] | None = None
    worker_extra_args: list[str] | None = None
    scheduler_options: dict[str, Any] = {}

    def cluster(self, logs: Path) -> Cluster:
        require_extra("dask_jobqueue", "cluster")
        require_extra("cryptography", "cluster")
        if not shutil.which("sbatch"):
            raise CorpusbuildError("The recipe has a slurm section, but sbatch is not on PATH. Run it on the cluster.")
        # dask-jobqueue writes paths into the job's script without quotes.
        if re.search(r"[^\w/.,:+=@-]", str(logs.absolute())):
            raise CorpusbuildError(f"A job script cannot name {logs.absolute()}. Give --workdir a plainer path.")
        return Cluster(partial(_started, self, logs))


@contextmanager
def _started(settings: SlurmSettings, logs: Path) -> Iterator[Endpoint]:
    """Whoever can talk to Dask runs code as the user, so every connection needs a key that only the user can read."""
    from dask_jobqueue import SLURMCluster
    from distributed import Security

    options = {"processes": settings.cores} | settings.model_dump(exclude={"jobs"}, exclude_none=True)
    options["scheduler_options"] = {"dashboard": False, "dashboard_address": _UNREACHABLE} | settings.scheduler_options
    # Without a dashboard, a worker still serves some pages over plain HTTP.
    options["worker_extra_args"] = [
        "--no-dashboard",
        "--dashboard-address",
        _UNREACHABLE,
        *(settings.worker_extra_args or ()),
    ]
    security = Security.temporary()
    logs.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".keys-", dir=logs.absolute()) as keys:
        try:
            cluster = SLURMCluster(
                **options, security=security, shared_temp_directory=keys, log_directory=str(logs.absolute())
            )
        except (ValueError, TypeError, RuntimeError) as error:
            raise CorpusbuildError(f"The recipe's slurm section cannot be used: {first_line(error)}.") from None
        with cluster, ExitStack() as key_files:
            # Left open, they would complain of their folder being gone when they are collected.
            for file in (value for name, value in vars(cluster).items() if name in _KEY_FILES):
                key_files.callback(file.close)
            _check_job_script(cluster.job_script())
            cluster.scale(jobs=settings.jobs)
            yield Endpoint(cluster.scheduler_address, security, partial(_have_ended, cluster.workers))


def _have_ended(jobs: dict[str, Any]) -> bool:
    """While Slurm does not answer, or a job is still being submitted, they count as running."""
    ids = {job.job_id for job in list(jobs.values())}
    command = ["squeue", "--noheader", "--format=%i", f"--user={os.getuid()}"]
    queue = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return not queue.returncode and ids.isdisjoint([None, *queue.stdout.split()])


def _check_job_script(script: str) -> None:
    """Jobs are submitted in the background, where a refusal would leave the run waiting for ever."""
    trial = subprocess.run(["sbatch", "--test-only"], input=script, capture_output=True, encoding="utf-8", check=False)
    if trial.returncode:
        raise CorpusbuildError(f"Slurm refuses the recipe's jobs: {' '.join(trial.stderr.split())}")
