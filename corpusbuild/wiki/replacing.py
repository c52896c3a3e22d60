"""Tells a newer dump of the same pages, which updates an extraction, from another part of the wiki."""

from pathlib import Path

from corpusbuild.core.digests import first_mismatch
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.workspace.database import open_database
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.schemas import Page, Redirect, Title
from corpusbuild.workspace.tables import shards_in
from corpusbuild.workspace.workdir import Workdir

# A wiki deletes a few of its articles between two dumps. Chance alone can take a larger share of a small sample.
_USUAL_LOSS, _LOSS_BY_CHANCE, _MOST_LOSS = 0.1, 20, 0.5
# A page that has moved leaves a redirect.
_LOST = "SELECT count(*) FROM earlier WHERE title NOT IN (FROM titles UNION ALL FROM redirects)"


def require_earlier_articles(workdir: Workdir, earlier: Manifest, staged: Path, dumps: list[Path]) -> None:
    """Refuse the extraction in `staged` if its dumps lack the articles that one of the earlier dumps gave."""
    language = earlier.scope
    shards = earlier.shards_in(f"pages/{language}")
    whole = [name for name in shards if not first_mismatch(workdir.root, {name: earlier.files[name]})]
    with open_database(staged) as database:
        database.add_shards("titles", Title, shards_in(staged / f"titles/{language}"), "title")
        database.add_shards("redirects", Redirect, shards_in(staged / f"redirects/{language}"), "title")
        for number, dump in enumerate(earlier.input_files["dumps"]):
            own = [workdir / name for name in whole if Path(name).name.startswith(f"{number:03d}-")]
            database.add_shards("earlier", Page, own, "title")
            lost, total = database.value(_LOST), database.value("SELECT count(*) FROM earlier")
            database.run("DROP TABLE earlier")
            if lost > min(_MOST_LOSS * total, max(_USUAL_LOSS * total, _LOSS_BY_CHANCE)):
                raise CorpusbuildError(
                    f"{lost:,} of the {total:,} articles that {workdir.root} has from {dump} are not in "
                    f"{', '.join(path.name for path in dumps)}. To keep them, give all parts of the wiki in one "
                    "command, each as a --dump. --replace discards them."
                )
