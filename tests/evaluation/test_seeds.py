"""A star stands for a difference that holds across documents and seeds."""

import numpy as np
import pytest
from scipy.stats import ttest_1samp, ttest_ind

import corpusbuild
from corpusbuild.evaluation.comparison import compared
from corpusbuild.evaluation.metrics.metric import Statistics
from corpusbuild.evaluation.seeds import SeedGroup
from corpusbuild.evaluation.segment_scores import SegmentScore
from corpusbuild.evaluation.significance import welch_p_value
from tests.translation.families import marian, save_base


def p_value(first, second, is_trained=True):
    """Each system has a table of scores, as [seed, document, segment]."""
    runs = {
        f"{name}{seed}": [
            SegmentScore(str(document), at, None, 1, value) for (document, at), value in np.ndenumerate(own)
        ]
        for name, table in (("a", first), ("b", second))
        for seed, own in enumerate(table)
    }
    groups = [SeedGroup([run for run in runs if run[0] == name], is_trained) for name in "ab"]

    def statistics(rows):
        return Statistics.of_fractions(((row.value, 1) for row in rows), "")

    return compared("fr-en", "test", "mean", runs, groups, "a0", statistics, 100).scores[-1].p_value


@pytest.mark.parametrize("shape", [(1, 30, 1), (3, 1, 1)], ids=["documents", "seeds"])
def test_chance_that_a_whole_document_or_run_shares_seldom_earns_a_star(shape):
    random = np.random.default_rng(0)

    def system():
        return random.normal(size=shape) + random.normal(size=(shape[0], 30, 5)) / 10

    found = [p_value(system(), system(), is_trained=shape[0] > 1) for _ in range(100)]
    assert sum(value <= 0.05 for value in found) <= 10
    assert p_value(system(), system() + 10, is_trained=shape[0] > 1) <= 0.05


def test_one_seed_or_few_documents_tell_nothing():
    assert p_value(np.zeros((1, 30, 5)), np.ones((3, 30, 5))) is None
    assert p_value(np.zeros((3, 9, 50)), np.ones((3, 9, 50))) is None


def test_the_test_of_seeds_is_welchs():
    first, second = [24.1, 24.4, 24.2], [24.9, 25.6]
    assert welch_p_value(first, second) == pytest.approx(ttest_ind(first, second, equal_var=False).pvalue)
    assert welch_p_value(first, [23.0]) == pytest.approx(ttest_1samp(first, 23.0).pvalue)


def test_seeds_are_trained_by_one_command_and_compared_as_one_system(themed, tmp_path):
    options = {"system": "baseline", "base": save_base(marian, tmp_path), "max_steps": 8, "workdir": themed}
    options |= {"learning_rate": 1e-2, "batch_tokens": 200}
    results = corpusbuild.train_mt(seeds=2, **options)
    assert [result.stage for result in results] == ["models/baseline", "models/baseline-seed1"]
    assert corpusbuild.train_mt(name="baseline-seed1", workdir=themed).up_to_date
    corpusbuild.train_mt(name="short", **options | {"max_steps": 1})

    def overall(*names):
        comparison = corpusbuild.compare(names, metric="chrF", beam_size=1, samples=20, workdir=themed)
        return comparison.format(), {own.system: own for own in comparison.scores if own.original_language == "all"}

    table, scores = overall()
    assert list(scores) == ["baseline", "short"] and list(scores["baseline"].seeds) == ["baseline", "baseline-seed1"]
    values = list(scores["baseline"].seeds.values())
    assert (scores["baseline"].value, scores["baseline"].spread) == pytest.approx(
        (np.mean(values), np.std(values, ddof=1))
    )
    assert " ± " in table and "With one seed of short, this table cannot tell" in table and "*" not in table
    corpusbuild.train_mt(name="short", seeds=2, workdir=themed)
    table, scores = overall("baseline", "short")
    assert len(scores["short"].seeds) == 2 and 0 < scores["short"].p_value <= 1 and "cannot tell" not in table
    assert list(overall("baseline", "baseline-seed1")[1]) == ["baseline", "baseline-seed1"]
    assert "2 of baseline, 2 of short" in corpusbuild.report(workdir=themed).read_text("utf-8")
    assert {stage.state for stage in corpusbuild.status(workdir=themed).stages} == {"done"}
