"""The recipes that release 0.1.0 wrote into its exports."""

from typing import Any

from corpusbuild.core.recipe_keys import entries_of

# Two filters had options of their own, besides their names in `keep`.
KEEP_OPTIONS = {"keep_gaps": "gap in a sentence", "keep_conflicts": "conflicting numbers"}


def upgraded_recipe(recipe: Any) -> Any:
    if not isinstance(recipe, dict) or recipe.get("corpusbuild") != "0.1.0":
        return recipe
    for section in ("align", "clean"):
        for entry in entries_of(recipe.get(section)):
            if isinstance(entry, dict) and isinstance(entry.get("keep"), list):
                entry["keep"] += [reason for option, reason in KEEP_OPTIONS.items() if entry.pop(option, False)]
    return recipe
