"""What a wiki's code means outside Wikipedia: its language, script, address and database."""

from functools import cache

from babel.core import get_global

# Wikis whose code is no BCP 47 tag, or is that of another language: als is Alemannic, not Tosk Albanian.
_TAGS = {
    "als": "gsw",
    "bat_smg": "sgs",
    "bh": "bho",
    "cbk_zam": "cbk",
    "eml": "egl",
    "fiu_vro": "vro",
    "map_bms": "jv",
    "nrm": "nrf",
    "roa_rup": "rup",
    "roa_tara": "nap",
    "simple": "en",
    "zh_classical": "lzh",
    "zh_min_nan": "nan",
    "zh_yue": "yue",
}
# Where the wiki's script is not the language's usual one, or CLDR knows the language by another code.
_SCRIPTS = {"nan": "Latn", "cdo": "Latn", "hak": "Latn", "sh": "Latn", "tl": "Latn", "tw": "Latn"}
# A wiki that was renamed keeps its database's name.
_DATABASES = {"be_tarask": "be_x_old"}
_RENAMED = {old: new for new, old in _DATABASES.items()}
COMPOUND_CODES = [code for code in (*_TAGS, *_DATABASES, *_RENAMED, "nds_nl") if "_" in code]


def current_code(code: str) -> str:
    return _RENAMED.get(code, code)


def site_of(code: str) -> str:
    return f"{_DATABASES.get(code, code)}wiki"


def host_of(code: str) -> str:
    return f"{current_code(code).replace('_', '-')}.wikipedia.org"


def language_tag(code: str) -> str:
    return _TAGS.get(code, current_code(code).replace("_", "-"))


def base_language(code: str) -> str:
    return language_tag(code).partition("-")[0]


@cache
def script_of(code: str) -> str | None:
    """Return the language's script, as ISO 15924 names it."""
    language = base_language(code)
    likely = get_global("likely_subtags").get(language, "").split("_")
    return _SCRIPTS.get(language) or (likely[1] if likely[1:] else None)
