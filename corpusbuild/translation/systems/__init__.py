"""The translation systems, by the name that --system takes."""

from dataclasses import replace

from corpusbuild.core.errors import UsageError
from corpusbuild.core.options import Granularity, choose
from corpusbuild.translation.systems.baseline import Baseline
from corpusbuild.translation.systems.cache import Cache
from corpusbuild.translation.systems.para2para import Para2Para
from corpusbuild.translation.systems.rst_att import RstAtt
from corpusbuild.translation.systems.rst_graph import RstGraph
from corpusbuild.translation.systems.rst_seq import RstSeq
from corpusbuild.translation.systems.side_constraints import SideConstraints

SYSTEMS: dict[str, Baseline] = {
    "baseline": Baseline(),
    "side-constraints": SideConstraints(),
    "cache": Cache(),
    "para2para": Para2Para(),
    "rst-seq": RstSeq(),
    "rst-att": RstAtt(),
    "rst-graph": RstGraph(),
}


def system_for(name: str, topic_token: bool = False, granularity: Granularity = "tree") -> Baseline:
    system = choose(SYSTEMS, name, "system")
    if granularity != "tree" and name != "rst-att":
        raise UsageError(f"--granularity is for --system rst-att, not {name}.")
    if topic_token and not (system.uses_paragraphs or system.topic_token):
        raise UsageError("--topic-token is for the paragraph systems. For sentences it is --system side-constraints.")
    return replace(system, topic_token=topic_token or system.topic_token, granularity=granularity)
