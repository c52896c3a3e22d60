"""config.yaml says what the user wants a work directory to hold. It is a recipe, with an entry for each result."""

import copy
import logging
import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from corpusbuild.core.errors import CorpusbuildError, UsageError, reporting_full_disk
from corpusbuild.core.files import read_yaml, write_text, yaml_text
from corpusbuild.core.options import listed, path_list
from corpusbuild.core.recipe_keys import checked_keys, entries_of, key_name
from corpusbuild.core.settings import Settings
from corpusbuild.workspace.graph import SCOPE_OPTIONS, STAGE_KINDS, entry_scope
from corpusbuild.workspace.locks import writing
from corpusbuild.workspace.workdir import Workdir

log = logging.getLogger(__name__)

S = TypeVar("S", bound=Settings)
Entry = dict[str, Any]

CONFIG = "config.yaml"

_HEADING = """\
The settings of this work directory, in the format of a recipe. Each command updates its own entry.
After you edit a value, `corpusbuild status` says what is stale, and `corpusbuild run` rebuilds it.
An option that is null is not used, or follows the data or the model's preset."""


@dataclass(frozen=True)
class Change:
    """A new value for one entry. None removes the entry."""

    section: str
    scope: str | None
    entry: Entry | None
    # The entry as it stays once the command has ended.
    final_entry: Entry | None = None


