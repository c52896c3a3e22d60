"""Imported rows always lie in imported/. Until they are cleaned, the corpus is made of links to those files."""

from corpusbuild.core.files import link_or_copy
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.leaks import LEAKED, leaked_passages
from corpusbuild.workspace.manifest import Manifest
from corpusbuild.workspace.tables import shards_in
from corpusbuild.workspace.workdir import Workdir


def holds_alignments(workdir: Workdir, direction: Direction) -> bool:
    corpus = workdir.manifest(f"parallel/{direction}")
    return corpus is not None and f"alignments/{direction}" in corpus.input_stages


def holds_imports(workdir: Workdir, direction: Direction) -> bool:
    has_rows = any(workdir.manifest(f"{kind}/{direction}") for kind in ("imported", "parallel"))
    return has_rows and not holds_alignments(workdir, direction)


def link_corpus(workdir: Workdir, imported: Manifest) -> StageResult:
    corpus = f"parallel/{imported.scope}"
    attribution = f"attribution/{imported.scope}"
    places = {
        name: name.replace(f"{imported.stage}/attribution", attribution, 1).replace(imported.stage, corpus, 1)
        for name in imported.files
    }

    def build(job: Job) -> None:
        for name, place in places.items():
            link_or_copy(workdir / name, job.folder / place)
        job.tally = imported.tally
        job.warnings = imported.warnings
        job.details[LEAKED] = leaked_passages(lambda split: shards_in(job.folder / corpus / split))
        # The earlier corpus's copy of its corrections may be the only one.
        job.spared = {name for name in (job.before.files if job.before else ()) if name.startswith("corrections/")}

    has_attribution = any(place.startswith(attribution) for place in places.values())
    return run_stage(workdir, Stage(corpus, None, [imported], [corpus, *[attribution] * has_attribution]), build)
