"""The translation systems, by the name that --system takes. A new one is a subclass of `System`, and a line here."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from corpusbuild.core.options import Form, Granularity, Level, choose
from corpusbuild.core.registry import Registry

if TYPE_CHECKING:
    from corpusbuild.translation.card import ModelCard
    from corpusbuild.translation.systems.system import System

SYSTEMS: "Registry[type[System]]" = Registry(
    __name__,
    {
        "baseline": "system:System",
        "side-constraints": "side_constraints:SideConstraints",
        "concatenation": "concatenation:Concatenation",
        "cache": "cache.system:Cache",
        "para2para": "para2para:Para2Para",
        "rst-seq": "rst_seq:RstSeq",
        "rst-att": "rst_att:RstAtt",
        "rst-graph": "rst_graph:RstGraph",
    },
)
# The systems that have a gated form beside the joined one above.
GATED_SYSTEMS: "Registry[type[System]]" = Registry(
    __name__, {"para2para": "gated:Gated", "rst-att": "rst_att:GatedRstAtt", "rst-graph": "rst_graph:GatedRstGraph"}
)


def system_for(
    name: str,
    level: Level = "section",
    topic_token: bool = False,
    granularity: Granularity = "tree",
    context: Sequence[str] = (),
    form: Form = "joined",
) -> "System":
    return choose(GATED_SYSTEMS if form == "gated" else SYSTEMS, name, "system")(
        name, level, topic_token, granularity, context
    )


def system_of(card: "ModelCard") -> "System":
    system = system_for(card.system, card.level, card.topic_token, card.granularity, card.context, card.form)
    return system if card.is_trained else system_for(system.plain)
