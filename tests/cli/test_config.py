"""config.yaml is the one source of settings, and every command that the product prints keeps to it."""

import hashlib
import html
import logging
import os
import re
import shlex
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError, UsageError
from corpusbuild.cli.main import main
from corpusbuild.core import digests
from corpusbuild.core.files import read_yaml
from corpusbuild.neural.presets import load_presets
from corpusbuild.topics import train
from corpusbuild.workspace.graph import STAGE_KINDS, StageKind
from tests.helpers import SAMPLES, mostly_slow, rows, snapshot, write, write_newer_sample

BRIEFLY = {"base": "tiny", "max_steps": 1, "batch_tokens": 300}
COMMAND = re.compile(r"(?:`|<code>|Next: |\")corpusbuild ([a-z-]+ [^`<\"\n]*)")


def config(workdir):
    return read_yaml(workdir / "config.yaml")


def edit(workdir, old, new):
    text = (workdir / "config.yaml").read_text("utf-8")
    assert old in text
    write(workdir / "config.yaml", text.replace(old, new))


def behind(workdir):
    return {stage.stage: stage.reason for stage in corpusbuild.status(workdir=workdir).stages if stage.state != "done"}


def built(result):
    return [stage.stage for stage in result.stages if not stage.up_to_date]


@pytest.fixture(scope="module")
def _whole_once(_aligned_once, tmp_path_factory):
    workdir = shutil.copytree(_aligned_once, tmp_path_factory.mktemp("whole") / "corpus")
    corpusbuild.clean(max_words=14, workdir=workdir)
    corpusbuild.train_topics(num_topics=3, iterations=2, workers=1, workdir=workdir)
    corpusbuild.parse_discourse(parser="sentences", max_tokens=40, workers=1, workdir=workdir)
    corpusbuild.train_mt(system="side-constraints", **BRIEFLY, workdir=workdir)
    corpusbuild.train_mt(system="para2para", name="second", **BRIEFLY | {"base": "side-constraints"}, workdir=workdir)
    for model in ("side-constraints", "second"):
        corpusbuild.evaluate(model=model, beam_size=1, workdir=workdir)
    return workdir


@pytest.fixture
def whole(_whole_once, tmp_path):
    """Every kind of stage, none with default settings, in a folder whose name needs quotes."""
    return shutil.copytree(_whole_once, tmp_path / "my corpus")


def shown(capsys, arguments):
    capsys.readouterr()
    with pytest.raises(SystemExit) as ended:
        main(arguments)
    return ended.value.code, "".join(capsys.readouterr())


def printed_commands(workdir, capsys):
    """Those of `status`, of the report, and of the errors of commands that need the stale stages."""
    texts = [shown(capsys, ["status", "--workdir", str(workdir)])[1]]
    texts.append(html.unescape(corpusbuild.report(workdir=workdir).read_text("utf-8")).replace("\\u0027", "'"))
    for attempt in ("train-mt --system cache --base tiny", "train-mt --system rst-att --base tiny"):
        code, text = shown(capsys, [*attempt.split(), "--max-tokens", "1", "--workdir", str(workdir)])
        assert code
        texts.append(text)
    of_stages = {
        f"{stage.command} --workdir {shlex.quote(str(workdir))}"
        for stage in corpusbuild.status(workdir=workdir).stages
        if stage.state != "done"
    }
    return sorted(
        {
            command
            for text in texts
            for command in COMMAND.findall(text)
            if "--workdir" in command or pytest.fail(command)
        }
        | of_stages
    )


def newer_dump(workdir):
    corpusbuild.extract(write_newer_sample(workdir.parent), workers=1, workdir=workdir)


def other_threshold(workdir):
    corpusbuild.clean(max_words=12, workdir=workdir)


def damage(workdir):
    write(next(workdir.glob("topics/**/map.json")), "{}")
    write(next(workdir.glob("translations/second/test/*")), "")


@pytest.mark.parametrize("change", mostly_slow([newer_dump, other_threshold, damage], newer_dump, other_threshold))
def test_every_printed_command_works_and_changes_no_setting(whole, capsys, change):
    change(whole)
    settings = (whole / "config.yaml").read_text("utf-8")
    commands = printed_commands(whole, capsys)
    assert len(commands) >= 4
    stale = shutil.copytree(whole, whole.with_name("stale"))
    for command in commands:
        shutil.rmtree(whole)
        shutil.copytree(stale, whole)
        code, text = shown(capsys, shlex.split(command))
        assert (code, (whole / "config.yaml").read_text("utf-8")) == (0, settings), (command, text)
        if command.startswith("run"):
            assert not behind(whole)


