"""Low-rank adapters, by peft. They are put into a model's own linear layers, so our layers run them too."""

import warnings
from pathlib import Path
from typing import Any

import peft

from corpusbuild.neural.hub import Origin


def add_adapter(model: Any, rank: int, base: Origin) -> Any:
    """Freeze the model. Return the peft model around it, which saves the adapter."""
    config = peft.LoraConfig(
        task_type="SEQ_2_SEQ_LM" if model.config.is_encoder_decoder else "CAUSAL_LM",
        r=rank,
        lora_alpha=2 * rank,
        target_modules="all-linear",
    )
    # It remarks on each layer of GPT-2's kind.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        adapted = peft.get_peft_model(model, config)
    stored = adapted.active_peft_config
    stored.base_model_name_or_path, stored.revision = base
    # A set would be written in another order by every process.
    stored.target_modules = sorted(stored.target_modules)
    return adapted


def save_adapter(adapted: Any, folder: Path) -> None:
    adapted.save_pretrained(folder, save_embedding_layers=False)
    # An empty form for the hub.
    (folder / "README.md").unlink(missing_ok=True)


def merged(model: Any, adapter: str) -> Any:
    """Return the model with that folder's adapter added into its weights, all of which can then be trained."""
    with warnings.catch_warnings():
        # peft would go on with an adapter that does nothing.
        warnings.filterwarnings("error", "Found missing adapter keys")
        adapted = peft.PeftModel.from_pretrained(model, adapter, torch_device="cpu")
    return adapted.merge_and_unload().requires_grad_(True)
