"""The RST parsers on GUM, GCDT and PCC.

python -m benchmarks.parsers SCRATCH_FOLDER [--parts fit gum transfer by-heart] [--split test]

`fit` trains the light parser and replaces the bundled weights.
"""

import argparse
import shutil
import time
from dataclasses import replace
from pathlib import Path

import corpusbuild
from benchmarks.treebanks import gum_files, gum_paragraphs, unpacked
from corpusbuild.discourse.parsers.choice import BUNDLED_LIGHT, ParserChoice
from corpusbuild.discourse.parseval import parseval
from corpusbuild.discourse.prose import Prose
from corpusbuild.discourse.settings import PARAGRAPH_TOKENS
from corpusbuild.discourse.tree import RstTree, right_branching
from corpusbuild.discourse.treebank import read_treebank, subtrees
from corpusbuild.languages.words import token_count
from corpusbuild.workspace.workdir import Workdir
from tests.helpers import write

# PCC's relations in GUM's classes, by their definitions.
PCC_CLASSES = {
    "adversative": "antithesis concession contrast",
    "causal": "cause result",
    "context": "background circumstance",
    "contingency": "condition otherwise unless unconditional",
    "elaboration": "e-elaboration",
    "evaluation": "interpretation",
    "explanation": "evidence justify motivation reason",
    "joint": "conjunction disjunction list sequence",
    "mode": "means",
    "organization": "preparation",
    "purpose": "enablement",
    "restatement": "summary",
    "topic": "solutionhood",
}
RENAMED = {relation: name for name, relations in PCC_CLASSES.items() for relation in relations.split()}


def renamed(node):
    children = tuple(map(renamed, node.children))
    return replace(node, relation=RENAMED.get(node.relation, node.relation), children=children)


def shown(pairs):
    return ", ".join(f"{measure} {score:.1f}" for measure, score in parseval(pairs).items())


def score(name, parser, trees, language):
    gold, started = [tree.root for tree in trees], time.perf_counter()
    parsed = parser.parse([Prose(tree.text) for tree in trees], language)
    rate = sum(token_count(tree.text) for tree in trees) / (time.perf_counter() - started)
    print(f"{name}: {len(trees)} texts, {sum(len(root.units()) for root in gold)} units, {rate:.0f} tokens/s")
    print(f"  parsed: {shown(zip(gold, parsed, strict=True))}")
    for whose, roots in (("parsed", parsed), ("gold", gold)):
        chains = [right_branching([unit.in_role() for unit in root.units()]) for root in roots]
        print(f"  right-branching on the {whose} units: span {parseval(zip(gold, chains, strict=True))['span']:.1f}")
    return parsed


def light(scratch):
    return ParserChoice.find("light", Workdir(scratch)).load()


def fit(scratch, options):
    files = gum_files(scratch, "train")
    result = corpusbuild.train_rst(files, validation=gum_files(scratch, "dev"), kind="light", workdir=scratch)
    shutil.copytree(result.folders[0], BUNDLED_LIGHT, dirs_exist_ok=True)
    print(result.kept, result.details)


def on_gum(scratch, options):
    for part in ("by_bysa", "nc"):
        score(f"GUM {part} {options.split}", light(scratch), list(gum_paragraphs(scratch, options.split, part)), "en")


def transfer(scratch, options):
    gcdt, pcc = unpacked(scratch, "gcdt_zh") / "data/dis/test", unpacked(scratch, "pcc2.2_de") / "rst"
    for name, folder, language in (("GCDT test", gcdt, "zh"), ("PCC", pcc, "de")):
        documents = [RstTree(tree.text, renamed(tree.root)) for tree in read_treebank(sorted(folder.iterdir()))]
        trees = [own for tree in documents for own in subtrees(tree, PARAGRAPH_TOKENS)]
        score(name, light(scratch), trees, language)


def by_heart(scratch, options):
    short = [own for tree in read_treebank(gum_files(scratch, "train")) for own in subtrees(tree, 40)]
    trees = [tree for tree in short if len(tree.root.units()) > 2][::40][:16]
    file = write(scratch / "small.brackets", corpusbuild.format_rst(trees))
    settings = {"max_steps": options.steps, "learning_rate": 2e-3, "batch_tokens": 600}
    corpusbuild.train_rst(file, base="google-t5/t5-small", **settings, workdir=scratch)
    for unconstrained in (False, True):
        parser = ParserChoice.find("t5", Workdir(scratch), unconstrained).load()
        parsed = score(f"By heart, unconstrained {unconstrained}", parser, trees, "en")
        print(f"  exact: {sum(root == tree.root for root, tree in zip(parsed, trees, strict=True))}")


PARTS = {"fit": fit, "gum": on_gum, "transfer": transfer, "by-heart": by_heart}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=["gum", "transfer", "by-heart"])
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--steps", type=int, default=200)
    options = parser.parse_args()
    for part in options.parts:
        PARTS[part](options.scratch, options)


if __name__ == "__main__":
    main()