def test_a_bare_command_keeps_its_entry_and_an_option_changes_only_itself(whole):
    before = config(whole)
    results = [corpusbuild.train_topics(workdir=whole), corpusbuild.train_mt(workdir=whole)]
    results += [*corpusbuild.parse_discourse(workdir=whole), corpusbuild.train_mt(name="second", workdir=whole)]
    results += [*corpusbuild.extract(workdir=whole), *corpusbuild.align(workdir=whole)]
    assert all(result.up_to_date for result in results) and config(whole) == before
    corpusbuild.train_topics(seed=1, workers=1, workdir=whole)
    assert config(whole) == before | {"topics": before["topics"] | {"seed": 1}}
    corpusbuild.train_topics(iterations=2, reset=True, workers=1, workdir=whole)
    assert config(whole)["topics"] == before["topics"] | {"num_topics": None}


def test_a_bare_training_means_the_only_model_and_never_guesses_among_several(themed):
    corpusbuild.train_mt(system="cache", **BRIEFLY, workdir=themed)
    assert corpusbuild.train_mt(max_steps=0, workdir=themed).stage == "models/cache"
    assert [config(themed)["train-mt"][key] for key in ("system", "base", "max_steps")] == ["cache", "tiny", 0]
    corpusbuild.train_mt(system="baseline", base="tiny", max_steps=0, workdir=themed)
    with pytest.raises(UsageError, match=r"several models \(cache, baseline\)"):
        corpusbuild.train_mt(workdir=themed)
    assert corpusbuild.status(workdir=themed).next_command == "evaluate --model baseline"


def test_a_newer_dump_keeps_each_languages_options_and_brings_its_links(workdir, tmp_path):
    rules = write(tmp_path / "rules.yaml", "end_matter: [Scientific work]\n")
    old, new = (shutil.copytree(SAMPLES, tmp_path / name) for name in ("old", "new"))
    for folder in (old, new):
        (folder / "frwiki-sample-langlinks.sql").rename(folder / "frwiki-latest-langlinks.sql")
    corpusbuild.extract(old / "enwiki-sample.xml", all_articles=True, rules=rules, workers=1, workdir=workdir)
    corpusbuild.extract(old / "frwiki-sample.xml", lists=False, workers=1, workdir=workdir)
    corpusbuild.pair(workdir=workdir)
    updated = corpusbuild.extract(sorted(new.glob("*.xml")), workdir=workdir)
    english, french = config(workdir)["extract"]
    assert all(result.up_to_date for result in updated)
    assert (english["all_articles"], english["rules"], french["lists"]) == (True, [str(rules)], False)
    assert config(workdir)["pair"]["links"] == [str(new / "frwiki-latest-langlinks.sql")]


def test_run_says_what_it_will_redo_and_redoes_only_that(whole, caplog):
    caplog.set_level(logging.INFO, "corpusbuild")
    assert built(corpusbuild.run(workdir=whole)) == []
    edit(whole, "num_topics: 3", "num_topics: 2  # Three were too many.")
    assert behind(whole) == {"topics/fr-en/section": "num_topics is 2 in config.yaml, and was 3"}
    caplog.clear()
    result = corpusbuild.run(workdir=whole)
    assert caplog.messages[0].startswith("To be built: topics/fr-en/section")
    assert "models/side-constraints, models/second" in caplog.messages[1]
    assert built(result) == ["topics/fr-en/section", "models/side-constraints", "models/second"]
    assert len(result.evaluations) == 2 and not behind(whole)
    corpusbuild.train_topics(seed=1, workers=1, workdir=whole)
    assert "# Three were too many." in (whole / "config.yaml").read_text("utf-8")


def test_entries_that_are_written_by_hand_are_built_and_completed(themed):
    text = (themed / "config.yaml").read_text("utf-8")
    added = "Train-MT:\n  - {system: baseline, base: tiny, Max-Steps: 0}\nevaluate: {beam_size: 1}\nreport:\n"
    write(themed / "config.yaml", "\ufeff" + (text + added).replace("\n", "\r\n"))
    result = corpusbuild.run(workdir=themed)
    assert (built(result), len(result.evaluations), len(result.reports)) == (["models/baseline"], 1, 1)
    assert (config(themed)["Train-MT"]["name"], config(themed)["evaluate"]["model"]) == ("baseline", "baseline")
    assert not behind(themed)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("num_topics: 2", "num_topic: 2", "Did you mean num_topics"),
        ("num_topics: 2", "num_topics: many", "num_topics cannot be 'many'"),
        ("topics:\n", "topic:\n", "Did you mean topics"),
        ("topics:\n", "topics: [\n", "not valid YAML"),
    ],
)
def test_a_slip_in_the_file_is_named(themed, old, new, message):
    edit(themed, old, new)
    for command in (corpusbuild.status, corpusbuild.run):
        with pytest.raises(UsageError, match=rf"config\.yaml.*{message}"):
            command(workdir=themed)


