"""Whether a text is clearly in another language than it should be."""

import math
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from corpusbuild.languages.codes import base_language

# By how much another language must be likelier, in log odds for each root byte. Names sway the identifier by less:
# English about Japan often looks a little more like Shona, and Japanese without kana like Chinese.
_CLEAR_MARGIN = 6.0
_FEWEST_BYTES, _GLANCE_BYTES = 20, 48
# Languages that the identifier has another code for.
_CODES = {"nb": "no", "sh": "hr", "fil": "tl"}


def is_identifiable(language: str) -> bool:
    return _label(language) in _labels()


def is_in_another_language(text: str, language: str) -> bool:
    """It is False for a language that the identifier does not know."""
    code, encoded = _label(language), text.encode()
    if len(encoded) < _FEWEST_BYTES or code not in _labels():
        return False
    # Nearly every text is in the right language, and a glance shows it.
    middle = max(len(encoded) - _GLANCE_BYTES, 0) // 2
    if _identifier().classify(encoded[middle : middle + _GLANCE_BYTES].decode(errors="ignore"))[0] == code:
        return False
    odds = dict(_identifier().rank(text))
    return max(odds.values()) - odds[code] > _CLEAR_MARGIN * math.sqrt(len(encoded))


def likeliest_language(text: str) -> str:
    return _identifier().classify(text)[0]


def _label(language: str) -> str:
    return _CODES.get(base := base_language(language), base)


@cache
def _labels() -> frozenset[str]:
    return frozenset(_identifier().labels)


@cache
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    # Its half-precision weights would be widened again for every text, which takes half its time.
    identifier.nb_ptc = identifier.nb_ptc.astype("float32")
    return identifier
