"""The translation systems, by the name that --system takes. A new one is a subclass of `System`, and a line here."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from corpusbuild.core.options import Granularity, Level, choose
from corpusbuild.core.registry import Registry

if TYPE_CHECKING:
    from corpusbuild.translation.card import ModelCard
    from corpusbuild.translation.systems.system import System

SYSTEMS: "Registry[type[System]]" = Registry(
    __name__,
    {
        "baseline": "system:System",
        "side-constraints": "side_constraints:SideConstraints",
        "cache": "cache.system:Cache",
        "para2para": "para2para:Para2Para",
        "rst-seq": "rst_seq:RstSeq",
        "rst-att": "rst_att:RstAtt",
        "rst-graph": "rst_graph:RstGraph",
    },
)


def system_for(
    name: str,
    level: Level = "section",
    topic_token: bool = False,
    granularity: Granularity = "tree",
    context: Sequence[str] = (),
) -> "System":
    return choose(SYSTEMS, name, "system")(name, level, topic_token, granularity, context)


def system_of(card: "ModelCard") -> "System":
    system = system_for(card.system, card.level, card.topic_token, card.granularity, card.context)
    return system if card.is_trained else system_for(system.plain)
