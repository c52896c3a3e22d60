"""Starts processes for tests that need many. Each is forked from one that has loaded the libraries, and run nothing."""

import atexit
import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path


class Forked:
    """A process that calls a module's `run` with the arguments as text. Used like `subprocess.Popen`."""

    def __init__(self, module, *arguments, cwd="."):
        (stdin, to_stdin), *outputs = (os.pipe() for _ in range(4))
        theirs, server = [stdin, *(end for _, end in outputs)], _server(module)
        socket.send_fds(server, [json.dumps([str(Path(cwd).resolve()), *map(str, arguments)]).encode()], theirs)
        for end in theirs:
            os.close(end)
        assert server.recv(1), f"{module} cannot be loaded"
        self.stdin, self.returncode = os.fdopen(to_stdin, "w"), None
        self.stdout, self.stderr, self._status = (os.fdopen(end, encoding="utf-8") for end, _ in outputs)

    def communicate(self, text=""):
        with suppress(BrokenPipeError), self.stdin:
            self.stdin.write(text)
        with self.stdout, self.stderr, self._status, ThreadPoolExecutor() as threads:
            out, err, status = threads.map(lambda own: own.read(), (self.stdout, self.stderr, self._status))
        self.returncode = int(status)
        return out, err


@cache
def _server(module):
    """It ends when this process does."""
    ours, theirs = socket.socketpair()
    with theirs:
        server = subprocess.Popen(
            [sys.executable, "-m", __name__, module],
            cwd=Path(__file__).parents[2],
            # Or looking for a GPU would leave CUDA unusable after a fork. No colours, even under `pytest -s`.
            env=os.environ | {"PYTORCH_NVML_BASED_CUDA_CHECK": "1", "TERM": "dumb"},
            stdin=theirs,
            # Python's sys.stdout remembers the kind of file, and the forks get pipes.
            stdout=subprocess.PIPE,
        )
    atexit.register(server.communicate)
    atexit.register(ours.close)
    return ours


def _serve():
    """Returns in each new process, with its folder and arguments."""
    with socket.socket(fileno=os.dup(0)) as channel:
        while True:
            request, ends, *_ = socket.recv_fds(channel, 2**16, 4)
            with suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
            if not request:
                os._exit(0)
            if not os.fork():
                break
            for end in ends:
                os.close(end)
            channel.send(b"!")
    *streams, status = ends
    for number, end in enumerate(streams):
        os.dup2(end, number)
        os.close(end)
    # Only a parent learns how a process has ended, and the server must not wait.
    if os.fork():
        os.write(status, str(os.waitstatus_to_exitcode(os.wait()[1])).encode())
        os._exit(0)
    os.close(status)
    return json.loads(request)


if __name__ == "__main__":
    # A shell's background job inherits an ignored Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Elsewhere, the system's own libraries do not survive a fork.
    if sys.platform == "linux":
        import_module(sys.argv[1])
    folder, *arguments = _serve()
    run = import_module(sys.argv[1]).run
    os.chdir(folder)
    run(*arguments)
