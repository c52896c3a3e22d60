"""What can be known of a model without loading it, or torch."""

import json
from pathlib import Path

from pydantic import BaseModel

T5_TYPES = ("t5", "mt5", "umt5")


class Conventions(BaseModel):
    """How a model is told its task, or which languages to translate between."""

    prefix: str = ""
    source_code: str | None = None
    target_code: str | None = None


def model_type_of(name: str | Path) -> str:
    """Of a hub name or a folder. Call it under `loading_model`."""
    config = Path(name) / "config.json"
    if not Path(name).is_dir():
        from huggingface_hub import hf_hub_download

        config = Path(hf_hub_download(str(name), config.name))
    return json.loads(config.read_bytes())["model_type"]
