"""The stage that gives imported rows their equivalence, by a lexicon learned from the rows themselves."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np

from corpusbuild.alignment.aligners.lexical import MOST_SENTENCES
from corpusbuild.alignment.beads import Bead, DocumentPair, Line
from corpusbuild.alignment.bilingual_model import BilingualModel
from corpusbuild.alignment.equivalence.rating import BEADS_AT_ONCE, Aligned, Rater
from corpusbuild.alignment.preparing import encoder_for, request_for
from corpusbuild.alignment.request import Request
from corpusbuild.alignment.settings import AlignerSettings
from corpusbuild.core.options import SPLITS
from corpusbuild.core.settings import Settings
from corpusbuild.languages.repair import repaired
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.loaded import Shared
from corpusbuild.runtime.progress import counted
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.workspace.direction import parse_direction
from corpusbuild.workspace.manifest import Manifest, Tally
from corpusbuild.workspace.schemas import Equivalence
from corpusbuild.workspace.tables import chunks, read_columns, write_rows
from corpusbuild.workspace.workdir import Workdir

_GROUPS_AT_ONCE, _SAMPLE_GROUPS = 20, 500
_ROWS_THAT_REPAY_WORKERS = 20_000


def rate_imported(workdir: Workdir, imported: Manifest, entry: Settings, workers: int | None) -> Manifest:
    """`entry` has the settings of cleaning, of which `verify`, `model` and `precision` apply here."""
    direction = parse_direction(imported.scope)
    stage = Stage(f"equivalences/{direction}", entry, [imported])
    settings = AlignerSettings(**{name: getattr(entry, name) for name in ("verify", "model")})
    request = request_for(settings, direction, workdir)
    rows = sum(imported.tally.kept[f"{split} passages"] for split in SPLITS)
    shards = [path for split in SPLITS for path in workdir.shards(f"{imported.stage}/{split}")]
    run_stage(
        workdir,
        stage,
        partial(_build, request, settings.verify, shards, rows),
        workers if rows > _ROWS_THAT_REPAY_WORKERS else 1,
    )
    return workdir.require(stage.name, f"{direction} equivalences", f"clean --langs {direction}")


def _build(request: Request, verify: bool, shards: list[Path], rows: int, job: Job) -> None:
    encoder = encoder_for(request) if verify else None

    def spread(most_groups: int) -> Iterator[Aligned]:
        """Yield groups from all over the corpus."""
        return islice(chain.from_iterable(map(_groups, shards)), 0, None, rows // BEADS_AT_ONCE // most_groups + 1)

    first = BilingualModel.initial(request.direction, request.dictionary, [pair for pair, _ in spread(_SAMPLE_GROUPS)])
    examples = counted("Learning the lexicon", spread(MOST_SENTENCES // 2 // BEADS_AT_ONCE), None)
    rater = job.shared(Rater(first.retrained(examples), encoder))
    names = {f"{path.parent.name}/{path.name}": path for path in shards}
    tasks = [
        Task(name, partial(_rate, path, rater, f"equivalences/{request.direction}/{name}"))
        for name, path in names.items()
    ]
    job.run("Comparing both sides", tasks, with_model=verify)


def _groups(shard: Path) -> Iterator[Aligned]:
    for number, rows in enumerate(chunks(read_columns(shard, "source_text", "target_text"), BEADS_AT_ONCE)):
        source, target = (
            [Line(repaired(text), place) for place, text in enumerate(side)] for side in zip(*rows, strict=True)
        )
        yield DocumentPair(str(number), source, target), [Bead((n,), (n,), 1.0) for n in range(len(rows))]


def _rate(shard: Path, shared: Shared[Rater], name: str, folder: Path) -> Tally:
    """A row that brings its equivalence, as an export's does, keeps it unless an encoder is asked."""
    rater = shared.value
    brought = [value for (value,) in read_columns(shard, "equivalence")]
    if rater.encoder or None in brought:
        odds = [group for groups in chunks(_groups(shard), _GROUPS_AT_ONCE) for group in rater.isolated_odds(groups)]
        found = rater.of_given(np.concatenate([np.zeros(0), *odds]))
        brought = [new if old is None or rater.encoder else old for old, new in zip(brought, found, strict=True)]
    write_rows(folder / name, Equivalence, list(map(Equivalence, brought)))
    return Tally(kept=Counter(passages=len(brought)))
