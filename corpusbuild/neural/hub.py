"""What can be known of a model without loading it, or torch."""

import json
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from corpusbuild.core.digests import digest, file_digest
from corpusbuild.core.errors import CorpusbuildError

T5_TYPES = ("t5", "mt5", "umt5")
ADAPTER_CONFIG = "adapter_config.json"
WEIGHT_SUFFIXES = (".safetensors", ".bin")

_OF_WEIGHTS = "weights-"
_SECONDS_TO_ANSWER = 10


class Conventions(BaseModel):
    """How a model is told its task, or which languages to translate between."""

    prefix: str = ""
    source_code: str | None = None
    target_code: str | None = None
    # Between the parts of its context. Most encoders' tokenizers would lose a line break.
    separator: str = " | "

    @property
    def names_languages(self) -> bool:
        """It is False for a model of one language pair, which cannot be asked for another."""
        return bool(self.prefix or self.target_code)


class Origin(NamedTuple):
    """A hub name with its commit, or a folder with a digest of its weights."""

    name: str
    revision: str | None = None

    @classmethod
    def of(cls, name: str) -> "Origin":
        """Return the model's origin as it is now. Call it under `loading_model`."""
        if not Path(name).is_dir():
            # The hub's cache has a folder for each commit.
            return cls(name, _config_file(cls(name)).parent.name)
        weights = sorted(path for path in Path(name).iterdir() if path.suffix in WEIGHT_SUFFIXES)
        return cls(str(Path(name).resolve()), _OF_WEIGHTS + digest(list(map(file_digest, weights))))


def adapter_base(name: str | Path) -> Origin | None:
    """Return the model that a folder's adapter belongs to. None if the folder has a whole model."""
    folder = Path(name)
    if (folder / "config.json").is_file() or not (folder / ADAPTER_CONFIG).is_file():
        return None
    config = json.loads((folder / ADAPTER_CONFIG).read_bytes())
    base = Origin(config["base_model_name_or_path"], config.get("revision"))
    if not (base.revision or "").startswith(_OF_WEIGHTS):
        return base
    # The two may have moved together, in a work directory.
    for place in (Path(base.name), folder.resolve().parent / Path(base.name).name):
        if place.is_dir() and Origin.of(str(place)).revision == base.revision:
            return Origin(str(place))
    raise CorpusbuildError(
        f"{name} is an adapter for {base.name}, which is gone or has changed. "
        "Put that model back, there or beside the adapter, or train the adapter again."
    )


def model_type_of(name: str | Path, revision: str | None = None) -> str:
    """Return the model type of a hub name or a folder. Call it under `loading_model`."""
    if base := adapter_base(name):
        return model_type_of(*base)
    return json.loads(_config_file(Origin(str(name), revision)).read_bytes())["model_type"]


def _config_file(model: Origin) -> Path:
    if Path(model.name).is_dir():
        return Path(model.name) / "config.json"
    import huggingface_hub as hub

    if not hub.try_to_load_from_cache(model.name, "config.json", revision=model.revision):
        # A download would try for half a minute, and then not say why it failed.
        url = hub.hf_hub_url(model.name, "config.json", revision=model.revision)
        hub.get_hf_file_metadata(url, timeout=_SECONDS_TO_ANSWER)
    return Path(hub.hf_hub_download(model.name, "config.json", revision=model.revision))
