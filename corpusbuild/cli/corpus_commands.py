"""Commands that build a corpus. Their parameters declare the options; `given` passes them on."""

from typing import Annotated

from typer import Argument, Context, Option, Typer

import corpusbuild
from corpusbuild.cli.arguments import (
    AlignerModel,
    Dictionary,
    HeldOutSize,
    Keep,
    KeepConflicts,
    KeepGaps,
    Langs,
    Level,
    Links,
    MaxRatio,
    MaxWords,
    Method,
    MinEquivalence,
    MinScore,
    MinShare,
    OneToOne,
    Replace,
    Reset,
    Scheduler,
    Seed,
    Verify,
    Workdir,
    Workers,
    given,
)
from corpusbuild.cli.output import show_beads, show_download, show_stage
from corpusbuild.core.options import DEFAULT_WORKDIR

app = Typer()


@app.command()
def download(
    context: Context,
    source: Annotated[str, Argument(metavar="SOURCE", help="A language code, such as fr.")],
    target: Annotated[str, Argument(metavar="TARGET", help="The other, such as en.")],
    date: Annotated[str | None, Option(metavar="YYYYMMDD", help="The dumps' day.", show_default="the newest")] = None,
    talk_pages: Annotated[
        bool, Option("--talk-pages", help="Larger dumps, whose talk pages tell more translations.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show the files and their sizes.")] = False,
    mirror: Annotated[
        str | None, Option(metavar="URL", help="The server.", show_default="https://dumps.wikimedia.org")
    ] = None,
    contact: Annotated[str | None, Option(metavar="EMAIL", help="Sent to the server, as Wikimedia asks.")] = None,
    output: Annotated[
        str | None, Option(metavar="DIR", help="Where to keep them.", show_default="dumps in the work directory")
    ] = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Fetch the dumps and the link file that a language pair needs."""
    show_download(corpusbuild.download(**given(context)), workdir)


@app.command()
def extract(
    context: Context,
    dumps: Annotated[
        list[str], Option("--dump", metavar="FILE", help="XML, Enterprise HTML or ZIM. Repeat for parts.")
    ],
    lang: Annotated[str | None, Option(metavar="XX", help="The language, if the dump does not say it rightly.")] = None,
    all_articles: Annotated[bool, Option("--all-articles", help="Keep other articles than biographies too.")] = False,
    categories: Annotated[
        list[str] | None,
        Option(
            "--category", metavar="PATTERN", help="Keep articles in a matching category, not biographies. Repeatable."
        ),
    ] = None,
    wikidata: Annotated[
        str | None, Option(metavar="FILE", help="A Wikidata JSON dump or a list of ids; its humans are kept too.")
    ] = None,
    biographies_from: Annotated[
        str | None, Option(metavar="XX", help="Also keep what is linked to a biography extracted in this language.")
    ] = None,
    links: Annotated[
        list[str] | None, Option(metavar="FILE", help="The links for --biographies-from, as `pair` takes them.")
    ] = None,
    rules: Annotated[list[str] | None, Option(metavar="FILE", help="YAML rules on top of the language's own.")] = None,
    script: Annotated[
        str | None, Option(metavar="simplified|traditional|original", help="For Chinese.", show_default="simplified")
    ] = None,
    lists: Annotated[bool, Option("--lists/--no-lists", help="Keep list items, or leave them out.")] = True,
    workers: Workers = None,
    scheduler: Scheduler = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Turn dumps into biographies, sentence by sentence."""
    for result in corpusbuild.extract(**given(context)):
        show_stage(result)


@app.command()
def pair(context: Context, links: Links = None, langs: Langs = None, workdir: Workdir = DEFAULT_WORKDIR) -> None:
    """Find which articles belong together."""
    show_stage(corpusbuild.pair(**given(context)))


@app.command()
def align(
    context: Context,
    links: Links = None,
    langs: Langs = None,
    method: Method = None,
    pairs: Annotated[
        str | None, Option(metavar="all|marked", help="`marked` keeps declared translations only.", show_default="all")
    ] = None,
    one_to_one: OneToOne = None,
    verify: Verify = None,
    dictionary: Dictionary = None,
    model: AlignerModel = None,
    translation: Annotated[
        str | None, Option(metavar="FILE", help="For bleualign: source sentences, each with a tab and its translation.")
    ] = None,
    min_score: MinScore = None,
    min_equivalence: MinEquivalence = None,
    min_share: MinShare = None,
    max_words: MaxWords = None,
    max_ratio: MaxRatio = None,
    keep_gaps: KeepGaps = None,
    keep_conflicts: KeepConflicts = None,
    keep: Keep = None,
    validation_size: HeldOutSize = None,
    test_size: HeldOutSize = None,
    seed: Seed = None,
    reset: Reset = False,
    replace: Replace = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Build the aligned, cleaned and split corpus. Options are remembered."""
    for result in corpusbuild.align(**given(context)):
        show_stage(result)


@app.command()
def clean(
    context: Context,
    langs: Langs = None,
    min_score: MinScore = None,
    min_equivalence: MinEquivalence = None,
    min_share: MinShare = None,
    max_words: MaxWords = None,
    max_ratio: MaxRatio = None,
    keep_gaps: KeepGaps = None,
    keep_conflicts: KeepConflicts = None,
    keep: Keep = None,
    keep_held_out: Annotated[
        bool | None,
        Option("--keep-held-out/--no-keep-held-out", help="Leave imported test and validation splits whole."),
    ] = None,
    verify: Verify = None,
    model: Annotated[
        str | None, Option("--model", metavar="MODEL", help="The encoder for --verify.", show_default="LaBSE")
    ] = None,
    validation_size: HeldOutSize = None,
    test_size: HeldOutSize = None,
    seed: Seed = None,
    reset: Reset = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Filter an aligned or imported corpus anew, losing nothing. Options are remembered."""
    show_stage(corpusbuild.clean(**given(context)))


@app.command("align-text")
def align_text(
    context: Context,
    source: Annotated[str, Argument(metavar="SOURCE", help="A file with a sentence a line, or a folder of them.")],
    target: Annotated[str, Argument(metavar="TARGET", help="Its counterpart; for a folder, with the same file names.")],
    langs: Annotated[str, Option(metavar="XX-YY", help="Source and target.")],
    method: Method = None,
    one_to_one: OneToOne = None,
    verify: Verify = None,
    dictionary: Dictionary = None,
    save_dictionary: Annotated[str | None, Option(metavar="FILE", help="Write the learned dictionary here.")] = None,
    model: AlignerModel = None,
    translation: Annotated[
        str | None, Option(metavar="PATH", help="For bleualign: SOURCE, translated line by line.")
    ] = None,
    output: Annotated[
        str | None, Option(metavar="PATH", help="A file or a folder to write instead of standard output.")
    ] = None,
    workdir: Annotated[str, Option(metavar="DIR", help="Where models and caches lie.")] = DEFAULT_WORKDIR,
) -> None:
    """Align plain text, and write its beads."""
    aligned = corpusbuild.align_text(**given(context))
    if output is None:
        show_beads(aligned)


@app.command("import")
def import_corpus(
    context: Context,
    files: Annotated[list[str], Argument(metavar="FILE...", help="Plain, or .bz2, .gz or .xz; or a folder.")],
    format: Annotated[
        str, Option(metavar="FORMAT", help="wikibio, wikibio-mono, moses, tmx, jsonl, tsv, csv or huggingface.")
    ],
    langs: Annotated[str | None, Option(metavar="XX-YY", help="Source and target, if the names do not say.")] = None,
    split: Annotated[
        str | None,
        Option(metavar="train|validation|test|auto", help="If the names do not say. auto splits by document."),
    ] = None,
    columns: Annotated[
        str | None, Option(metavar="A,B", help="The source and target columns, if their names do not say.")
    ] = None,
    document_ids: Annotated[str | None, Option(metavar="FILE", help="For moses: a document id a line.")] = None,
    max_documents: Annotated[int | None, Option(metavar="N", help="Only the first of each file.")] = None,
    replace: Replace = False,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Bring in a parallel corpus, or monolingual text for the topics."""
    show_stage(corpusbuild.import_corpus(**given(context)))


@app.command()
def export(
    context: Context,
    format: Annotated[str, Option(metavar="FORMAT", help="wikibio, wikibio-mono, moses, tmx, jsonl or huggingface.")],
    output: Annotated[str, Option(metavar="DIR", help="The folder to write in.")],
    langs: Langs = None,
    split: Annotated[str | None, Option(metavar="train|validation|test", help="Only this.", show_default="all")] = None,
    license: Annotated[
        str | None,
        Option(metavar="ID", help="For the README, such as cc-by-4.0.", show_default="Wikipedia's, or unknown"),
    ] = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Write the corpus in another tool's format."""
    show_stage(corpusbuild.export(**given(context)))


@app.command()
def topics(
    context: Context,
    langs: Langs = None,
    level: Level = None,
    num_topics: Annotated[
        int | None, Option(metavar="N", help="Topics for each language.", show_default="100, fewer on a small corpus")
    ] = None,
    alpha: Annotated[float | None, Option(help="Prior on a unit's topics.", show_default="0.001")] = None,
    beta: Annotated[float | None, Option(help="Prior on a topic's words.", show_default="0.01")] = None,
    engine: Annotated[
        str | None,
        Option(metavar="tomotopy|gensim", help="Gibbs sampling, or variational Bayes.", show_default="tomotopy"),
    ] = None,
    bilingual: Annotated[
        bool, Option("--bilingual", help="One model for both languages, trained on aligned text.")
    ] = False,
    iterations: Annotated[
        int | None, Option(metavar="N", help="Passes over the text.", show_default="80; 10 for gensim")
    ] = None,
    max_units: Annotated[
        int | None, Option(metavar="N", help="Train on a sample of at most this many.", show_default="500000")
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Learn topics and give each section its own."""
    show_stage(corpusbuild.train_topics(**given(context)))