class Config:
    """The file as it was when it was first read. `changing` reads it again under a lock."""

    def __init__(self, workdir: Workdir) -> None:
        self.workdir = workdir
        self.path = workdir / CONFIG

    @cached_property
    def content(self) -> dict[str, Any]:
        content = (read_yaml(self.path) if self.path.exists() else None) or {}
        if not isinstance(content, dict):
            raise UsageError(f"Expected `key: value` lines in {self.path}.")
        return {key_name(key).replace("_", "-"): value for key, value in content.items()}

    def entries(self, section: str) -> list[Entry]:
        """Return a section's entries as they are written."""
        entries = entries_of(self.content[section]) if section in self.content else []
        if not all(isinstance(entry, dict) for entry in entries):
            raise UsageError(f"Expected `key: value` lines in {section} of {self.path}.")
        return [_normalised(entry, section, self.content.get("langs")) for entry in entries]

    def entry(self, section: str, scope: str | None) -> Entry | None:
        found = [entry for entry in self.entries(section) if entry_scope(section, entry) == scope]
        if len(found) > 1:
            raise UsageError(f"{self.path} has two {section} entries for {scope}. Delete one.")
        return found[0] if found else None

    def scopes(self, section: str) -> list[str]:
        return [scope for entry in self.entries(section) if (scope := entry_scope(section, entry))]

    def settings(self, kind: type[S], entry: Entry) -> S:
        """Check an entry, and return it as settings whose paths hold wherever the command runs."""
        declared = {name: option for name, option in kind.options().items() if name != "workdir"}
        try:
            options = checked_keys(entry, declared, kind.section)
            options = {name: value for name, value in options.items() if value is not None}
            for name, value in options.items():
                options[name] = self._located(value, declared[name].path)
            return kind.validated(options | {"workdir": self.workdir.root})
        except UsageError as error:
            raise UsageError(f"{self.path}, {kind.section}: {error}") from None

    def stored(self, kind: type[S], scope: str) -> S | None:
        entry = self.entry(kind.section, scope)
        return None if entry is None else self.settings(kind, entry)

    def resolve(self, kind: type[S], given: Mapping[str, Any], **identity: Any) -> S:
        """Return the settings of the entry that `identity` names: the given options, and else the stored ones."""
        options = kind.options()
        scope = entry_scope(kind.section, identity)
        stored = self.stored(kind, scope) if scope and not given.get("reset") else None
        given = {name: value for name, value in given.items() if name in options} | identity
        earlier = {name: getattr(stored, name) for name in options if stored and options[name].stored == "always"}
        # A folder is the same however it is spelled.
        compared = {name: self._canonical(value) for name, value in given.items()}
        left_out = {*given, *kind.lapsed_options(earlier, compared)}
        carried = {
            name: value
            for name, value in earlier.items()
            if name not in left_out and value != getattr(kind, name) and (value != [] or getattr(kind, name) is None)
        }
        if shown := [_flags(kind, name, value) for name, value in carried.items() if name != "langs" and value != []]:
            log.info(f"From {CONFIG}: {' '.join(shown)}")
        settings = kind.validated(carried | given | {"workdir": self.workdir.root})
        object.__setattr__(settings, "given", frozenset(given))
        return settings

    def change_to(self, settings: Settings, omitted: Collection[str] = ()) -> Change:
        """Return the change that gives an entry these settings. `omitted` are the options that do not apply to it."""
        options = settings.options()
        names = sorted(options, key=lambda name: name not in (*SCOPE_OPTIONS[settings.section], "name"))
        final = {
            name: as_stored(self.workdir, settings, name)
            for name in names
            if options[name].stored == "always" and name not in omitted
        }
        pending = {name: True for name in names if options[name].stored == "until done" and getattr(settings, name)}
        return Change(settings.section, entry_scope(settings.section, final), final | pending, final)

    @contextmanager
    def changing(self, *changes: Settings | Change) -> Iterator[None]:
        """Write the changes before the work, so that `run` can finish it after a kill.

        If the block is refused, each entry goes back to what it was, unless a stage was already built by it.
        """
        wanted = [change if isinstance(change, Change) else self.change_to(change) for change in changes]
        with ExitStack() as locks:
            # Imports have no scope of their own, and are under their corpus's lock.
            for change in (change for change in wanted if change.section != "import"):
                locks.enter_context(writing(self.workdir, f"{change.section} {change.scope}"))
            yield from self._changing(wanted)

    def _changing(self, wanted: list[Change]) -> Iterator[None]:
        built_before = [self._built_keys(change) for change in wanted]
        earlier = self.write(wanted)
        final = [Change(change.section, change.scope, change.final_entry) for change in wanted]
        try:
            yield
        except CorpusbuildError as error:
            if not isinstance(error, OSError):
                was_built = [
                    self._built_keys(change) != keys for change, keys in zip(wanted, built_before, strict=True)
                ]
                self.write([new if built else old for new, old, built in zip(final, earlier, was_built, strict=True)])
            raise
        self.write([new for new, change in zip(final, wanted, strict=True) if new.entry != change.entry])

    def write(self, changes: Sequence[Change]) -> list[Change]:
        """Apply the changes, and return those that would undo them. Other entries and comments stay as they are."""
        if not changes:
            return []
        with reporting_full_disk(self.path), FileLock(self.workdir.lock_path("config")):
            document = read_yaml(self.path, keeps_comments=True) if self.path.exists() else None
            document = document or new_document()
            undoing = [_apply(document, change) for change in changes]
            if not document.keys() - new_document().keys():
                self.path.unlink(missing_ok=True)
            elif any(old.entry != new.entry for old, new in zip(undoing, changes, strict=True)):
                write_text(self.path, yaml_text(document))
        vars(self).pop("content", None)
        return undoing

    def _built_keys(self, change: Change) -> list[str]:
        kinds = [name for name, kind in STAGE_KINDS.items() if kind.section == change.section]
        if change.section == "import":
            stages = [stage for kind in kinds for stage in self.workdir.stages(kind)]
        else:
            stages = [f"{kind}/{change.scope}" for kind in kinds if kind not in ("humans", "partners", "equivalences")]
        return [manifest.key for manifest in map(self.workdir.manifest, stages) if manifest]

    def _canonical(self, value: Any) -> Any:
        return self.workdir / self.workdir.stored_path(value) if isinstance(value, Path) else value

    def _located(self, value: Any, kind: str | None) -> Any:
        if isinstance(value, list) and kind:
            return [self._located(item, kind) for item in value]
        if not isinstance(value, str) or not kind or (kind == "model" and not value.startswith((".", "~", "/"))):
            return value
        return self.workdir.root / Path(value).expanduser()


