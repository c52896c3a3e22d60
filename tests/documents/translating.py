"""Documents translated by a function, in place of a model."""

from collections import Counter

import numpy as np

from corpusbuild.documents.blocks import replaced
from corpusbuild.languages.words import TOKEN
from corpusbuild.workspace.direction import Direction


def by_letters(source, target):
    """Links the words that differ only in case."""
    ours, theirs = (TOKEN.findall(text.upper()) for text in (source, target))
    return np.array([[float(one == other) for other in theirs] for one in ours])


def translated(document, change, language="fr", aligner=by_letters, by_paragraph=False):
    """Its lines, and how many marks found no place."""
    blocks, results = document.blocks("en", Counter()), []
    for block in blocks:
        sources = block.sources("en")
        sources = [" ".join(sources)] if by_paragraph and sources else sources
        results.append(block.rewritten([(own, change(own)) for own in sources], Direction("en", language), aligner))
    return replaced(document.lines, blocks, results), sum(result.unplaced for result in results)