def test_a_refused_command_leaves_the_file_as_it_was(whole):
    before = snapshot(whole)
    for refused in (
        lambda: corpusbuild.clean(max_words=1, min_score=1, workdir=whole),
        lambda: corpusbuild.train_mt(name="third", base="tiny", max_tokens=1, workdir=whole),
        lambda: corpusbuild.train_mt(name="second", max_tokens=1, workdir=whole),
    ):
        with pytest.raises(CorpusbuildError):
            refused()
    assert snapshot(whole)["config.yaml"] == before["config.yaml"]


def test_run_finishes_an_interrupted_command_with_its_options(themed, monkeypatch):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(train, "_write_map", interrupted)
        corpusbuild.train_topics(num_topics=3, workers=1, workdir=themed)
    assert corpusbuild.run(workdir=themed).stages[0].kept["topics"] == 3


def test_commands_side_by_side_keep_each_others_entries(themed):
    with ThreadPoolExecutor() as threads:
        calls = [
            threads.submit(corpusbuild.train_topics, level="document", iterations=2, workers=1, workdir=themed),
            threads.submit(corpusbuild.parse_discourse, parser="none", workers=1, workdir=themed),
            threads.submit(corpusbuild.parse_discourse, parser="none", langs="en-fr", workers=1, workdir=themed),
        ]
    assert all(call.result() for call in calls)
    assert [len(config(themed)[section]) for section in ("topics", "discourse")] == [2, 2]


def test_a_changed_preset_or_method_makes_its_results_stale(whole, monkeypatch):
    monkeypatch.setitem(load_presets(), "tiny", load_presets()["tiny"].model_copy(update={"patience": 1}))
    monkeypatch.setitem(STAGE_KINDS, "pairs", StageKind("pair", 99))
    assert list(behind(whole)) == ["pairs/fr-en", "models/side-constraints"]


def test_a_copy_is_independent_and_inputs_may_be_deleted(whole, _whole_once, themed):
    assert str(_whole_once) not in (whole / "config.yaml").read_text("utf-8")
    line = write(themed.parent / "train.de-en", "a\tb\tc\tEr geht.\tHe goes.\n")
    corpusbuild.import_corpus(line, format="wikibio", workdir=themed)
    line.unlink()
    shutil.rmtree(themed / "parallel/de-en")
    assert built(corpusbuild.run(workdir=themed)) == ["parallel/de-en"]
    assert len(rows(themed / "parallel/de-en")) == 1 and not behind(themed)


def test_run_takes_in_an_imported_file_that_has_changed(workdir, tmp_path):
    first = write(tmp_path / "train.de-en", "a\tb\tc\tEr geht.\tHe goes.\n")
    corpusbuild.import_corpus(first, format="wikibio", workdir=workdir)
    corpusbuild.import_corpus(write(tmp_path / "dev.de-en", "d\te\tf\tJa.\tYes.\n"), format="wikibio", workdir=workdir)
    before = config(workdir)
    write(first, "a\tb\tc\tSie geht.\tShe goes.\n")
    assert behind(workdir) == {"imported/de-en": "train.de-en has changed"}
    corpusbuild.run(workdir=workdir)
    assert [row["target_text"] for row in rows(workdir / "parallel")] == ["She goes.", "Yes."]
    assert config(workdir) == before


def test_run_never_scores_an_old_file_against_a_new_corpus(aligned, tmp_path):
    texts = [row["target_text"] for row in rows(aligned / "parallel/fr-en/test")]
    corpusbuild.evaluate(translations=write(tmp_path / "theirs.txt", "\n".join(texts)), workdir=aligned)
    corpusbuild.clean(max_words=20, workdir=aligned)
    assert corpusbuild.run(workdir=aligned).evaluations == []
    assert "score a new one" in behind(aligned)["translations/theirs/test"]


def test_an_idle_command_hashes_nothing_and_still_sees_a_change(whole, monkeypatch):
    time.sleep(0.05)
    corpusbuild.compare(samples=10, workdir=whole)
    hashed = []
    file_digest = hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda file, name: hashed.append(file) or file_digest(file, name))
    # As in a new process.
    monkeypatch.setattr(digests, "_known", {})
    corpusbuild.compare(samples=10, workdir=whole)
    assert hashed == []
    shard = next(whole.glob("parallel/fr-en/test/*"))
    times = shard.stat()
    write(shard, shard.read_bytes()[::-1])
    os.utime(shard, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert "missing or changed" in behind(whole)["parallel/fr-en"]
