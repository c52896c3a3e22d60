"""Every row that a command has acknowledged is there, once, whatever happens to later commands."""

import json
import random
import re
import shutil
import sys
from contextlib import chdir

import pytest

import corpusbuild
from corpusbuild import CorpusbuildError
from corpusbuild.cli.main import main
from corpusbuild.core.digests import file_digest
from corpusbuild.core.files import files_under
from corpusbuild.exchange import importing
from corpusbuild.workspace.locks import finish_interrupted_swaps
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import SAMPLES, mostly_slow, rows, snapshot, write
from tests.runtime.forking import Forked

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these need signals")

TEXTS = {name: [f"Elle a vu {name} {word}." for word in ("hier", "ici", "tard")] for name in ("Anne", "Boris", "Cora")}
IMPORT, MONO = "import --format tsv --split train {}.tsv", "import --format wikibio-mono {}.fr"
CLEAN, EXPORT = "clean --workers 1 --keep not-equivalent", "export --output out --format {}"
EXTRACT = f"extract --workers 1 --dump {SAMPLES}/enwiki-sample.xml --dump {SAMPLES}/frwiki-sample.xml"
ALIGN = f"align --workers 1 --links {SAMPLES}/frwiki-sample-langlinks.sql"
TRAIN = "train-mt --base tiny --system baseline --max-steps {}"
EVALUATE = "evaluate --split train --translations {}.txt"
TWO = [IMPORT.format("Anne"), IMPORT.format("Cora")]
# What has been done, and the command that is then stopped.
STOPPED = {
    "first import": ([], IMPORT.format("Anne")),
    "import": (TWO, IMPORT.format("Boris")),
    "import over a cleaned corpus": ([*TWO, CLEAN], IMPORT.format("Boris")),
    "import --replace": ([*TWO, CLEAN], IMPORT.format("Boris") + " --replace"),
    "monolingual import": ([MONO.format("Anne"), MONO.format("Cora")], MONO.format("Boris")),
    "clean": (TWO, CLEAN),
    "export": ([TWO[0], EXPORT.format("moses"), TWO[1]], EXPORT.format("moses")),
    "extract": ([EXTRACT], f"{EXTRACT} --no-lists"),
    "align": ([EXTRACT, ALIGN], f"{ALIGN} --one-to-one"),
    "topics": (TWO, "topics --workers 1 --iterations 2 --num-topics 2"),
    "discourse": (TWO, "discourse --workers 1 --parser sentences"),
    "train-mt": ([*TWO, TRAIN.format(1)], TRAIN.format(2)),
    "evaluate": ([TWO[0], EVALUATE.format("Anne")], EVALUATE.format("Cora")),
    "judge": ([TWO[0], EVALUATE.format("Anne"), EVALUATE.format("Cora")], "judge Anne Cora --split train"),
    "report": (TWO, "report"),
}
# Every stop is inspected, and so many seeded ones are also run to their end.
RERUNS = {"extract": 4, "align": 3, "train-mt": 3}
USUAL_RERUNS = 8


def run(command):
    with pytest.raises(SystemExit) as ended:
        main(command.split())
    assert not ended.value.code


def start(folder, mode, value, command):
    return Forked("tests.runtime.watched_run", mode, value, *command.split(), cwd=folder)


def world(folder, commands):
    for name, texts in TEXTS.items():
        english = [f"She saw {name} {word}." for word in ("yesterday", "here", "late")]
        write(folder / f"{name}.tsv", "fr\ten\n" + "".join(f"{a}\t{b}\n" for a, b in zip(texts, english, strict=True)))
        write(folder / f"{name}.fr", "".join(f"{name}\tVie\t{text}\n" for text in texts))
        write(folder / f"{name}.txt", "\n".join(english))
    with chdir(folder):
        for command in commands:
            run(command)
    return folder


def imported_texts(folder):
    """As the manifests have them."""
    workdir = Workdir(folder / "corpus")
    finish_interrupted_swaps(workdir)
    stages = list(filter(workdir.stages().__contains__, ("imported/fr-en", "monolingual/imported")))
    for stage in stages:
        workdir.require(stage, "rows", "import")
    stored = [row for stage in stages for row in rows(workdir / stage.partition("/")[0])]
    return sorted(row.get("source_text") or row["text"] for row in stored)


def texts_of(*names):
    return sorted(text for name in names for text in TEXTS[name])


def outcome(folder):
    """Manifests and config.yaml name the folder of the inputs, and a report has its charts' dates."""
    skipped = ("corpus/manifests", "corpus/report.html", "corpus/.", "out/README.md")
    files = {name: own for name, own in snapshot(folder).items() if not name.startswith(skipped) and "/." not in name}
    return files | {"corpus/config.yaml": re.sub(r"/\S+/(?=\w+\.)", "", (folder / "corpus/config.yaml").read_text())}


