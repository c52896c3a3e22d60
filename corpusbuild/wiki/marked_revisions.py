"""Which revisions of a history dump were translated, by the marks of all the extracted languages."""

from corpusbuild.languages.codes import current_code
from corpusbuild.wiki.dump import MarkedRevisions
from corpusbuild.workspace.schemas import Mark
from corpusbuild.workspace.tables import read_columns, read_rows
from corpusbuild.workspace.workdir import Workdir


def marked_revisions(workdir: Workdir, language: str) -> MarkedRevisions:
    """A mark may give a wrong id, so each revision comes with the title that its page should have now."""
    extracted = {current_code(code): code for code in workdir.scopes("extract")}
    named: dict[int, str] = {}
    for code in extracted.values():
        for mark in read_rows(workdir.shards(f"marks/{code}"), Mark):
            original = extracted.get(current_code(mark.original_language))
            if original == language and mark.original_revision_id:
                named[mark.original_revision_id] = mark.original_title
            if original and code == language and mark.revision_id:
                named[mark.revision_id] = mark.title
    wanted = set(named.values())
    now = {title: title for (title,) in read_columns(workdir.shards(f"titles/{language}"), "title") if title in wanted}
    redirects = read_columns(workdir.shards(f"redirects/{language}"), "title", "target")
    now |= {title: target for title, target in redirects if title in wanted}
    return {revision: now.get(title) for revision, title in named.items()}
