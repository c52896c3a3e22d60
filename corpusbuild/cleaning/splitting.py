"""Splits an aligned corpus, so that its documents stay where they have been."""

import logging
from collections.abc import Sequence

from corpusbuild.cleaning.settings import CleaningSettings
from corpusbuild.core.digests import first_mismatch
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import SPLITS, Split
from corpusbuild.runtime.job import Job
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.schemas import DocumentSplit
from corpusbuild.workspace.splits import (
    HELD_OUT_SIZE,
    LARGEST_SHARES,
    DocumentSize,
    assign_splits,
    original_languages,
    split_size,
)
from corpusbuild.workspace.tables import read_columns, write_rows
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)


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
    by_machine = {document.document_id for document in documents if document.is_machine_output} - pinned.keys()
    job.tally.noted["documents of mostly machine output, kept out of test and validation"] = len(by_machine)
    earlier = {name: split for name, split in earlier.items() if name not in by_machine} | pinned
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
    elif splits:
        _report_shortfalls(job, settings, documents, splits)
    return splits


def _report_shortfalls(
    job: Job, settings: CleaningSettings, documents: Sequence[DocumentSize], splits: dict[str, Split]
) -> None:
    """Warn where a size that the user chose is missed. Any small corpus misses the default, so that is only noted."""
    languages = original_languages(documents)
    parts: list[tuple[Split, str | None, int]] = [
        ("validation", None, settings.validation_size),
        ("test", None, settings.test_size),
    ]
    parts += [("test", language, settings.test_size // len(languages)) for language in languages if len(languages) > 1]
    under_default = []
    for split, language, wanted in parts:
        size = split_size(documents, splits, split, language)
        if size >= wanted:
            continue
        found = f"{size:,} of {wanted:,} {split} passages" + (f" original in {language}" if language else "")
        if getattr(settings, f"{split}_size") == HELD_OUT_SIZE:
            under_default.append(found)
        else:
            job.warn(
                f"--{split}-size is not met: there are {found}. The split takes about {LARGEST_SHARES[split]:.0%} of "
                "the corpus at most, and no document leaves its split."
            )
    if under_default:
        log.info(f"The held-out splits are smaller than usual: {'; '.join(under_default)}.")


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
