"""`export --format chat`: each passage as the exchange that `train-mt` gives a causal language model."""

from pathlib import Path

from corpusbuild.core.context import context_kinds
from corpusbuild.evaluation.segments import starts_of
from corpusbuild.exchange.jsonl import json_line
from corpusbuild.exchange.line_writers import LineFiles
from corpusbuild.exchange.outgoing import Outgoing
from corpusbuild.exchange.settings import ExportSettings
from corpusbuild.topics.model import TopicModel
from corpusbuild.topics.store import topics_stage
from corpusbuild.translation.data.context import after_context, context_parts, require_context, topic_words
from corpusbuild.translation.families.causal import chat_conventions
from corpusbuild.translation.systems import system_for
from corpusbuild.workspace.locks import reading


def write_chat(settings: ExportSettings, outgoing: Outgoing, folder: Path) -> None:
    corpus = outgoing.corpus
    system = system_for("baseline", settings.level, context=context_kinds(settings.context))
    conventions = chat_conventions(corpus.direction)
    (_, *inputs) = system.training_inputs(corpus)
    require_context(system.context, corpus, outgoing.splits[0])
    with reading(corpus.workdir, inputs), LineFiles(folder) as files:
        model = corpus.workdir / topics_stage(corpus, system.level) / corpus.direction.source
        words = topic_words(TopicModel.load(model)) if system.has_topics else []
        for split in outgoing.splits:
            pairs = (pair for pair, _ in system.in_context(corpus, split))
            for rows in outgoing.documents(split):
                files.describe(rows[0].document_id, rows)
                for row in rows:
                    pair = next(pair for pair in pairs if starts_of([pair.row]) == starts_of([row]))
                    parts = context_parts(system.context, pair.segment, words)
                    request = conventions.prefix + after_context(parts, row.source_text, conventions.separator)
                    messages = [{"role": "user", "content": request}, {"role": "assistant", "content": row.target_text}]
                    files.write(f"{split}.jsonl", json_line({"messages": messages, "document_id": row.document_id}))
