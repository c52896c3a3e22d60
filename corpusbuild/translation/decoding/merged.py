"""A model as a whole transformers folder, with any adapter merged into its weights."""

import shutil
from pathlib import Path

from corpusbuild.core.errors import loading_model
from corpusbuild.translation.card import ModelCard
from corpusbuild.translation.families.pretrained import pretrained_network


def write_merged(model: Path, folder: Path) -> None:
    """Write the model with its card, topics and added weights, so that `translate --model` takes it too."""
    card = ModelCard.load(model)
    with loading_model(model, "{}. Copy the whole folder again, or retrain it."):
        network = pretrained_network(str(model), card.direction, conventions=card.conventions)
    shutil.copytree(model, folder, ignore=shutil.ignore_patterns("adapter_*"), dirs_exist_ok=True)
    network.save(folder)
