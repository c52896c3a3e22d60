"""The calls that build some stages again in an empty work directory."""

from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter

from corpusbuild.workspace.calls import Call
from corpusbuild.workspace.manifest import Manifest

# They are part of the extraction that reads them.
_LISTS_OF_PEOPLE = ("humans/", "partners/")


def unrecorded(manifests: Sequence[Manifest]) -> Manifest | None:
    """A stage whose settings are not all known: an earlier release wrote it, or its manifest was lost."""
    for manifest in manifests:
        recorded = {name for call in manifest.calls for name in call.gives}
        is_whole = manifest.details["files"].keys() <= recorded if manifest.command == "import" else manifest.calls
        if not is_whole and not manifest.stage.startswith(_LISTS_OF_PEOPLE):
            return manifest
    return None


def calls_that_build(manifests: Sequence[Manifest]) -> list[Call]:
    """`manifests` are in the order of the flow."""
    extractions = {
        manifest.calls[-1].options["lang"]: manifest.calls
        for manifest in manifests
        if manifest.stage.startswith("extract/")
    }
    calls = list(_extractions_in_order(extractions))
    # One command may be several stages, each with its share of the options.
    joined: dict[tuple[str, str], Call] = {}
    for manifest in manifests:
        scope = manifest.stage.partition("/")[2]
        for call in manifest.calls:
            if call.command == "import":
                calls.append(call)
            elif call.command != "extract":
                whole = joined.setdefault((call.command, scope), Call(command=call.command, options={}))
                whole.options |= {"langs": scope.partition("/")[0]} | call.options
                whole.files |= call.files
    return [*calls, *joined.values()]


def _extractions_in_order(extractions: dict[str, list[Call]]) -> Iterator[Call]:
    """By language, each after the one that it took biographies from, which may have been replaced since."""
    order = TopologicalSorter[str](dict.fromkeys(extractions, ()))
    for language, (*partners, _) in extractions.items():
        for partner in partners:
            other = partner.options["lang"]
            if other in extractions and extractions[other][-1].without_partners() != partner:
                order.add(other, language)
    held: dict[str, Call] = {}
    for language in order.static_order():
        *partners, latest = extractions[language]
        for partner in partners:
            other = partner.options["lang"]
            if other not in held or held[other].without_partners() != partner:
                held[other] = partner
                yield partner
        if held.get(language) != latest:
            held[language] = latest
            yield latest
