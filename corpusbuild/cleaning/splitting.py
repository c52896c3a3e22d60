"""Splits an aligned corpus, so that its documents stay where they have been."""

from collections.abc import Sequence

from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.core.digests import first_mismatch
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import SPLITS, Split
from corpusbuild.runtime.job import Job
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.schemas import DocumentSplit
from corpusbuild.workspace.splits import DocumentSize, assign_splits
from corpusbuild.workspace.tables import read_columns, write_rows
from corpusbuild.workspace.workdir import Workdir


def split_documents(
    job: Job,
    workdir: Workdir,
    direction: Direction,
    settings: CleaningSettings,
    given: dict[str, Split],
    pinned: dict[str, Split],
    documents: Sequence[DocumentSize],
) -> dict[str, Split]:
    """Record the outcome too. `pinned` are the documents of every --splits so far, and `given` the latest's."""
    earlier = _earlier_splits(workdir, direction, settings, job)
    job.tally.noted["documents moved by --splits"] = sum(
        earlier.get(name, split) != split for name, split in given.items()
    )
    if given and documents and given.keys().isdisjoint(document.document_id for document in documents):
        raise CorpusbuildError(f"{settings.splits} names no document of {direction}. Check that it is this corpus's.")
    earlier |= pinned
    if pinned:
        rows = [DocumentSplit(*item) for item in sorted(pinned.items())]
        write_rows(job.folder / f"pinned/{direction}/00000.parquet", DocumentSplit, rows)
    splits = assign_splits(documents, settings.validation_size, settings.test_size, settings.seed, earlier)
    assignments = [DocumentSplit(*item) for item in sorted((earlier | splits).items())]
    write_rows(job.folder / f"splits/{direction}/00000.parquet", DocumentSplit, assignments)
    wanted = {"train": 1, "validation": settings.validation_size, "test": settings.test_size}
    lacking = " or ".join(split for split, size in wanted.items() if size and split not in splits.values())
    if splits and lacking:
        remedy = "Add more articles, or split afresh with another --seed." if earlier else "Add more articles."
        job.warn(f"Only {len(splits)} document(s) gave passages: too few for a {lacking} split. {remedy}")
    return splits


def pinned_splits(workdir: Workdir, direction: Direction) -> dict[str, Split]:
    """Return the documents that --splits has placed. They stay there whatever the seed and the sizes."""
    corpus = workdir.manifest(f"parallel/{direction}")
    name = f"pinned/{direction}/00000.parquet"
    if not corpus or name not in corpus.files:
        return {}
    if first_mismatch(workdir.root, {name: corpus.files[name]}):
        raise CorpusbuildError(f"{workdir / name} is missing or damaged. Give --reset, and then the --splits again.")
    return dict(read_columns(workdir / name, "document_id", "split"))


def _earlier_splits(workdir: Workdir, direction: Direction, settings: CleaningSettings, job: Job) -> dict[str, Split]:
    """Return each document's split so far, unless the user now asks for other splits."""
    before = job.before
    if (
        not before
        or f"alignments/{direction}" not in before.input_stages
        or not settings.split_options.items() <= before.settings.items()
    ):
        return {}
    record = {name: digest for name, digest in before.files.items() if name.startswith("splits/")}
    if record and not first_mismatch(workdir.root, record):
        return dict(read_columns(workdir.shards(f"splits/{direction}"), "document_id", "split"))
    corpus = {name: digest for name, digest in before.files.items() if name.startswith("parallel/")}
    if first_mismatch(workdir.root, corpus):
        job.warn("The record of which document was in which split is damaged, so some may have moved.")
        return {}
    tables = {split: workdir.shards(f"parallel/{direction}/{split}") for split in SPLITS}
    return {document: split for split, shards in tables.items() for (document,) in read_columns(shards, "document_id")}
