"""Dobreva et al., section 4.2.1: the source opens with a token for its section's topic."""

from collections.abc import Sequence

from corpusbuild.core.options import Granularity, Level
from corpusbuild.translation.systems.system import System


class SideConstraints(System):
    options = ("topic_token",)

    def __init__(
        self, name: str, level: Level, topic_token: bool, granularity: Granularity, context: Sequence[str] = ()
    ) -> None:
        super().__init__(name, level, True, granularity, context)
