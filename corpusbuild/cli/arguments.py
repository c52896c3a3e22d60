"""Options that several commands share."""

from typing import Annotated, Any

from typer import Context, Option

Workdir = Annotated[str, Option(metavar="DIR", help="The work directory.")]
Langs = Annotated[
    str | None, Option(metavar="XX-YY", help="Source and target, if the work directory allows several readings.")
]
Workers = Annotated[int | None, Option(metavar="N", help="Processes to use.", show_default="one a core")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="A Dask scheduler to send the work to.", show_default="this machine")
]
Seed = Annotated[int | None, Option(metavar="N", help="Random seed.", show_default="0")]
Level = Annotated[str | None, Option(metavar="section|document", help="What gets a topic.", show_default="section")]
Model = Annotated[str | None, Option(metavar="NAME", help="The model, if there are several.")]
MaxSteps = Annotated[int | None, Option(metavar="N", help="Training steps at most.")]
Links = Annotated[
    list[str] | None,
    Option(
        metavar="FILE",
        help="langlinks, wb_items_per_site, Wikidata JSON, or two columns of titles. Repeatable, and remembered.",
    ),
]
Method = Annotated[
    str | None, Option(metavar="lexical|embedding|bleualign|hunalign", help="The aligner.", show_default="lexical")
]
OneToOne = Annotated[bool | None, Option("--one-to-one/--no-one-to-one", help="Never join sentences.")]
Verify = Annotated[
    bool | None, Option("--verify/--no-verify", help="Have a multilingual encoder check the candidates' words.")
]
MinScore = Annotated[float | None, Option(help="Lowest passage score kept, 0 to 1.", show_default="0.5")]
MinEquivalence = Annotated[
    float | None, Option(help="Lowest probability kept that both sides say the same, 0 to 1.", show_default="0.7")
]
MinShare = Annotated[
    float | None, Option(help="Lowest aligned share of an unmarked article pair, 0 to 1.", show_default="0.0")
]
MaxWords = Annotated[int | None, Option(metavar="N", help="Longest side kept.", show_default="150")]
MaxRatio = Annotated[
    float | None, Option(help="How far the length ratio may stray from the usual one.", show_default="2.5")
]
KeepGaps = Annotated[
    bool | None, Option("--keep-gaps/--no-keep-gaps", help="Keep sentences with an unrendered template.")
]
KeepConflicts = Annotated[
    bool | None, Option("--keep-conflicts/--no-keep-conflicts", help="Keep passages whose numbers disagree.")
]
Keep = Annotated[
    list[str] | None,
    Option(metavar="REASON", help="Drop nothing for this reason, such as near-duplicate; or all, or none. Repeatable."),
]
HeldOutSize = Annotated[int | None, Option(metavar="N", help="Passages aimed at.", show_default="2000")]
Reset = Annotated[bool, Option("--reset", help="Give other options their defaults, not the last run's values.")]
Dictionary = Annotated[
    str | None, Option(metavar="FILE", help="Word pairs, or a dictionary learned on another corpus.")
]
AlignerModel = Annotated[
    str | None,
    Option(
        "--model",
        metavar="MODEL",
        help="For embedding and --verify, a sentence encoder; for bleualign, a translation model.",
        show_default="LaBSE; opus-mt",
    ),
]
Replace = Annotated[bool, Option("--replace", help="Discard the corpus that this language pair already has.")]
DocumentFormat = Annotated[
    str | None,
    Option(metavar="auto|plain|markdown|wikitext", help="auto goes by the file's ending.", show_default="auto"),
]
BeamSize = Annotated[int | None, Option(metavar="N", help="Beams in the search.", show_default="4")]
RedoDropped = Annotated[
    bool, Option("--redo-dropped", help="Redo, sentence by sentence, paragraphs that seem to have lost some.")
]
HeldOutSplit = Annotated[str | None, Option(metavar="test|validation", help="The corpus split.", show_default="test")]


def given(context: Context) -> dict[str, Any]:
    """The options that the user set, by their names in the Python API, which holds the defaults."""
    return {name: value for name, value in context.params.items() if value is not None and value not in ((), [])}
