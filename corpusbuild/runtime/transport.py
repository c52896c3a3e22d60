"""Values on their way to a worker, which may stand in another folder."""

import io
import pickle
from pathlib import Path
from typing import Any

import cloudpickle


class _Packer(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        return (Path, (str(value.absolute()),)) if isinstance(value, Path) else super().reducer_override(value)


def packed(value: Any) -> bytes:
    """Every path in it becomes absolute."""
    content = io.BytesIO()
    _Packer(content).dump(value)
    return content.getvalue()


def unpacked(content: bytes) -> Any:
    return pickle.loads(content)
