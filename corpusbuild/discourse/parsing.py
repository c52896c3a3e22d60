"""The discourse stage: an RST tree for the source of every paragraph."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from corpusbuild.core.digests import digest
from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.core.options import SPLITS
from corpusbuild.discourse.formats.bracketed import bracketed, from_bracketed
from corpusbuild.discourse.formats.files import tree_files
from corpusbuild.discourse.parsers.choice import ParserChoice
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.settings import DiscourseSettings
from corpusbuild.discourse.store import PARSER_FOLDER, require_discourse, source_of
from corpusbuild.discourse.supplied import SuppliedTrees
from corpusbuild.discourse.tree import RstNode, RstTree
from corpusbuild.runtime.hardware import current_hardware
from corpusbuild.runtime.job import Job, Task
from corpusbuild.runtime.loaded import Shared, kept_loaded
from corpusbuild.runtime.progress import task_bar
from corpusbuild.runtime.runner import Stage, StageResult, run_stage
from corpusbuild.workspace.corpus import Corpus, by_document
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import Paragraph, ParagraphTree
from corpusbuild.workspace.tables import chunks, read_rows, write_rows
from corpusbuild.workspace.text_cache import TextCache

# Also the most work that an interruption loses.
_CHUNK_PARAGRAPHS = 64
_SUPPLIED, _PARSED = "trees supplied", "trees parsed"


def parse_paragraphs(corpus: Corpus, settings: DiscourseSettings, choice: ParserChoice) -> StageResult:
    (paragraphs,) = require_discourse(corpus, with_trees=False)
    name, language, identity = f"discourse/{corpus.direction}", corpus.direction.source, choice.identity()

    def build(job: Job) -> None:
        files = tree_files(settings.trees or [])
        supplied = SuppliedTrees(files)
        cache_key = digest(identity, language, job.specification.version, current_hardware().precision)
        known = TextCache(corpus.workdir / f"cache/trees/{cache_key}.sqlite")
        work = _Work(choice, identity, language, job.shared(supplied), known)
        shards = [(shard, split) for split in SPLITS for shard in corpus.workdir.shards(f"{paragraphs.stage}/{split}")]
        roots = (root for shard, _ in shards for root in _supplied_roots(supplied, list(read_rows(shard, Paragraph))))
        if files and not any(roots):
            raise CorpusbuildError(
                f"No tree in --trees has the text of a paragraph or a document, spaces aside. "
                f"Parse the source_text of {corpus.workdir / paragraphs.stage}."
            )
        tasks = []
        for shard, split in shards:
            weight = paragraphs.shards[shard.relative_to(corpus.workdir.root).as_posix()].tally.kept.total()
            tasks.append(Task(f"{split} {shard.stem}", partial(work.write_shard, shard, name, split), weight=weight))
        job.run("Parsing", tasks, with_model=True)
        choice.save(job.folder / name / PARSER_FOLDER)
        job.details["parser"] = choice.name
        if files and job.tally.noted[_PARSED]:
            job.warn(f"{job.tally.noted[_PARSED]:,} paragraphs have no tree in --trees; {choice.name} parsed them.")

    return run_stage(corpus.workdir, Stage(name, settings, [paragraphs]), build)


@dataclass(frozen=True)
class _Work:
    choice: ParserChoice
    identity: str
    language: str
    supplied: Shared[SuppliedTrees]
    known: TextCache

    def write_shard(self, shard: Path, stage: str, split: str, folder: Path) -> Tally:
        rows, tally = list(read_rows(shard, Paragraph)), Tally()
        given = _supplied_roots(self.supplied.value, rows)
        others = self._parsed([source_of(row) for row, root in zip(rows, given, strict=True) if root is None])
        trees = [_row(row, root or next(others)) for row, root in zip(rows, given, strict=True)]
        write_rows(folder / stage / split / shard.name, ParagraphTree, trees)
        tally.kept.update({f"{split} trees": len(trees), "units": sum(len(tree.unit_starts) for tree in trees)})
        tally.noted.update(_SUPPLIED if root else _PARSED for root in given)
        return tally

    def _parsed(self, sources: list[Prose]) -> Iterator[RstNode]:
        for chunk in chunks(sources, _CHUNK_PARAGRAPHS):
            keys = [json.dumps([source.text, source.starts]) for source in chunk]
            found = self.known.get(keys)
            if missing := {key: source for key, source in zip(keys, chunk, strict=True) if key not in found}:
                parser = kept_loaded("parser", self.identity, self.choice.load)
                roots = parser.parse(list(missing.values()), self.language)
                for (key, source), root in zip(missing.items(), roots, strict=True):
                    found[key] = bracketed(RstTree(source.text, root)).encode()
                self.known.put((key, found[key]) for key in missing)
            if bar := task_bar():
                bar.advance(len(chunk))
            for key, source in zip(keys, chunk, strict=True):
                yield from_bracketed(found[key].decode()).over(source.text).root


def _supplied_roots(supplied: SuppliedTrees, rows: list[Paragraph]) -> list[RstNode | None]:
    return [
        root for document in by_document(rows) for root in supplied.of_document([row.source_text for row in document])
    ]


def _row(paragraph: Paragraph, root: RstNode) -> ParagraphTree:
    tree = RstTree(paragraph.source_text, root)
    heads, relations = zip(*tree.dependencies(), strict=True)
    return ParagraphTree(
        document_id=paragraph.document_id,
        paragraph_index=paragraph.paragraph_index,
        bracketed=bracketed(tree),
        unit_starts=[unit.start for unit in root.units()],
        unit_ends=[unit.end for unit in root.units()],
        unit_heads=[-1 if head is None else head for head in heads],
        unit_relations=list(relations),
    )
