"""Takes another system's output file in as a translation of a split."""

from dataclasses import replace
from itertools import groupby
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, UsageError
from corpusbuild.core.files import read_lines, tidied
from corpusbuild.core.options import Split, path_list
from corpusbuild.discourse.paragraphs import current_paragraphs, paragraph_starts
from corpusbuild.evaluation.segments import document_starts, grouped, merged, split_at_separators
from corpusbuild.evaluation.settings import EvaluateSettings
from corpusbuild.runtime.job import Job
from corpusbuild.runtime.runner import Stage, run_stage
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.manifest import Specification
from corpusbuild.workspace.schemas import DOCUMENT_MARK, Translation
from corpusbuild.workspace.tables import write_rows

Segments = list[list[Translation]]

_STRETCH_BYTES = 8


def take_output(corpus: Corpus, settings: EvaluateSettings, is_named: bool) -> None:
    """Another file replaces a system's output only if the user has named that system."""
    system = settings.name
    split = settings.split
    corpus.require_split(split)
    (path,) = path_list(settings.translations or ())
    name = f"translations/{system}/{split}"
    paragraphs = current_paragraphs(corpus)
    stage = Stage(
        name, settings, [corpus.manifest], derived={"paragraphs": paragraphs.fingerprint} if paragraphs else {}
    )
    earlier = corpus.workdir.manifest(name)
    if earlier and not is_named and not _is_same_file(earlier, stage.specification(corpus.workdir, earlier)):
        raise UsageError(
            f"Another output is already named {system}. Give another --name, or --name {system} to replace it."
        )

    def build(job: Job) -> None:
        passages = [
            Translation(row.document_id, row.passage_index, row.original_language, row.source_text, row.target_text, "")
            for row in corpus.passages(split)
        ]
        units = {
            "passage": [[row] for row in passages],
            "paragraph": grouped(passages, paragraph_starts(corpus, split)),
            "document": grouped(passages, document_starts(passages)),
        }
        unit, outputs = _read_outputs(path, units, split)
        pieces = [
            _sentences(lines, len(segment), settings.separator)
            for segment, lines in zip(units[unit], outputs, strict=True)
        ]
        both = list(zip(units[unit], pieces, strict=True))
        if unlike := [(segment, texts) for segment, texts in both if len(segment) != len(texts)]:
            segment, texts = unlike[0]
            job.details["mismatch"] = (
                f"in {len(unlike):,} of {len(both):,} {unit}s the output's sentences do not correspond to the "
                f"reference's; the first, of {segment[0].document_id}, has {len(texts):,} against {len(segment):,}"
            )
            rows = [replace(merged(segment), translated_text=" ".join(texts)) for segment, texts in both]
        else:
            rows = [replace(row, translated_text=text) for pair in both for row, text in zip(*pair, strict=True)]
        write_rows(job.folder / name / "00000.parquet", Translation, rows)
        job.tally.kept["passages"] = len(passages)
        job.details["read_by"] = unit
        if empty := sum(not row.translated_text.strip() for row in rows):
            job.warn(f"{path} has {empty:,} empty translation(s). They are scored as such.")

    run_stage(corpus.workdir, stage, build)


def _is_same_file(earlier: Specification, later: Specification) -> bool:
    """Accept a new version at the same path, or the same content at another."""
    paths = [list(stage.input_files.get("translations", ())) for stage in (earlier, later)]
    return paths[0] == paths[1] or earlier.input_checksums("translations") == later.input_checksums("translations")


def _read_outputs(path: Path, units: dict[str, Segments], split: Split) -> tuple[str, list[list[str]]]:
    """Return what the file goes by, and the lines of each such unit."""
    lines = [line.strip() for line in read_lines(path)]
    written, documents = [line for line in lines if line], len(units["document"])
    marks = [number for number, line in enumerate(lines) if line.lower() == DOCUMENT_MARK]
    marks_in_corpus = {
        at for at, (row,) in enumerate(units["passage"]) if DOCUMENT_MARK in (row.source_text, row.reference_text)
    }
    if marks and not (len(written) == len(units["passage"]) and marks_in_corpus.issuperset(marks)):
        blocks = [lines[start + 1 : end] for start, end in zip([-1, *marks], [*marks, len(lines)], strict=True)]
        # The mark may open each document, close it, or stand between two.
        blocks = blocks if any(blocks[0]) else blocks[1:]
        blocks = blocks[:-1] if len(blocks) > documents and not any(blocks[-1]) else blocks
        if len(blocks) != documents:
            raise CorpusbuildError(
                f"{path} has {len(blocks):,} documents between {DOCUMENT_MARK} lines, and the {split} split has "
                f"{documents:,}. Check that it is a translation of that split."
            )
        return "document", blocks
    for unit, segments in units.items():
        if len(written) == len(segments) or (len(lines) >= len(segments) and not any(lines[len(segments) :])):
            outputs = written if len(written) == len(segments) else lines[: len(segments)]
            if _follows_passages(outputs, segments, units["passage"]):
                raise CorpusbuildError(
                    f"{path} seems cut short. Its {len(outputs):,} lines are as many as the {unit}s, but read like the "
                    f"first of the {len(units['passage']):,} passages. If they are {unit}s, open each document with a "
                    f"{DOCUMENT_MARK} line."
                )
            return unit, [[line] for line in outputs]
    if len(blocks := [list(block) for has_text, block in groupby(lines, key=bool) if has_text]) == documents > 1:
        return "document", blocks
    counts = ", ".join(f"{len(segments):,} {unit}s" for unit, segments in units.items())
    raise CorpusbuildError(
        f"{path} has {len(written):,} lines of text, and the {split} split has {counts}. "
        f"Give a line for each of one of those, or open each document with a {DOCUMENT_MARK} line."
    )


def _follows_passages(lines: list[str], segments: Segments, passages: Segments) -> bool:
    """Say whether more lines resemble the passage of their number than the segment.

    Shared text decides, then length.
    """

    def likeness(line: str, rows: list[Translation]) -> tuple[int, int]:
        reference = " ".join(row.reference_text for row in rows)
        shared = len(_stretches(line) & _stretches(reference))
        # A poor translation may be of any length.
        return shared, -abs(len(line) - len(reference)) if 2 * shared > len(_stretches(line)) else 0

    compared = [
        (likeness(line, passage), likeness(line, segment))
        for line, passage, segment in zip(lines, passages, segments, strict=False)
    ]
    return sum((first > second) - (first < second) for first, second in compared) > 0


def _stretches(text: str) -> set[bytes]:
    # Longer than what unrelated sentences share by chance, and a Chinese character says as much as several letters.
    encoded = tidied(text).casefold().encode()
    return {encoded[at : at + _STRETCH_BYTES] for at in range(len(encoded) - _STRETCH_BYTES + 1)}


def _sentences(lines: list[str], expected: int, separator: str | None) -> list[str]:
    by_line = [split_at_separators(line, separator) for line in lines]
    pieces = [piece for parts in by_line for piece in parts]
    if expected == 1:
        return [" ".join(pieces)]
    return [" ".join(parts) for parts in by_line] if len(lines) == expected != len(pieces) else pieces
