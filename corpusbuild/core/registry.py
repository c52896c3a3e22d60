"""Tables of the things that an option chooses from."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import Any, TypeVar

T = TypeVar("T")


class Registry(Mapping[str, T]):
    """Entries are written `module:name`, within a package. Only the one that is asked for is imported."""

    def __init__(self, package: str, entries: Mapping[str, Any]) -> None:
        self._package = package
        self.entries = dict(entries)

    def __getitem__(self, name: str) -> T:
        entry = self.entries[name]
        return resolve_name(f"{self._package}.{entry}") if isinstance(entry, str) else entry

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)
