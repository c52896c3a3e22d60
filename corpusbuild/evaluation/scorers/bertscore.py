"""BERTScore's F1 (Zhang et al., 2020), without idf weights or rescaling."""

from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from corpusbuild.core.digests import model_identity
from corpusbuild.core.errors import UsageError, loading_model
from corpusbuild.core.options import as_folder_name
from corpusbuild.evaluation.metrics.metric import Rows
from corpusbuild.evaluation.scorers.scorer import Scored, cut_short_warning
from corpusbuild.neural.subword_matching import best_matches
from corpusbuild.runtime.progress import ProgressBar
from corpusbuild.workspace.tables import chunks

if TYPE_CHECKING:
    from corpusbuild.neural.token_encoder import Subwords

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
        self.name = as_folder_name("-".join(["BERTScore", *variant]))

    @cached_property
    def identity(self) -> str:
        return f"{model_identity(self._model)}:{self._layer}"

    def require_installed(self) -> None:
        pass

    def __call__(self, segments: Rows) -> Scored:
        from corpusbuild.neural.token_encoder import TokenEncoder

        with loading_model(self._model, "{}. Give --metric BERTScore:MODEL:LAYER a hub name or a folder."):
            encoder = TokenEncoder(self._model, self._layer)
        ends = {encoder.tokenizer.cls_token_id, encoder.tokenizer.sep_token_id}
        values, cut_short = [], 0
        with ProgressBar(self.name, len(segments)) as bar:
            for chunk in chunks(segments, _SEGMENTS_AT_ONCE):
                encoded = encoder([text for row in chunk for text in (row.translated_text, row.reference_text)])
                for row in chunk:
                    output, reference = encoded[row.translated_text], encoded[row.reference_text]
                    values.append(_f1(output, reference, ends))
                    cut_short += output.is_cut_short or reference.is_cut_short
                bar.advance(len(chunk))
        signature = (
            f"model:{Path(self._model).name}|layer:{self._layer}|value:F1|idf:no|rescaled:no"
            f"|transformers:{version('transformers')}"
        )
        return Scored(values, signature, cut_short_warning(self.name, cut_short, len(segments), encoder.max_tokens))


def _f1(output: "Subwords", reference: "Subwords", ends: set[int]) -> float:
    """The marks at a text's ends can be another subword's best match, but their own matches do not count."""
    output_counts, reference_counts = ([token not in ends for token in side.ids] for side in (output, reference))
    if not any(output_counts) or not any(reference_counts):
        return 0.0
    of_output, of_reference = best_matches(output.vectors, reference.vectors)
    precision = of_output.cosines[output_counts].mean()
    recall = of_reference.cosines[reference_counts].mean()
    return float(2 * precision * recall / (precision + recall))
