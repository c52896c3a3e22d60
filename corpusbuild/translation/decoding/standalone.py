"""A model for CTranslate2, with all that it takes to run it without corpusbuild."""

from importlib.resources import files
from pathlib import Path

from corpusbuild.core.files import write_json, write_text
from corpusbuild.discourse.prose import Prose
from corpusbuild.runtime.hardware import Hardware
from corpusbuild.translation.data.context import after_context, context_parts
from corpusbuild.translation.data.segments import Segment
from corpusbuild.translation.decoding.ctranslate2 import convert, search_options
from corpusbuild.translation.decoding.translator import Translator

_PLACEHOLDERS = Segment(Prose("TEXT"), 0, None, "TITLE", "HEADING", (("SOURCE", "TRANSLATION"),))


def write_standalone(model: Path, folder: Path) -> None:
    system = Hardware("cpu").run(lambda: Translator.load(model, 1)).system
    _, targets = convert(system, folder)
    system.network.tokenizer.save_pretrained(folder / "tokenizer")
    search = search_options(system.network, targets)
    write_json(folder / "usage.json", {"prefix": system.card.conventions.prefix, "search": search})
    write_text(folder / "translate.py", (files("corpusbuild.models") / "translate.py.txt").read_text("utf-8"))
    text = (
        f"# A {system.card.langs} translation model for CTranslate2\n\n"
        f"It is a {system.name} system with weights in int8, made by corpusbuild. It needs the Python packages "
        "ctranslate2 and transformers, and for some tokenizers sentencepiece.\n\n"
        "    python translate.py < source.txt > translation.txt\n\n"
        f"Each line is one {system.segment_name}{system.line_format}.\n"
    )
    if system.topic_model and system.topic_marks:
        words = (" ".join(system.topic_model.top_words(topic, 10)) for topic in range(system.topic_model.topic_count))
        text += "It opens with the token of its topic, and a space:\n\n"
        text += "".join(f"    {mark}  {line}\n" for mark, line in zip(system.topic_marks, words, strict=True))
    if system.context:
        parts = context_parts(system.context, _PLACEHOLDERS, ["WORDS"])
        form = after_context(parts, "TEXT", system.card.conventions.separator)
        text += f"\nThe text follows its context, in this form:\n\n    {form}\n"
    if system.topic_words:
        text += "\nThe topics' words are:\n\n" + "".join(f"    {words}\n" for words in system.topic_words)
    write_text(folder / "README.md", text)
