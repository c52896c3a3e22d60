"""The aligners, by the name that --method takes."""

from typing import TYPE_CHECKING

from corpusbuild.core.registry import Registry

if TYPE_CHECKING:
    from corpusbuild.alignment.request import Method

METHODS: "Registry[Method]" = Registry(
    "corpusbuild.alignment.aligners",
    {name: f"{name}:METHOD" for name in ("lexical", "embedding", "bleualign", "hunalign")},
)
