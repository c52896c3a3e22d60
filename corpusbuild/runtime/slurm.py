"""A Dask cluster of Slurm jobs, as a recipe asks for it."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from corpusbuild.core.errors import CorpusbuildError, first_line, require_extra
from corpusbuild.core.options import Positive
from corpusbuild.runtime.cluster import Cluster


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
        if not shutil.which("sbatch"):
            raise CorpusbuildError("The recipe has a slurm section, but sbatch is not on PATH. Run it on the cluster.")
        return Cluster(partial(_started, self, logs), is_ours=True)


@contextmanager
def _started(settings: SlurmSettings, logs: Path) -> Iterator[str]:
    from dask_jobqueue import SLURMCluster

    options = settings.model_dump(exclude={"jobs"}, exclude_none=True)
    options["scheduler_options"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"} | settings.scheduler_options
    try:
        cluster = SLURMCluster(**{"processes": settings.cores} | options, log_directory=str(logs.absolute()))
    except (ValueError, TypeError, RuntimeError) as error:
        raise CorpusbuildError(f"The recipe's slurm section cannot be used: {first_line(error)}.") from None
    with cluster:
        # Jobs are submitted in the background, where a refusal would leave the run waiting for ever.
        trial = subprocess.run(
            ["sbatch", "--test-only"], input=cluster.job_script(), capture_output=True, encoding="utf-8", check=False
        )
        if trial.returncode:
            raise CorpusbuildError(f"Slurm refuses the recipe's jobs: {' '.join(trial.stderr.split())}")
        cluster.scale(jobs=settings.jobs)
        yield cluster.scheduler_address
