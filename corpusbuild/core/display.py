"""How results look when they are printed, and in a notebook."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TypeVar

from corpusbuild.core.escaping import terminal_escaped

_MOST_ROWS, _WIDEST_CELL = 30, 100


@dataclass(frozen=True)
class View:
    title: str
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = field(default_factory=list)
    note: str = ""

    @classmethod
    def of_records(cls, title: str, records: Sequence[dict[str, str]], note: str = "") -> "View":
        """A record may lack some of the columns."""
        headers = list(dict.fromkeys(name for record in records for name in record))
        return cls(title, headers, [[record.get(name, "") for name in headers] for record in records], note)

    def text(self) -> str:
        parts = self.title, self._table("plain", _WIDEST_CELL), self.note
        return terminal_escaped("\n".join(filter(None, parts)))

    def html(self) -> str:
        title, note = (f"<p>{escape(text)}</p>" if text else "" for text in (self.title, self.note))
        return title + self._table("html", None) + note

    def _table(self, style: str, widest: int | None) -> str:
        from tabulate import tabulate

        rows = [
            [text[:widest] + "…" * (text[:widest] != text) for text in map(str, row)] for row in self.rows[:_MOST_ROWS]
        ]
        if more := len(self.rows) - len(rows):
            rows.append([f"and {more:,} more"])
        return str(tabulate(rows, self.headers, style, disable_numparse=True)) if rows else ""


class Shown:
    """A result that shows itself briefly. A dataclass that derives from it needs `repr=False`."""

    def view(self) -> View:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.view().text()

    def _repr_html_(self) -> str:
        return self.view().html()


S = TypeVar("S", bound=Shown)


class Listing(list[S]):
    """A list of results. Those without a title are rows of one table."""

    def __repr__(self) -> str:
        return "\n".join(view.text() for view in self._views()) or "[]"

    def _repr_html_(self) -> str:
        return "".join(view.html() for view in self._views())

    def _views(self) -> Iterable[View]:
        views = [result.view() for result in self]
        if views and not views[0].title:
            return [View("", views[0].headers, [row for view in views for row in view.rows])]
        return views
