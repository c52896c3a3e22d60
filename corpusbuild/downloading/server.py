"""Talks to a server by Wikimedia's rules: it says who it is, uses one connection, and waits when told to."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import sleep
from typing import TypeVar

import httpx

from corpusbuild.core.errors import CorpusbuildError, UsageError, first_line
from corpusbuild.core.version import __version__

log = logging.getLogger(__name__)

T = TypeVar("T")

_ATTEMPTS = 8
_FIRST_WAIT, _LONGEST_WAIT = 5, 3600
_SECONDS_OF_SILENCE = 120


class BusyError(Exception):
    """An answer that says "try again later" in its content, and not by its status."""

    def __init__(self, problem: str, response: httpx.Response) -> None:
        super().__init__(problem)
        self.response = response


def user_agent(contact: str | None) -> str:
    return f"corpusbuild/{__version__} ({contact or 'builds parallel corpora for research'}) httpx/{httpx.__version__}"


class Server:
    def __init__(self, url: str, contact: str | None, flag: str = "--mirror") -> None:
        """`flag` is the option that named it."""
        if not url.lower().startswith(("http://", "https://")):
            raise UsageError(f"{flag} takes a URL that starts with https://, not '{url}'.")
        if contact and not (contact.isascii() and contact.isprintable()):
            raise UsageError("--contact takes an email address or a URL, in ASCII.")
        self.url = url.rstrip("/")
        self._flag = flag
        self.client = httpx.Client(
            # Ranges and checksums are of the file as it lies there.
            headers={"User-Agent": user_agent(contact), "Accept-Encoding": "identity"},
            limits=httpx.Limits(max_connections=1),
            timeout=_SECONDS_OF_SILENCE,
            follow_redirects=True,
        )

    def text(self, path: str) -> str | None:
        """Return the file's text, or None if there is no such file."""

        def get() -> str | None:
            response = self.client.get(f"{self.url}/{path}")
            return None if response.status_code == httpx.codes.NOT_FOUND else response.raise_for_status().text

        return self.with_retries(path, get)

    def size(self, path: str) -> int:
        response = self.with_retries(path, lambda: self.client.head(f"{self.url}/{path}").raise_for_status())
        if not (length := response.headers.get("Content-Length", "")).isdecimal():
            raise CorpusbuildError(f"{self.url}/{path} is served without its size. Try another --mirror.")
        return int(length)

    def with_retries(self, path: str, request: Callable[[], T], position: Callable[[], int] = int) -> T:
        """Repeat a request that failed for a passing reason. A rise in `position` earns new attempts."""
        failures, furthest = 0, position()
        while True:
            try:
                return request()
            except httpx.HTTPStatusError as error:
                status, asked = error.response.status_code, _seconds_asked(error.response)
                problem = f"{status} {error.response.reason_phrase}".strip()
                if status not in (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.REQUEST_TIMEOUT) and status < 500:
                    remedy = (
                        "Give your address as --contact" if status == httpx.codes.FORBIDDEN else f"Check {self._flag}"
                    )
                    raise CorpusbuildError(f"{self.url}/{path} answers {problem}. {remedy}.") from None
            except BusyError as error:
                problem, asked = str(error), _seconds_asked(error.response)
            except httpx.TransportError as error:
                problem, asked = first_line(error), 0.0
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                raise CorpusbuildError(f"{self.url}/{path} cannot be fetched ({first_line(error)}).") from None
            failures, furthest = 1 if position() > furthest else failures + 1, max(furthest, position())
            wait = max(asked, _FIRST_WAIT * 2 ** (failures - 1))
            if failures >= _ATTEMPTS or wait > _LONGEST_WAIT:
                raise CorpusbuildError(
                    f"{self.url}/{path} cannot be fetched ({problem}). Run the command again later: it resumes."
                )
            log.warning(f"{self.url}/{path}: {problem}. Trying again in {wait:.0f} s.")
            sleep(wait)


def _seconds_asked(response: httpx.Response) -> float:
    """Retry-After is a number of seconds, or a date."""
    value = response.headers.get("Retry-After", "").strip()
    try:
        return int(value) if value.isdecimal() else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return 0
