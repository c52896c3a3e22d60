"""Starts a Slurm of one node, and runs a recipe on it: python -m tests.runtime.on_slurm FOLDER RECIPE WORKDIR

It must run in namespaces of its own, so that the daemons can reach nothing and end with it.
"""

import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import corpusbuild
from corpusbuild.runtime import cluster
from tests.helpers import write

CONFIGURATION = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
KillWait=1
ReturnToService=2
SlurmdParameters=config_overrides
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdLogFile={folder}/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc={folder}/ended_jobs
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=short Nodes=localhost Default=YES State=UP
"""


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def wait_until(condition):
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def start_slurm(folder):
    socket.sethostname("localhost")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    # With 127.0.0.1 alone, the resolver takes IPv4 for unconfigured, and Slurm finds no address.
    subprocess.run(["ip", "address", "add", "127.0.0.2/8", "dev", "lo"], check=True)
    os.environ["SLURM_CONF"] = str(write(folder / "slurm.conf", CONFIGURATION.format(folder=folder)))
    write(folder / "cgroup.conf", "CgroupPlugin=cgroup/v1\n")
    write(folder / "munge.key-file", os.urandom(64)).chmod(0o600)
    files = [f"--{kind}={folder}/munge.{kind}" for kind in ("socket", "key-file", "pid-file", "log-file", "seed-file")]
    for command in (["munged", "--force", *files], ["slurmctld"], ["slurmd"]):
        subprocess.run(command, check=True, start_new_session=True)
    wait_until(lambda: output_of("sinfo", "--noheader", "--format=%t") == "idle")


def main(folder, recipe, workdir):
    def cancel_during_a_task():
        wait_until(lambda: any(workdir.glob(".staging/extract/*/running/*")))
        subprocess.run(["scancel", "--partition=short"], check=True)

    def wait_for_the_walltime(result):
        if result.stage.startswith("pairs/"):
            wait_until(lambda: "JobState=TIMEOUT" in (folder / "ended_jobs").read_text())

    start_slurm(folder)
    cluster._SECONDS_WITHOUT_WORKERS = 3
    threading.Thread(target=cancel_during_a_task, daemon=True).start()
    corpusbuild.run(recipe, workdir=workdir, on_result=wait_for_the_walltime)
    wait_until(lambda: not output_of("squeue", "--noheader"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