@pytest.mark.parametrize(
    "case", mostly_slow(STOPPED, "import", "import --replace", "monolingual import", "clean", "export", "judge")
)
def test_a_stop_at_any_rename_or_removal_loses_nothing(tmp_path, monkeypatch, case):
    earlier, command = STOPPED[case]
    folder = world(tmp_path / "world", earlier)
    before, models = imported_texts(folder), set(snapshot(folder / "corpus/models").values())
    process = start(folder, "copy", tmp_path / "stops", command)
    assert (process.communicate("q\n")[1].count("Error"), process.returncode) == (0, 0)
    monkeypatch.setattr("sys.stdin", (tmp_path / "world/Anne.txt").open())
    stops = sorted((tmp_path / "stops").iterdir())
    rerun = random.Random(case).sample(stops, min(RERUNS.get(case, USUAL_RERUNS), len(stops)))
    assert rerun
    for stop in stops:
        # Half are first met by a reader, and half by the command itself.
        if stop not in rerun or int(stop.name) % 2:
            assert imported_texts(stop) in (before, imported_texts(folder)), stop
            assert all(own.state != "damaged" for own in corpusbuild.status(workdir=stop / "corpus").stages), stop
        assert models <= set(map(file_digest, files_under(stop))), stop
        if stop in rerun:
            with chdir(stop):
                run(command)
            assert outcome(stop) == outcome(folder), stop
    sys.stdin.close()


def test_after_a_kill_another_import_adds_to_what_was_acknowledged(tmp_path):
    whole = world(tmp_path / "whole", TWO[:1])
    start(
        shutil.copytree(whole, tmp_path / "counted"), "copy", tmp_path / "stops", IMPORT.format("Boris")
    ).communicate()
    for number in random.Random(0).sample(range(1, len(list((tmp_path / "stops").iterdir())) + 1), 6):
        folder = shutil.copytree(whole, tmp_path / str(number))
        process = start(folder, "kill", number, IMPORT.format("Boris"))
        assert (process.communicate()[0], process.returncode) == ("", -9)
        world(folder, TWO[1:])
        assert imported_texts(folder) in (texts_of("Anne", "Cora"), texts_of(*TEXTS))


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("earlier", "commands"),
    [
        (TWO[:1], [IMPORT.format("Boris"), TWO[1]]),
        ([MONO.format("Anne")], [MONO.format("Boris"), MONO.format("Cora")]),
        (TWO, [IMPORT.format("Boris"), CLEAN]),
        ([EXTRACT], [IMPORT.format("Boris"), ALIGN]),
        (TWO, [IMPORT.format("Boris"), EXPORT.format("moses")]),
        (TWO, [EXPORT.format("jsonl"), EXPORT.format("moses")]),
    ],
    ids=["imports", "monolingual imports", "import, clean", "import, align", "import, export", "exports"],
)
def test_commands_run_together_keep_all_that_they_acknowledge(tmp_path, earlier, commands, seed):
    folder = world(tmp_path, earlier)
    processes = [start(folder, "dawdle", seed + at, command) for at, command in enumerate(commands)]
    assert [process.stdout.readline() for process in processes] == ["ready\n"] * 2
    for process in processes[:: 1 - 2 * seed]:
        print(file=process.stdin, flush=True)
    errors = [process.communicate()[1] for process in processes]
    done = [command for command, process in zip(commands, processes, strict=True) if not process.returncode]
    assert done, errors
    assert all(own.returncode == 0 or "Error: " in error for own, error in zip(processes, errors, strict=True)), errors
    assert imported_texts(folder) == texts_of(*(name for name in TEXTS if any(name in own for own in earlier + done)))
    if EXPORT.format("moses") in done:
        assert sorted((folder / "out/train.fr").read_text().splitlines()) in (
            texts_of("Anne", "Cora"),
            texts_of(*TEXTS),
        )
    if EXPORT.format("jsonl") in done:
        assert len((folder / "out/train.jsonl").read_text().splitlines()) == 6


def test_an_import_that_lands_while_another_opens_its_file_stays(tmp_path, monkeypatch):
    folder, hash_files = world(tmp_path, []), importing.data_files

    def slowly(*arguments):
        start(folder, "kill", 0, IMPORT.format("Cora")).communicate()
        return hash_files(*arguments)

    monkeypatch.setattr(importing, "data_files", slowly)
    assert imported_texts(world(folder, TWO[:1])) == texts_of("Anne", "Cora")


