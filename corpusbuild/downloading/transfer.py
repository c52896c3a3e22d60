"""Fetches one file, going on from what is there, and gives it its name only when its checksum is right."""

import hashlib
import logging
from pathlib import Path

import httpx

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.downloading.catalogue import RemoteFile
from corpusbuild.downloading.server import Server
from corpusbuild.runtime.progress import ProgressBar

log = logging.getLogger(__name__)


def partial_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def is_whole(file: RemoteFile, path: Path) -> bool:
    if not path.exists() or size_of(path) != file.size:
        return False
    with ProgressBar(f"Checking {file.name}", None), path.open("rb") as content:
        return hashlib.file_digest(content, file.algorithm).hexdigest() == file.checksum


def fetch(server: Server, file: RemoteFile, path: Path) -> None:
    partial = partial_path(path)
    for is_last_try in (False, True):
        with ProgressBar(file.name, file.size, size_of(partial)) as bar:
            server.with_retries(file.path, lambda: _fetch_rest(server, file, partial, bar), lambda: size_of(partial))
        if is_whole(file, partial):
            partial.replace(path)
            return
        partial.unlink()
        if not is_last_try:
            log.warning(f"{file.name} does not have its checksum. Fetching it once more.")
    raise CorpusbuildError(
        f"{server.url}/{file.path} came twice without its {file.algorithm} checksum. Try another --mirror or --date."
    )


def _fetch_rest(server: Server, file: RemoteFile, partial: Path, bar: ProgressBar) -> None:
    if (start := size_of(partial)) >= file.size:
        return
    with server.client.stream("GET", f"{server.url}/{file.path}", headers={"Range": f"bytes={start}-"}) as response:
        # The file there is shorter than its listing says, and will fail the check.
        if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            return
        # A server that ignores ranges sends the whole file.
        resumes = response.raise_for_status().status_code == httpx.codes.PARTIAL_CONTENT
        bar.advance((start if resumes else 0) - bar.done)
        with partial.open("ab" if resumes else "wb") as output:
            for content in response.iter_raw():
                output.write(content)
                bar.advance(len(content))
                if output.tell() > file.size:
                    return
    if size_of(partial) < file.size:
        raise httpx.ReadError("the answer ended early")
