import pytest

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.evaluation.metrics.cohesion import CONSISTENCY, PRONOUNS
from corpusbuild.evaluation.metrics.facts import NAMES, NUMBERS
from corpusbuild.evaluation.segments import merged
from corpusbuild.workspace.schemas import Translation
from tests.helpers import write


def translated(*texts):
    return [Translation(f"d{number}", 0, None, "", *pair) for number, pair in enumerate(texts)]


def test_pronouns_count_by_gender_within_their_segment():
    rows = translated(("She saw her son.", "She saw his son."), ("He left.", "The man left."), ("Rain.", "They say."))
    assert PRONOUNS.score(rows, "en").value == pytest.approx(100 * 2 * 1 / (3 + 3))
    with pytest.raises(CorpusbuildError, match="pronouns of 'fi' are not known"):
        PRONOUNS.score(rows, "fi")


def test_consistency_is_over_the_terms_that_the_output_has_at_least_once():
    rows = translated(
        ("Saicho came. Saicho prayed. Saicho built a temple.", "Saicho came. Saicho prayed. Saisumi built a temple."),
        ("Kukai came. Kukai saw a temple.", "Sorami came. Sorami saw a temple."),
    )
    assert CONSISTENCY.score(rows, "en").value == pytest.approx(100 / 3)


@pytest.mark.parametrize("is_joined", [False, True])
def test_a_loop_is_no_consistency(is_joined):
    def consistency(*outputs):
        references = ["Saicho came.", "Saicho prayed.", "Saicho left."]
        rows = [Translation("d", at, None, "", *pair) for at, pair in enumerate(zip(references, outputs, strict=True))]
        return CONSISTENCY.score([merged(rows)] if is_joined else rows, "en").value

    assert consistency("Saicho came, Saicho came, Saicho came.", "Saisumi prayed.", "Saisumi left.") == 0
    assert consistency("Saicho came.", "Saicho prayed.", "Saicho left.") == 100


def test_compare_finds_the_system_that_keeps_its_pronouns_and_names(tmp_path, workdir):
    names = [f"Ka{first}{second}o" for first in "bdgh" for second in "lmnr"]
    pages = [(name, f"{name} {verb}, and she was glad.") for name in names for verb in ("came", "wrote", "left")]
    text = "".join(f"{name}\ta\ta\tphrase {number}\t{line}\n" for number, (name, line) in enumerate(pages))
    corpusbuild.import_corpus(write(tmp_path / "test.fr-en", text), format="wikibio", workdir=workdir)
    right = [line for _, line in pages]
    wrong = [line.replace("o left, and she", "u left, and he") for line in right]
    for name, lines in (("baseline", wrong), ("context", right)):
        corpusbuild.evaluate(translations=write(tmp_path / name, "\n".join(lines)), workdir=workdir)
    for metric, lower in (("Pronouns", 200 / 3), ("consistency", 100 / 3)):
        baseline, context = corpusbuild.compare(metric=metric, workdir=workdir).scores
        assert (baseline.value, context.value) == pytest.approx((lower, 100)) and context.p_value < 0.01
    with pytest.raises(UsageError, match="side by side"):
        corpusbuild.evaluate(translations=tmp_path / "context", metric="pronouns", workdir=workdir)


def test_numbers_and_names_count_where_source_and_reference_share_them():
    source, reference = (
        "In 1901 Dvořák left London with 1,200 men.",
        "En 1901, Dvořák quitte Londres avec 1 200 hommes.",
    )
    rows = [
        Translation("d", 0, None, source, reference, "En 1910, Dvoák quitte Londres avec 1200 hommes."),
        Translation("d", 1, None, "Curie won in 1903.", "Curie于1903年获奖。", "Curie在1903年获奖。"),
    ]
    assert (NUMBERS.score(rows, "fr").value, NAMES.score(rows, "fr").value) == pytest.approx((200 / 3, 50))
