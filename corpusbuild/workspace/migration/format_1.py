"""Works out config.yaml and the manifests of format 2 from the manifests of format 1.

The defaults and versions here are those of that format. They must not follow later changes.
"""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from corpusbuild.core.digests import digest, file_digest, first_mismatch, model_identity, shortened
from corpusbuild.core.files import read_json, replacing
from corpusbuild.workspace.config import Entry
from corpusbuild.workspace.graph import STAGE_KINDS, kind_of, scope_of
from corpusbuild.workspace.manifest import GIVEN_LEXICON, REVIEW_ORIGINS, Manifest, Shard, Tally, own_biographies_key
from corpusbuild.workspace.migration.recipes import KEEP_OPTIONS
from corpusbuild.workspace.workdir import Workdir

_EXTRACT = {"all_articles": False, "categories": [], "biographies_from": None, "script": "simplified", "lists": True}
_ALIGN = {"method": "lexical", "one_to_one": False, "verify": False, "pairs": "all", "precision": "auto"}
_FILTERS = {"min_score": 0.5, "min_equivalence": 0.7, "max_words": 150, "max_ratio": 2.5}
_SPLITTING = {"min_share": 0.0, "validation_size": 2000, "test_size": 2000, "seed": 0}
_FILTER_ORDER = [
    "little of the article aligned",
    "low score",
    "gap in a sentence",
    "list item against prose",
    "too long",
    "length ratio",
    "no words",
    "untranslated copy",
    "conflicting numbers",
    "wrong language",
    "not equivalent",
    "duplicate",
    "near duplicate",
    "one side is held out",
]
_TOPICS = {"level": "section", "num_topics": None, "alpha": 0.001, "beta": 0.01, "engine": "tomotopy"}
_TOPICS |= {"bilingual": False, "iterations": None, "max_units": 500_000, "seed": 0}
_TRAINING: Entry = dict.fromkeys(("max_steps", "max_epochs", "learning_rate", "batch_tokens"))
_TRAINING |= {"seed": 0, "precision": "auto"}
_TRAIN_MT: Entry = {"langs": None, "system": None, "level": "section", "topic_token": False, "granularity": "tree"}
_TRAIN_MT |= {"context": [], "lora": False, "lora_rank": 16, "accumulate": 1}
_TRAIN_MT |= dict.fromkeys(("max_tokens", "optimiser", "warmup_steps", "label_smoothing", "dropout"))
_TRAIN_MT |= dict.fromkeys(("validate_every", "patience", "average"))
_SYSTEM = {"paragraphs": False, "context": [], "precision": "auto"}
_READING = ("format", "langs", "split", "columns", "max_documents", "every")
# A model's manifest had only a digest of its preset.
_PRESETS = {
    "351c2f7079544d3f2b19475a4afc9c91": "cpu-hour",
    "05833e703a6c5eb88177dc9c9bc32ba5": "fine-tune-causal",
    "a44f6a749064d6e908fa33d443cd32e5": "fine-tune-t5",
    "f58303e28a07d467e54c0222da3f3f19": "fine-tune",
    "0c67cca7f6876f48bf3a2e2a006565fe": "lora",
    "df789bcfde81e9020fe73f4a61b56994": "mbart25",
    "8c468f7416e7340f2727148c3013ebd5": "rst-t5",
    "893ed83605c7dc675928524b6c751235": "small",
    "c59d10e4f0b4a99cce79fc66e6b3b57d": "tiny",
    "02efece6e5c8772bb2e29b7fe6c0dbbc": "transformer-base",
}
_SCRATCH_PRESETS = ("tiny", "cpu-hour", "small", "transformer-base")


class Upgrade(BaseModel):
    old_stages: list[str]
    manifests: list[Manifest]
    # Each with its section.
    entries: list[tuple[str, Entry]]
    # For each new file, the file that it is a link to.
    links: dict[str, str]


class _Call(BaseModel):
    options: dict[str, Any]
    files: dict[str, dict[str, str]] = {}
    gives: list[str] = []


