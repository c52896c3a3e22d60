"""BERTScore's F1 (Zhang et al., 2020), without idf weights or rescaling."""

from collections.abc import Sequence
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuild.core.digests import model_identity
from corpusbuild.core.errors import UsageError, loading_model
from corpusbuild.core.options import as_folder_name
from corpusbuild.evaluation.metrics.metric import Rows
from corpusbuild.evaluation.scorers.scorer import Contexts, Scored, cut_short_warning
from corpusbuild.neural.subword_matching import best_matches
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.workspace.schemas import Passage, Translation
from corpusbuild.workspace.tables import chunks

if TYPE_CHECKING:
    from corpusbuild.neural.token_encoder import Subwords, TokenEncoder

DEFAULT_MODEL = "google-bert/bert-base-multilingual-cased"

# Those that its authors chose on WMT16.
_LAYERS = {
    DEFAULT_MODEL: 9,
    "google-bert/bert-base-chinese": 8,
    "FacebookAI/xlm-roberta-base": 9,
    "FacebookAI/xlm-roberta-large": 17,
    "FacebookAI/roberta-base": 10,
    "FacebookAI/roberta-large": 17,
}
_FULL_NAMES = {name.partition("/")[2]: name for name in _LAYERS}
_SEGMENTS_AT_ONCE = 256


class BertScore:
    context_passages = 0

    def __init__(self, choice: str) -> None:
        """`choice` is MODEL or MODEL:LAYER."""
        model, _, layer = choice.rpartition(":")
        if not layer.isdecimal():
            model, layer = choice, ""
        folder = Path(model).expanduser()
        self._model = (
            str(folder.resolve()) if model and folder.is_dir() else _FULL_NAMES.get(model, model or DEFAULT_MODEL)
        )
        usual_layer, short_name = _LAYERS.get(self._model), Path(self._model).name
        if not layer and usual_layer is None:
            raise UsageError(f"BERTScore has no usual layer for {model}. Give one: --metric BERTScore:{model}:9")
        self._layer = int(layer) if layer else _LAYERS[self._model]
        variant = [short_name] * (self._model != DEFAULT_MODEL) + [f"L{self._layer}"] * (self._layer != usual_layer)
        self.name = as_folder_name("-".join([*["doc"] * bool(self.context_passages), "BERTScore", *variant]))

    @cached_property
    def identity(self) -> str:
        return f"{model_identity(self._model)}:{self._layer}"

    def require_installed(self) -> None:
        pass

    def __call__(self, segments: Rows, previous: Contexts = ()) -> Scored:
        from corpusbuild.neural.token_encoder import TokenEncoder

        with loading_model(self._model, "{}. Give --metric BERTScore:MODEL:LAYER a hub name or a folder."):
            encoder = TokenEncoder(self._model, self._layer)
        ends = {encoder.tokenizer.cls_token_id, encoder.tokenizer.sep_token_id}
        values, cut_short = [], 0
        with ProgressBar(self.name, len(segments)) as bar:
            for chunk in chunks(zip(segments, previous or [()] * len(segments), strict=True), _SEGMENTS_AT_ONCE):
                texts = [_in_context(encoder, row, passages) for row, passages in chunk]
                encoded = encoder([context + text for context, *sides in texts for text in sides])
                for context, *sides in texts:
                    output, reference = (_after(len(context), encoded[context + text]) for text in sides)
                    values.append(_f1(output, reference, ends))
                    cut_short += output.is_cut_short or reference.is_cut_short
                bar.advance(len(chunk))
        signature = (
            f"model:{Path(self._model).name}|layer:{self._layer}|value:F1|idf:no|rescaled:no"
            f"|transformers:{version('transformers')}"
        ) + f"|context:{self.context_passages}" * bool(self.context_passages)
        return Scored(values, signature, cut_short_warning(self.name, cut_short, len(segments), encoder.max_tokens))


class DocumentBertScore(BertScore):
    context_passages = 2


def _in_context(encoder: "TokenEncoder", row: Translation, previous: Sequence[Passage]) -> tuple[str, str, str]:
    """Return as much of the reference's context as fits, and the output and the reference, which both follow it."""
    for first in range(len(previous)):
        context = "".join(f"{passage.target_text} {encoder.tokenizer.sep_token} " for passage in previous[first:])
        encoded = encoder.tokenizer([context + row.translated_text, context + row.reference_text], verbose=False)
        if max(map(len, encoded["input_ids"])) <= encoder.max_tokens:
            return context, row.translated_text, row.reference_text
    return "", row.translated_text, row.reference_text


def _after(characters: int, subwords: "Subwords") -> "Subwords":
    """Leave out the context's subwords. The marks at both ends have no characters, and stay."""
    kept = [at for at, (_, end) in enumerate(subwords.offsets) if not 0 < end <= characters]
    return subwords._replace(vectors=subwords.vectors[kept], ids=[subwords.ids[at] for at in kept])


def _f1(output: "Subwords", reference: "Subwords", ends: set[int]) -> float:
    """The marks at a text's ends can be another subword's best match, but their own matches do not count."""
    output_counts, reference_counts = ([token not in ends for token in side.ids] for side in (output, reference))
    if not any(output_counts) or not any(reference_counts):
        return 0.0
    of_output, of_reference = best_matches(output.vectors, reference.vectors)
    precision = of_output.cosines[output_counts].mean()
    recall = of_reference.cosines[reference_counts].mean()
    return float(2 * precision * recall / (precision + recall))