def paths_in(settings: Settings, option: str) -> list[Path]:
    """Return the files or folders that an option names. A model is a folder if its command has made it a `Path`."""
    kind = settings.options()[option].path
    value = getattr(settings, option)
    return path_list(value) if kind and value and (kind != "model" or isinstance(value, Path)) else []


def as_stored(workdir: Workdir, settings: Settings, option: str) -> Any:
    """Return an option's value as config.yaml and manifests hold it."""
    kind = settings.options()[option].path
    value = getattr(settings, option)
    names = [workdir.stored_path(path) for path in paths_in(settings, option)]
    if not names:
        is_repeatable = isinstance(value, list | tuple) or getattr(type(settings), option, None) == ()
        return listed(value) if is_repeatable else value
    if kind == "model" and not Path(names[0]).is_absolute():
        # Without the dot, it would be a name on the hub.
        return f"./{names[0]}"
    return names[0] if kind in ("file", "model") else names


def new_document() -> CommentedMap:
    document = CommentedMap(workdir=".", as_written=True)
    document.yaml_set_start_comment(_HEADING)
    return document


def _normalised(entry: Mapping[Any, Any], section: str, langs: Any) -> Entry:
    options = {key_name(key): value for key, value in entry.items()}
    takes_langs = section in ("pair", "align", "import", "clean", "topics", "discourse", "train-mt")
    return {"langs": langs} | options if langs and takes_langs else options


def _apply(document: CommentedMap, change: Change) -> Change:
    section = change.section
    key = next((key for key in document if key_name(key) == key_name(section)), section)
    written = entries_of(document[key]) if key in document else []
    entries = [_normalised(entry, section, document.get("langs")) for entry in written]
    place = next((at for at, entry in enumerate(entries) if entry_scope(section, entry) == change.scope), None)
    earlier = None if place is None else entries[place]
    if earlier == change.entry:
        return Change(section, change.scope, earlier)
    nodes = document[key] if isinstance(document.get(key), list) else written
    if place is None:
        nodes.append(_updated(None, change.entry or {}))
    elif change.entry is None:
        del nodes[place]
    else:
        nodes[place] = _updated(nodes[place], change.entry)
    if key in document and nodes:
        document[key] = nodes if len(nodes) > 1 else nodes[0]
    elif nodes:
        later = list(SCOPE_OPTIONS)[list(SCOPE_OPTIONS).index(section) :]
        document.insert(next((at for at, name in enumerate(document) if name in later), len(document)), key, nodes[0])
    else:
        del document[key]
    return Change(section, change.scope, earlier)


def _updated(node: Any, entry: Entry) -> CommentedMap:
    """Edit the entry in place to keep its comments, unless it shares values with others through a YAML anchor."""
    if not isinstance(node, CommentedMap) or node.anchor.value or node.merge:
        node = CommentedMap()
    for key in [key for key in node if key not in entry]:
        del node[key]
    for name, value in entry.items():
        if name not in node or node[name] != value:
            node[name] = _on_one_line(value) if isinstance(value, list) and len(str(value)) < 100 else copy.copy(value)
    return node


def _on_one_line(values: list[Any]) -> CommentedSeq:
    line = CommentedSeq(values)
    line.fa.set_flow_style()
    return line


def _flags(kind: type[Settings], name: str, value: Any) -> str:
    spelled = kind.options()[name].flag or f"--{name.replace('_', '-')}"
    flag, _, opposite = spelled.partition("/")
    if isinstance(value, bool):
        return flag if value else opposite or f"--no-{flag[2:]}"
    return " ".join(f"{flag} {shlex.quote(str(item))}" for item in (value if isinstance(value, list) else [value]))