class _OldManifest(BaseModel):
    written_by: str
    stage: str
    command: str
    key: str
    settings: dict[str, Any]
    input_files: dict[str, str]
    input_stages: dict[str, str]
    folders: list[str]
    complete: bool
    tally: Tally
    warnings: list[str]
    details: dict[str, Any]
    files: dict[str, str]
    shards: dict[str, Shard]
    calls: list[_Call] = []

    @property
    def version(self) -> int:
        """Find the stage's version, which was stored only as part of the key. It is 0 if none fits."""
        files = [shortened(value) for value in self.input_files.values()]
        keys = {digest(digest(self.command, n, self.settings), files, self.input_stages): n for n in range(1, 10)}
        return keys.get(self.key, 0)

    def values(self, defaults: Entry) -> Entry:
        return {name: self.settings.get(name, default) for name, default in defaults.items()}


def plan_upgrade(workdir: Workdir) -> Upgrade:
    old = _old_manifests(workdir)
    converter = _Converter(workdir, old)
    # Extractions come first, since the stages that listed their people need their settings.
    order = ["extract", *STAGE_KINDS]
    for stage in sorted(old, key=lambda stage: (order.index(kind_of(stage)), _depth(old, stage), stage)):
        convert: Callable[[_OldManifest], None] = getattr(converter, kind_of(stage))
        convert(old[stage])
    entries = [(section, entry) for (section, _), entry in converter.entries.items()]
    manifests = list(converter.manifests.values())
    return Upgrade(old_stages=list(old), manifests=manifests, entries=entries, links=converter.links)


def keep_training_texts(workdir: Workdir) -> None:
    """Record what each model was trained on, while its corpus still has that text. Its folder stays as it is."""
    import numpy as np

    from corpusbuild.languages.copies import fingerprint
    from corpusbuild.workspace.tables import read_columns, write_array

    old = _old_manifests(workdir)
    for model in (manifest for stage, manifest in old.items() if kind_of(stage) == "models"):
        stage, corpus_digest = next(item for item in model.input_stages.items() if kind_of(item[0]) == "parallel")
        corpus = old.get(stage)
        kept = workdir / f"training_texts/{corpus_digest}.npy"
        if f"{model.stage}/training_text.npy" in model.files:
            continue
        if not model.details["steps"]:
            texts = np.zeros(0, np.uint64)
        elif kept.is_file():
            texts = np.load(kept)
        elif corpus and digest(corpus.files) == corpus_digest and not first_mismatch(workdir.root, corpus.files):
            shards = [workdir / name for name in corpus.files if name.startswith(f"{stage}/train/")]
            rows = read_columns(shards, "source_text", "target_text")
            texts = np.unique(np.fromiter((fingerprint(text) for row in rows for text in row), np.uint64))
        else:
            continue
        with replacing(workdir / f"training_texts/{scope_of(model.stage)}.npy") as path:
            write_array(path, texts)


def _old_manifests(workdir: Workdir) -> dict[str, _OldManifest]:
    stages = set(workdir.stages())
    return {
        stage: read_json(workdir.manifest_path(stage), _OldManifest, "Delete it, and run its command again.")
        for stage, header in workdir.headers().items()
        if stage in stages and (not header or header.format_version == 1)
    }


def _depth(old: dict[str, _OldManifest], stage: str, seen: tuple[str, ...] = ()) -> int:
    """Count the models that a model was trained from, so that its entry comes after theirs."""
    base = f"models/{Path(str(old[stage].details.get('base'))).name}"
    return 1 + _depth(old, base, (*seen, stage)) if kind_of(stage) == "models" and base in old.keys() - {*seen} else 0


