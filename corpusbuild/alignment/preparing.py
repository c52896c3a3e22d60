"""From the settings that `align` and `align-text` share to the aligner that they ask for."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from corpusbuild.alignment.aligners.embedding import EmbeddingAligner
from corpusbuild.alignment.aligners.lexical import learn_bilingual_model
from corpusbuild.alignment.embeddings.encoder import DEFAULT_MODEL, Encoder
from corpusbuild.alignment.equivalence.rating import Rater, RatingAligner, has_sharp_lexicon
from corpusbuild.alignment.evidence.dictionary import read_dictionary
from corpusbuild.alignment.evidence.meaning import UNRELATED, Scale
from corpusbuild.alignment.methods import METHODS
from corpusbuild.alignment.request import Documents, Prepared, Request
from corpusbuild.alignment.settings import AlignerSettings
from corpusbuild.workspace.direction import Direction
from corpusbuild.workspace.workdir import Workdir


def request_for(settings: AlignerSettings, direction: Direction, workdir: Workdir, **further: Any) -> Request:
    entries = [] if settings.dictionary is None else read_dictionary(Path(settings.dictionary).expanduser(), direction)
    folder = settings.model and workdir.model_folder(settings.model)
    model = None if settings.model is None else str(folder.absolute() if folder else settings.model)
    return Request(direction, workdir / "cache", settings.one_to_one, entries, model, **further)


def prepare_aligner(settings: AlignerSettings, request: Request, documents: Documents) -> Prepared:
    """Return the method's aligner, whose beads then get their equivalence."""
    method = METHODS[settings.method]
    # To a method that translates, --model is the translator.
    naming_encoder = replace(request, model=None) if "translation" in method.options else request
    encoder = encoder_for(naming_encoder) if settings.verify or method.always_verifies else None
    prepared = method.prepare(request, documents)
    rater = Rater(prepared.bilingual_model or learn_bilingual_model(request, documents), encoder)
    if encoder and not method.always_verifies and has_sharp_lexicon(rater.bilingual_model):
        rater = replace(rater, only_in_doubt=True)
    elif encoder and method.verifies_in_search:
        scale = Scale.of(encoder)
        aligner = EmbeddingAligner(rater.bilingual_model, encoder, scale, request.one_to_one, candidates_only=True)
        prepared = replace(prepared, aligner=aligner)

    def usual_match() -> float:
        return RatingAligner.of(prepared.aligner, rater, documents.sample).rater.usual_match

    if encoder:
        rater = replace(rater, usual_match=documents.learned("usual match", usual_match))
    return replace(prepared, aligner=RatingAligner(prepared.aligner, rater))


def encoder_for(request: Request) -> Encoder:
    encoder = Encoder(request.model or DEFAULT_MODEL, request.cache / "embeddings")
    # Now, so that a model that cannot be loaded is noticed before the long work.
    encoder(UNRELATED)
    return encoder