@pytest.mark.parametrize(
    ("earlier", "manifest", "command"),
    [
        (TWO, "imported/fr-en", IMPORT),
        ([*TWO, CLEAN], "imported/fr-en", IMPORT),
        ([MONO.format("Anne"), MONO.format("Cora")], "monolingual/imported", MONO),
    ],
)
def test_rows_outlive_their_manifest(tmp_path, earlier, manifest, command):
    folder = world(tmp_path, earlier)
    path = write(folder / f"corpus/manifests/{manifest}.json", '{"format_version": 1, "writ')
    with pytest.raises(CorpusbuildError, match=r"is damaged: it is not JSON .* Delete it"):
        imported_texts(folder)
    path.unlink()
    shard = next(own for own in files_under(folder / "corpus" / manifest.partition("/")[0]) if "cora" in own.name)
    shutil.copy(shard, shard.with_stem(f"{shard.stem} copy"))
    assert imported_texts(world(folder, [command.format("Anne")])) == texts_of("Anne", "Cora")
    kept = Workdir(folder / "corpus").manifest(manifest).tally.kept
    assert (kept["train passages"] + kept["fr sentences"], kept["train documents"] + kept["fr documents"]) == (
        6,
        2 if command == MONO else 6,
    )


def test_strays_are_named_never_read_and_never_deleted(aligned, tmp_path, cli):
    def results(name):
        corpusbuild.export(format="wikibio", output=tmp_path / name, workdir=aligned)
        return snapshot(tmp_path / name), corpusbuild.train_topics(iterations=2, workers=1, workdir=aligned).kept

    clean = results("clean")
    shutil.rmtree(aligned / "manifests/topics")
    copied = [*aligned.rglob("*.parquet"), aligned / "manifests/parallel/fr-en.json"]
    copies = [shutil.copy(path, path.with_stem(f"{path.stem} (1)")) for path in copied if "topics" not in path.parts]
    notes = write(aligned / "parallel/fr-en/notes.txt", "mine")
    write(aligned / "parallel/fr-en/.DS_Store", "")
    assert results("with strays") == clean
    named = {name for stage in corpusbuild.status(workdir=aligned).stages for name in stage.strays}
    assert named == {path.relative_to(aligned).as_posix() for path in (*copies, notes)}
    assert "parallel/fr-en/notes.txt" in cli("status")[1]
    corpusbuild.align(max_words=20, workdir=aligned)
    assert (aligned / "replaced/parallel/fr-en.1/notes.txt").read_text() == "mine"
    assert not any("(1)" in path.name for path in files_under(aligned / "parallel"))


@pytest.mark.parametrize("earlier", [[], TWO[:1]])
def test_run_finishes_an_interrupted_import(tmp_path, earlier):
    start(world(tmp_path, earlier), "kill", 2, IMPORT.format("Boris")).communicate()
    assert corpusbuild.status(workdir=tmp_path / "corpus").next_command == "run"
    assert corpusbuild.status(workdir=world(tmp_path, ["run"]) / "corpus").next_command == "topics"
    assert imported_texts(tmp_path) == texts_of("Boris", *["Anne"] * len(earlier))


@pytest.mark.parametrize("content", ["", "[]", '{"folders": 1}', "[" * 5000])
def test_a_damaged_record_is_named_or_passed_over(tmp_path, content):
    folder = world(tmp_path, [*TWO, EXPORT.format("moses")])
    write(folder / "corpus/.staging/parallel/fr-en/manifest.json", content)
    assert imported_texts(world(folder, [IMPORT.format("Boris")])) == texts_of(*TEXTS)
    write(folder / "out/.corpusbuild-export.json", content)
    with pytest.raises(CorpusbuildError, match=r"export\.json is damaged"):
        corpusbuild.export(format="moses", output=folder / "out", workdir=folder / "corpus")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda sheet: sheet["sample"][0].update(verdict="One"),
            "sample.0.verdict is 'One', not 'Anne', 'Cora' or '='",
        ),
        (lambda sheet: sheet["sample"][1].update(passage_index=None), "sample.1.passage_index is wrong"),
        (lambda sheet: sheet["sample"][1].update(outputs={}), "sample.1 is not about Anne and Cora"),
        (lambda sheet: sheet.update(sentences=None), "sentences is wrong"),
        (lambda sheet: sheet.pop("earlier"), "earlier is missing"),
    ],
)
def test_a_mistyped_sheet_is_refused_and_left_as_it_is(tmp_path, change, message):
    workdir = world(tmp_path, STOPPED["judge"][0]) / "corpus"
    path = corpusbuild.judge("Anne", "Cora", split="train", workdir=workdir).file
    change(sheet := json.loads(path.read_text()))
    write(path, text := "\ufeff" + json.dumps(sheet))
    with pytest.raises(CorpusbuildError, match=message):
        corpusbuild.judge("Anne", "Cora", split="train", workdir=workdir)
    assert path.read_text("utf-8") == text
