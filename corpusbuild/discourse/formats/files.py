"""Reads and writes trees, in the format that a name gives."""

from collections.abc import Callable, Sequence
from pathlib import Path

from corpusbuild.core.errors import CorpusbuildError, first_line
from corpusbuild.core.files import (
    DECOMPRESSION_ERRORS,
    files_under,
    open_bytes,
    read_lines,
    read_whole,
    require_file,
    tidied,
    uncompressed_name,
)
from corpusbuild.core.options import PathLike, Paths, choose, path_list
from corpusbuild.discourse.formats.bracketed import bracketed, from_bracketed
from corpusbuild.discourse.formats.dis import from_dis
from corpusbuild.discourse.formats.rs3 import from_rs3, rs3
from corpusbuild.discourse.formats.units import MAX_DEPTH, MalformedTreeError, check_depth
from corpusbuild.discourse.tree import RstNode, RstTree

# Of a .dis or .rs3 file, or a line of brackets.
_LARGEST_TREE = 16 * 2**20


def _read_bracketed(path: Path) -> list[RstTree]:
    trees = []
    for number, line in enumerate(read_lines(path), start=1):
        try:
            if len(line) > _LARGEST_TREE:
                raise MalformedTreeError(f"there are over {_LARGEST_TREE:,} characters")
            trees += [from_bracketed(tidied(line))] if line.strip() else []
        except MalformedTreeError as error:
            raise MalformedTreeError(f"in line {number}, {error}") from None
    return trees


def _read_xml(path: Path) -> list[RstTree]:
    with open_bytes(path) as file:
        if len(content := file.read(_LARGEST_TREE + 1)) > _LARGEST_TREE:
            raise MalformedTreeError(f"it has over {_LARGEST_TREE:,} bytes")
    return from_rs3(content)


def _dependency_table(trees: Sequence[RstTree]) -> str:
    tables = []
    for tree in trees:
        rows = enumerate(zip(tree.dependencies(), tree.unit_texts(), strict=True), start=1)
        lines = (
            f"{number}\t{0 if head is None else head + 1}\t{relation}\t{' '.join(text.split())}\n"
            for number, ((head, relation), text) in rows
        )
        tables.append("".join(lines))
    return "\n".join(tables)


_READERS: dict[str, Callable[[Path], list[RstTree]]] = {
    ".dis": lambda path: from_dis(read_whole(read_lines(path), path, _LARGEST_TREE)),
    ".rs3": _read_xml,
    ".rs4": _read_xml,
    ".brackets": _read_bracketed,
}
WRITERS: dict[str, Callable[[Sequence[RstTree]], str]] = {
    "brackets": lambda trees: "".join(f"{bracketed(tree)}\n" for tree in trees),
    "rs3": rs3,
    "dependencies": _dependency_table,
}


def is_tree_file(path: Path) -> bool:
    return _suffix(path) in _READERS


def _suffix(path: Path) -> str:
    return Path(uncompressed_name(path)).suffix.lower()


def tree_files(paths: Paths) -> list[Path]:
    """A folder stands for the tree files in and below it."""
    found = []
    for path in path_list(paths):
        if not path.is_dir():
            found.append(require_file(path))
        elif inside := [file for file in files_under(path) if is_tree_file(file) and not file.name.startswith(".")]:
            found += inside
        else:
            raise CorpusbuildError(f"{path} holds no {', '.join(_READERS)} files. Check the path.")
    return list(dict.fromkeys(found))


def read_rst(file: PathLike) -> list[RstTree]:
    """Return the trees of a .dis, .rs3, .rs4 or .brackets file. Their units are joined by single spaces."""
    path = require_file(Path(file).expanduser())
    if not is_tree_file(path):
        raise CorpusbuildError(f"The name of {path} does not give its format. End it in one of {', '.join(_READERS)}.")
    try:
        trees = _READERS[_suffix(path)](path)
        check_depth(max((_binary_depth(tree.root) for tree in trees), default=0))
    except (MalformedTreeError, EOFError, *DECOMPRESSION_ERRORS) as error:
        raise CorpusbuildError(f"{path} cannot be read as {_suffix(path)}: {first_line(error)}.") from None
    except RecursionError:
        raise CorpusbuildError(f"{path} cannot be read: its tree is over {MAX_DEPTH} levels deep.") from None
    if not trees:
        raise CorpusbuildError(f"{path} holds no tree. Check that it is the right file.")
    return trees


def _binary_depth(root: RstNode) -> int:
    """Return the most depth that the tree can have once it is binary.

    Binarising makes a level of each further child.
    """
    depths: dict[int, int] = {}
    for node in reversed(list(root.nodes())):
        depths[id(node)] = max((depths[id(child)] + len(node.children) - 1 for child in node.children), default=1)
    return depths[id(root)]


def format_rst(trees: Sequence[RstTree], to: str = "brackets") -> str:
    """Write trees as `brackets`, `rs3` or `dependencies`."""
    return choose(WRITERS, to, "tree format")(trees)
