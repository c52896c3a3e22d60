"""Our BERTScore beside the reference library's, which must be installed: python -m benchmarks.bertscore"""

from itertools import islice

import bert_score
import numpy as np

from benchmarks.data import DATA
from corpusbuild.core.files import read_lines
from corpusbuild.evaluation.scorers.bertscore import DEFAULT_MODEL, BertScore
from corpusbuild.workspace.schemas import Translation

LINES = 30
# The second of each stands for a system's output.
PAIRS = [("ref.fra", "src.eng"), ("ref.zho-CN", "ref.bul"), ("ref.deu", "ref.deu")]


def main():
    references, outputs = (
        [
            line
            for name in side
            for line in islice(read_lines(DATA / f"corpora/ntrex/newstest2019-{name}.txt.xz"), LINES)
        ]
        for side in zip(*PAIRS, strict=True)
    )
    outputs[-LINES:] = [" ".join(line.split()[::2]) for line in outputs[-LINES:]]
    ours = BertScore("")([Translation("d", 0, None, "", *pair) for pair in zip(references, outputs, strict=True)])
    *_, theirs = bert_score.score(outputs, references, model_type=DEFAULT_MODEL, num_layers=9)
    print(f"{len(outputs)} segments; largest difference {np.abs(ours.values - theirs.numpy()).max():.1e}")


if __name__ == "__main__":
    main()
