import json
import random

import pytest

import corpusbuild
from corpusbuild.cleaning.correcting import APPLIED, stored_file
from corpusbuild.cleaning.corrections import read_corrections
from corpusbuild.reporting.thresholds import sweeps
from corpusbuild.workspace.corpus import Corpus
from corpusbuild.workspace.workdir import Workdir
from tests.alignment.samples import FRENCH, TRANSLATED
from tests.helpers import rows, write


def records(draw):
    """Repeats, near repeats and leaks whose scores differ, so that a threshold decides which of them stays."""
    for split, count in (("train", 50), ("test", 4)):
        for number in range(count):
            french, english = draw.choice([*zip(FRENCH, TRANSLATED, strict=True), ("1", "2")])
            ending = draw.choice(["", "", " Ah.", f" Ah, {draw.randrange(9)}."])
            measures = {"score": draw.randrange(11) / 10, "equivalence": draw.randrange(4, 11) / 10}
            texts = {"fr": french + ending, "en": english + ending}
            yield {"split": split, "document_id": f"{split} {number // 10}", **texts, **measures}


@pytest.mark.parametrize(("seed", "keep_held_out"), [(0, False), (1, True)])
def test_each_position_keeps_the_passages_that_clean_keeps(tmp_path, workdir, seed, keep_held_out):
    given = list(records(random.Random(seed)))
    file = write(tmp_path / "a.jsonl", "\n".join(map(json.dumps, given)))
    corpusbuild.import_corpus(file, format="jsonl", workdir=workdir)
    texts = [{"source": french, "target": english} for french, english in zip(FRENCH, TRANSLATED, strict=True)]
    decisions = [texts[0] | {"decision": "accept"}, texts[1] | {"decision": "reject"}]
    decisions.append(texts[2] | {"decision": "edit", "new_target": TRANSLATED[3]})
    corrections = write(tmp_path / "fixes.json", json.dumps({"langs": "fr-en", "decisions": decisions}))
    corpusbuild.clean(corrections=corrections, keep_held_out=keep_held_out, workdir=workdir)
    corpus = Corpus.open(Workdir(workdir), None)
    applied = read_corrections(stored_file(corpus.workdir, corpus.manifest, APPLIED), corpus.direction)
    swept = list(sweeps(corpus, applied, {row["document_id"] for row in rows(workdir / "imported")}))
    assert [sweep.measure for sweep in swept] == ["score", "equivalence"]
    assert any(len(turns) > 2 or turns[:1] > [0] for turns in swept[0].turns.values())
    for sweep in swept:
        for position in (0, 30, 70, 71, 100):
            thresholds = {"min_score": 0.5, "min_equivalence": 0.7, f"min_{sweep.measure}": position / 100}
            corpusbuild.clean(**thresholds, workdir=workdir)
            kept = rows(workdir / "parallel")
            promised = {place for place, turns in sweep.turns.items() if sum(at <= position for at in turns) % 2}
            assert promised == {(row["document_id"], *row["source_sentence_indices"]) for row in kept}
            assert sweep.counts[position] == len(kept)
