"""Trains on all the devices that --device names, with a process for each."""

import os
import pickle
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from torch import distributed

from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.neural.devices import chosen_device
from corpusbuild.neural.training.distributed import broadcast
from corpusbuild.neural.training.trainer import Trainer, Training
from corpusbuild.runtime.hardware import Hardware, current_hardware
from corpusbuild.runtime.launch import is_launched

_SECONDS_BETWEEN_LOOKS = 0.1


def run_on_devices(training: Training) -> Trainer:
    """This process takes the first device. Under `accelerate launch`, the others have their processes already."""
    hardware = current_hardware()
    devices = [replace(hardware, device=str(chosen_device(share))) for share in hardware.by_device()]
    if is_launched() or len(devices) == 1:
        broadcast(partial(hardware.run, training))
        return training()
    with TemporaryDirectory() as name, ExitStack() as running:
        folder = Path(name)
        (folder / "training").write_bytes(pickle.dumps((training, devices)))
        helpers = [_start_helper(folder, rank, running) for rank in range(1, len(devices))]
        try:
            # Or a helper that fails to start would be waited for in vain.
            while not all((folder / f"{rank}.ready").exists() for rank in range(1, len(devices))):
                if any(helper.poll() is not None for helper in helpers):
                    raise distributed.DistError("it did not start")
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            return _take_part(training, devices, 0, folder)
        except RuntimeError as error:
            causes = [line for log in folder.glob("*.log") for line in log.read_text("utf-8").splitlines()[-1:]]
            if not causes and all(helper.poll() is None for helper in helpers):
                raise
            raise CorpusbuildError(
                f"The process on another device has failed ({causes[0] if causes else first_line(error)}). "
                "Run the command again to resume, or give --device one device."
            ) from None


def _start_helper(folder: Path, rank: int, running: ExitStack) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-W", "ignore", "-m", __name__, str(folder), str(rank)]
    with (folder / f"{rank}.log").open("wb") as log:
        helper = running.enter_context(subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=log))
    running.callback(helper.kill)
    return helper


def _take_part(training: Training, devices: list[Hardware], rank: int, folder: Path) -> Trainer:
    # The processes meet in a file, and talk over the loopback interface alone.
    for variable in ("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"):
        os.environ.setdefault(variable, socket.if_indextoname(1))
    backend = "nccl" if all(share.device.startswith("cuda") for share in devices) else "gloo"
    distributed.init_process_group(backend, (folder / "meeting").as_uri(), world_size=len(devices), rank=rank)
    try:
        return devices[rank].run(training)
    finally:
        distributed.destroy_process_group()


def _help(folder: Path, rank: int) -> None:
    training, devices = pickle.loads((folder / "training").read_bytes())
    (folder / f"{rank}.ready").touch()
    _take_part(training, devices, rank, folder)


if __name__ == "__main__":
    _help(Path(sys.argv[1]), int(sys.argv[2]))
