"""Quotation marks in tab-separated files."""

from corpusbuild.core.cells import QUOTED_FIELD


class Quoting:
    """Whether the quotation marks in a file's cells are text, or a spreadsheet's, which encloses only some cells."""

    def __init__(self) -> None:
        self.has_bare_quote = self._has_doubled_quote = self._has_quoted_cell = False
        # Excel quotes a cell for its list separator: a comma or, in much of Europe, a semicolon.
        self._possible_causes = {",", ";"}
        self._causes_in_quotes = [{","}, {";"}, {",", ";"}]

    def see(self, cells: list[str]) -> None:
        for cell in cells:
            if '"' not in cell:
                if self._possible_causes:
                    self._possible_causes.difference_update(cell)
            elif not QUOTED_FIELD.fullmatch(cell):
                self.has_bare_quote = True
            elif '""' in cell[1:-1]:
                self._has_doubled_quote = True
            else:
                self._has_quoted_cell = True
                self._causes_in_quotes = [causes for causes in self._causes_in_quotes if causes & set(cell)]

    @property
    def is_a_spreadsheets(self) -> bool:
        is_explained = any(causes <= self._possible_causes for causes in self._causes_in_quotes)
        return not self.has_bare_quote and (self._has_doubled_quote or (self._has_quoted_cell and is_explained))
