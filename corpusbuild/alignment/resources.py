"""The bundled data that scores and equivalences depend on."""

from pathlib import Path
from typing import Any

from corpusbuild.core.digests import digest
from corpusbuild.core.files import read_json
from corpusbuild.workspace.direction import parse_direction

WEIGHTS_PATH = Path(__file__).with_name("weights.json")


def scoring_resources(langs: str) -> dict[str, Any]:
    """Return digests of that data, for a stage's key."""
    from corpusbuild.languages.profile import load_glossary

    return {
        "glossaries": digest([load_glossary(language) for language in parse_direction(langs)]),
        "weights": digest(read_json(WEIGHTS_PATH)),
    }
