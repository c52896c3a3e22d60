"""Hu and Wan, section 2.3.1: the source is its bracketed tree."""

from corpusbuild.discourse.formats.bracketed import bracketed
from corpusbuild.discourse.prose import Prose
from corpusbuild.translation.systems.para2para import Para2Para


class RstSeq(Para2Para):
    line_format = ", as its bracketed RST tree"
    max_tokens = 1024

    @property
    def has_trees(self) -> bool:
        return True

    def written(self, source: Prose) -> str:
        return bracketed(source.tree)