class _Converter:
    """It has a method for each kind of stage."""

    def __init__(self, workdir: Workdir, old: dict[str, _OldManifest]) -> None:
        self._workdir = workdir
        self._old = old
        self.manifests: dict[str, Manifest] = {}
        self.entries: dict[tuple[str, str], Entry] = {}
        self.links: dict[str, str] = {}

    def extract(self, old: _OldManifest) -> None:
        language = scope_of(old.stage)
        call = old.calls[-1] if old.calls else _Call(options={})
        humans = self._old.get(f"humans/{language}") if f"humans/{language}" in old.input_stages else None
        partners = self._old.get(f"partners/{language}") if f"partners/{language}" in old.input_stages else None
        people = list(humans.input_files.items()) if humans else []
        files = {
            "dumps": old.input_files,
            "wikidata": dict(people[:1]),
            "links": call.files.get("links") or (partners.input_files if partners else dict(people[1:])),
            "rules": call.files.get("rules", {}),
        }
        settings = {"lang": language} | old.values(_EXTRACT)
        settings["script"] = settings["script"] or "simplified"
        settings["biographies_from"] = partners.settings["from"] if partners else None
        self._add(old, settings, files, resources={"language_rules": old.settings["language_rules"]})
        self._enter("extract", old, settings, files, lists=("dumps", "links", "rules"))

    def humans(self, old: _OldManifest) -> None:
        extraction = self.manifests.get(f"extract/{scope_of(old.stage)}")
        wikidata, *links = old.input_files.items()
        recorded = extraction.input_files.get("links") if extraction else None
        self._add(old, {}, {"wikidata": dict([wikidata])})
        self.manifests[old.stage].input_files |= (
            {"links": found} if (found := recorded or self._paths(dict(links))) else {}
        )

    def partners(self, old: _OldManifest) -> None:
        partner = self.manifests.get(f"extract/{old.settings['from']}")
        resources = {partner.stage: own_biographies_key(partner)} if partner else {}
        self._add(old, {"biographies_from": old.settings["from"]}, {"links": old.input_files}, resources=resources)

    def pairs(self, old: _OldManifest) -> None:
        settings = {"langs": scope_of(old.stage)}
        self._add(old, settings, {"links": old.input_files})
        if not self._is_imported(old):
            entry = self._enter("pair", old, settings, {"links": old.input_files}, lists=("links",))
            entry["links"] = entry["links"] or ([] if old.details.get("links") == "none" else None)

    def alignments(self, old: _OldManifest) -> None:
        settings = {"langs": scope_of(old.stage)} | old.values(_ALIGN)
        files: dict[str, dict[str, str]] = {"dictionary": {}, "translation": {}, "lexicon": {}}
        files["translation" if settings["method"] == "bleualign" else "dictionary"] = old.input_files
        self._set_model(settings, files, "model", old.details.get("model"), old.settings.get("model"))
        derived = {GIVEN_LEXICON: old.settings["lexicon"]} if "lexicon" in old.settings else {}
        self._add(old, settings, files, resources=_scoring_resources(old), derived=derived)
        if not self._is_imported(old):
            self._enter("align", old, settings, files)

    def imported(self, old: _OldManifest) -> None:
        """Until format 1's imports were cleaned, they lay in parallel/. A copy in imported/ was then left over."""
        corpus = self._old.get(f"parallel/{scope_of(old.stage)}")
        if not (corpus and corpus.command == "import"):
            self.monolingual(old)

    def monolingual(self, old: _OldManifest) -> None:
        first_paths = {name: entry["path"] for name, entry in old.details["files"].items()}
        files = {name: {} if path == name else {path: ""} for name, path in first_paths.items()}
        options: dict[str, Any] = {name: entry["content"] for name, entry in old.details["files"].items()}
        for number, call in enumerate(old.calls):
            read = {path: value for found in call.files.values() for path, value in found.items()}
            entry = dict(call.options)
            if kind_of(old.stage) == "imported":
                entry["langs"] = entry["langs"] or scope_of(old.stage)
            for name in call.gives:
                files[name] = _files_of_source(first_paths[name], read, first_paths.values())
                # Release 0.1.0 took the machine's variant of a TMX unit, so such a file must be read again.
                options[name] = "" if entry["format"] == "tmx" else {option: entry[option] for option in _READING}
            entry["files"] = [self._path(path, read.get(path)) for path in entry["files"]]
            entry["document_ids"] = entry["document_ids"] and self._path(entry["document_ids"], None)
            self.entries["import", f"{old.stage} {number}"] = entry
        self._add(old, {}, {}, derived=options)
        self.manifests[old.stage].input_files = {name: self._paths(found) for name, found in files.items()}

    def equivalences(self, old: _OldManifest) -> None:
        settings = {"verify": old.settings["verify"], "precision": "auto"}
        files: dict[str, dict[str, str]] = {}
        self._set_model(settings, files, "model", old.details.get("model"), old.settings.get("model"))
        self._add(old, settings, files, resources=_scoring_resources(old))
        self._enter("clean", old, {"langs": scope_of(old.stage)} | settings, files)

    def parallel(self, old: _OldManifest) -> None:
        if old.command == "import":
            return self._move_imports(old)
        kept = {*old.settings.get("keep", ()), *(why for name, why in KEEP_OPTIONS.items() if old.settings.get(name))}
        filters = old.values(_FILTERS) | {"keep": [reason for reason in _FILTER_ORDER if reason in kept]}
        # False was the default, and filtered the held-out splits too. Now only the user's own choice does that.
        held_out = False if old.settings.get("filters_held_out") else old.settings.get("keep_held_out") or None
        files = {"corrections": old.input_files}
        self._add(old, filters | old.values(_SPLITTING) | {"keep_held_out": held_out}, files)
        manifest = self.manifests[old.stage]
        # Aligned corpora had versions of their own, of which the third is the fourth of today.
        manifest.version += old.command == "align" and old.version == 3
        manifest.details[REVIEW_ORIGINS] = [digest(old.written_by, old.input_stages, old.settings)]
        langs = {"langs": scope_of(old.stage)}
        if old.command == "align":
            self._enter("clean", old, langs | filters | old.values(_SPLITTING), files | {"splits": {}})
        else:
            rating = self.entries.get(("clean", langs["langs"]), {"verify": False, "model": None, "precision": "auto"})
            self._enter("clean", old, langs | filters | {"keep_held_out": held_out} | rating, files)
        return None

    def topics(self, old: _OldManifest) -> None:
        settings = {"langs": scope_of(old.stage).partition("/")[0]} | old.values(_TOPICS)
        resources = {"iterations": settings["iterations"], "most_topics": settings["num_topics"] or 100}
        if settings["iterations"] == {"tomotopy": 80, "gensim": 10}[settings["engine"]]:
            settings["iterations"] = None
        self._add(
            old, settings, {}, resources=resources | {"monolingual_text": "monolingual/imported" in old.input_stages}
        )
        self._enter("topics", old, settings, {})

    def parsers(self, old: _OldManifest) -> None:
        settings = {"name": scope_of(old.stage)} | old.values(
            _TRAINING | {"kind": "t5", "lang": "en", "max_tokens": 256}
        )
        paths = list(old.input_files.items())
        trained_on = len(paths) - old.settings.get("validation_files", 0)
        files = {"files": dict(paths[:trained_on]), "validation": dict(paths[trained_on:])}
        settings["base"] = old.settings["base"]
        resources = {"preset": next(key for key in _PRESETS if _PRESETS[key] == "rst-t5")}
        self._add(old, settings, files, resources=resources if settings["kind"] == "t5" else {})
        # Of a base in a folder, only a digest was kept.
        if not _is_digest(settings["base"]):
            entry = self._enter("train-rst", old, settings, files, lists=("files", "validation"))
            entry["validation"] = entry["validation"] or None

    def paragraphs(self, old: _OldManifest) -> None:
        self._add(old, old.settings, {})
        unparsed = {"parser": "none", "unconstrained": False, "trees": None, "precision": "auto"}
        self._enter("discourse", old, {"langs": scope_of(old.stage)} | old.settings | unparsed, {})

    def discourse(self, old: _OldManifest) -> None:
        self._add(old, {"precision": "auto"}, {"trees": old.input_files}, resources=old.settings)
        parser = old.details["parser"]
        is_named = parser in ("light", "sentences") or f"parsers/{parser}" in self._old
        card = self._json(f"{old.stage}/parser/parser.json")
        entry = self.entries.setdefault(("discourse", scope_of(old.stage)), {"langs": scope_of(old.stage)})
        entry["parser"] = parser if is_named else f"./{old.stage}/parser"
        entry["unconstrained"] = not card.get("constrained", True)
        entry["trees"] = list(self._paths(old.input_files)) or None

    def models(self, old: _OldManifest) -> None:
        settings = {"name": scope_of(old.stage)} | old.values(_TRAIN_MT | _TRAINING)
        files: dict[str, dict[str, str]] = {}
        settings["base"] = old.details["base"]
        if old.input_files:
            folder = Path(next(iter(old.input_files))).parent
            own = f"models/{folder.name}"
            checksums = {Path(path).name: shortened(value) for path, value in old.input_files.items()}
            is_own = own in self._old and (
                self._workdir.stored_path(folder) == own or not first_mismatch(self._workdir / own, checksums)
            )
            folder = self._workdir / own if is_own else folder
            is_unchanged = folder.is_dir() and not first_mismatch(folder, checksums)
            identity = model_identity(folder) if is_unchanged else digest(list(checksums.values()))
            self._set_model(settings, files, "base", str(folder.absolute()), identity)
        model_config = self._json(f"{old.stage}/config.json")
        usual = "fine-tune-t5" if "t5" in model_config.get("model_type", "") else "fine-tune"
        preset = _PRESETS.get(old.settings.get("preset", ""), usual)
        is_from_scratch = not files and settings["base"] in _SCRATCH_PRESETS
        settings["preset"] = None if is_from_scratch else preset
        digests = {name: key for key, name in _PRESETS.items()}
        resources = {"preset": old.settings.get("preset") or digests[settings["base"] if is_from_scratch else preset]}
        self._add(old, settings, files, resources=resources)
        # Since packed batches came in, training has changed only for pretrained vocabularies and for leaks.
        is_packed = "batch_shape" in self._json(f"{old.stage}/training.json").get("settings", {})
        is_causal = self._json(f"{old.stage}/adapter_config.json").get("task_type") == "CAUSAL_LM"
        is_causal = is_causal or preset == "fine-tune-causal"
        corpora = (self._old.get(stage) for stage in old.input_stages if kind_of(stage) == "parallel")
        has_no_leaks = all(corpus and corpus.details.get("leaked_passages") == 0 for corpus in corpora)
        if is_packed and (is_from_scratch or is_causal) and (has_no_leaks or "passages_left_out" in old.settings):
            self.manifests[old.stage].version = 2
        self._enter("train-mt", old, settings, files)

    def translations(self, old: _OldManifest) -> None:
        system, _, split = scope_of(old.stage).partition("/")
        model = self._old.get(f"models/{system}") if f"models/{system}" in old.input_stages else None
        corpus = next(stage for stage in old.input_stages if kind_of(stage) == "parallel")
        langs = (model or old).settings.get("langs", scope_of(corpus))
        is_file = "beam_size" not in old.settings
        reads_paragraphs = any(kind_of(stage) == "paragraphs" for stage in old.input_stages)
        search = old.values({"beam_size": None, "precision": "auto"})
        search["keep_dropped"] = "redo_dropped" not in old.settings if reads_paragraphs else None
        settings, files = self._system(old, is_file)
        settings |= search | old.values({"separator": None}) | {"langs": langs}
        files["translations"] = old.input_files
        derived = {"paragraphs": old.settings["paragraphs"]} if is_file and "paragraphs" in old.settings else {}
        self._add(old, settings, files, derived=derived)
        # A file is read as it was before.
        self.manifests[old.stage].version = 3 if is_file else old.version
        # Redoing was the default. Scores are now of a model's own output, unless the user asks otherwise.
        search["keep_dropped"] = reads_paragraphs or None
        entry = {"split": split, "langs": langs, "metric": []}
        if model:
            self._enter("evaluate", old, {"model": system} | entry | search, {})
        elif is_file:
            entry["separator"] = settings["separator"]
            self._enter("evaluate", old, {"name": system} | entry, {"translations": old.input_files})
        elif "base" in old.settings and not _is_digest(settings.get("base")):
            base = {name: settings[name] for name in ("base", "paragraphs", "context") if name in settings}
            self._enter("evaluate", old, {"name": system} | entry | search | base, _only(files, "base"))

    def evaluations(self, old: _OldManifest) -> None:
        self._add(old, {}, {}, derived=old.settings)

    def scores(self, old: _OldManifest) -> None:
        self._add(old, {}, {"scores": old.input_files}, derived=old.settings)
        if old.input_files:
            return
        self.manifests[old.stage].version = 2
        scope, _, label = scope_of(old.stage).partition("/")
        split, _, label = label.partition("-")
        if old.settings["metric"] in ("BERTScore", "COMET") and ("evaluate", f"{scope}/{split}") in self.entries:
            self.entries["evaluate", f"{scope}/{split}"]["metric"].append(label)

    def contrastive(self, old: _OldManifest) -> None:
        """The sets' files were not recorded, so it gets no entry."""
        settings, files = self._system(old, is_file=False)
        model = self._old.get(next(iter(old.input_stages), ""), old)
        self._add(
            old, settings, files, derived={"contrasts": old.settings["contrasts"], "langs": model.settings.get("langs")}
        )

    def _system(self, old: _OldManifest, is_file: bool) -> tuple[Entry, dict[str, dict[str, str]]]:
        settings = dict(_SYSTEM) if is_file else old.values(_SYSTEM)
        files: dict[str, dict[str, str]] = {}
        self._set_model(settings, files, "base", old.details.get("base"), old.settings.get("base"))
        return settings, files

    def _move_imports(self, old: _OldManifest) -> None:
        """The rows get their place in imported/, and parallel/ keeps its files, so that nothing after it is stale."""
        scope = scope_of(old.stage)
        stage = f"imported/{scope}"

        def moved(name: str) -> str:
            return name.replace(f"attribution/{scope}", f"{stage}/attribution", 1).replace(old.stage, stage, 1)

        self.links |= {moved(name): name for name in old.files}
        shards = {
            source: shard.model_copy(update={"files": {moved(name): value for name, value in shard.files.items()}})
            for source, shard in old.shards.items()
        }
        files = {moved(name): value for name, value in old.files.items()}
        self.monolingual(old.model_copy(update={"stage": stage, "folders": [stage], "files": files, "shards": shards}))
        self._add(old, {}, {})
        corpus = self.manifests[old.stage]
        corpus.version = 4
        corpus.input_stages = {stage: digest(files)}
        corpus.shards = {}

    def _add(self, old: _OldManifest, settings: Entry, files: dict[str, dict[str, str]], **parts: Entry) -> None:
        self.manifests[old.stage] = Manifest(
            **old.model_dump(
                include={"written_by", "stage", "input_stages", "folders", "complete", "tally", "warnings"}
            ),
            **old.model_dump(include={"files", "shards"}),
            version=1 if old.command == "import" else old.version,
            settings=settings,
            resources=parts.get("resources", {}),
            input_files={option: self._paths(found) for option, found in files.items() if found},
            derived=parts.get("derived", {}),
            details={
                name: value for name, value in old.details.items() if name not in ("files", "aligner", "links", "model")
            },
        )

    def _enter(
        self,
        section: str,
        old: _OldManifest,
        settings: Entry,
        files: dict[str, dict[str, str]],
        lists: tuple[str, ...] = (),
    ) -> Entry:
        """`lists` are the options that take several files."""
        entry = dict(settings)
        for option, found in files.items():
            paths = list(self._paths(found))
            entry[option] = paths if option in lists else next(iter(paths), None)
            if option in ("model", "base") and not Path(paths[0]).is_absolute():
                entry[option] = f"./{paths[0]}"
        self.entries[section, scope_of(old.stage)] = entry
        return entry

    def _set_model(
        self, settings: Entry, files: dict[str, dict[str, str]], option: str, location: str | None, identity: str | None
    ) -> None:
        if location and identity and _is_digest(identity):
            settings.pop(option, None)
            files[option] = {location: identity}
        else:
            settings[option] = identity

    def _is_imported(self, old: _OldManifest) -> bool:
        """An import may have replaced the corpus that this stage led to."""
        corpus = self._old.get(f"parallel/{scope_of(old.stage)}")
        return corpus is not None and corpus.command != "align"

    def _json(self, name: str) -> dict[str, Any]:
        """A file that is damaged counts as empty. Its stage is rebuilt in any case."""
        stages = (old for old in self._old.values() if name in old.files)
        is_whole = any(not first_mismatch(self._workdir.root, {name: old.files[name]}) for old in stages)
        return read_json(self._workdir / name) if is_whole else {}

    def _paths(self, files: dict[str, str]) -> dict[str, str]:
        return {self._path(path, content): content for path, content in files.items()}

    def _path(self, recorded: str, content: str | None) -> str:
        """The work directory may have been moved or copied, with inputs that lay inside it."""
        path = Path(recorded)
        for folder in reversed(path.parents) if content and path.is_absolute() else ():
            inside = self._workdir.root / path.relative_to(folder)
            if inside.is_file() and content and file_digest(inside) == shortened(content):
                return self._workdir.stored_path(inside)
        return self._workdir.stored_path(path)


def _scoring_resources(old: _OldManifest) -> Entry:
    return old.values({"glossaries": None, "weights": None})


def _files_of_source(first: str, read: dict[str, str], first_paths: Iterable[str]) -> dict[str, str]:
    """Return a source's first file, and the others of the command that are not another source's."""
    stems = {Path(path).name.rpartition(".")[0] for path in first_paths if path != first}
    stems.discard(Path(first).name.rpartition(".")[0])
    others = {path for path in read if path not in first_paths and Path(path).name.rpartition(".")[0] not in stems}
    return {first: read.get(first, "")} | {path: value for path, value in read.items() if path in others}


def _only(files: dict[str, dict[str, str]], option: str) -> dict[str, dict[str, str]]:
    return {name: found for name, found in files.items() if name == option}


def _is_digest(identity: str | None) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", identity or ""))
