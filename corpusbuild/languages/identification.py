"""Whether a text is clearly in another language than it should be."""

import math
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

# By how much another language must be likelier, in log odds for each root byte. Names sway the identifier by less:
# English about Japan often looks a little more like Shona, and Japanese without kana like Chinese.
_CLEAR_MARGIN = 6.0
_FEWEST_BYTES = 20
# Wikipedia's codes, and others in use, that the identifier has another for.
_CODES = {"simple": "en", "nb": "no", "be_tarask": "be", "be_x_old": "be", "zh_yue": "yue", "sh": "hr", "fil": "tl"}


def is_identifiable(language: str) -> bool:
    return _CODES.get(language, language) in _labels()


def is_in_another_language(text: str, language: str) -> bool:
    """False for a language that the identifier does not know."""
    code, size = _CODES.get(language, language), len(text.encode())
    if size < _FEWEST_BYTES or code not in _labels():
        return False
    likeliest, best = _identifier().classify(text)
    return likeliest != code and best - dict(_identifier().rank(text))[code] > _CLEAR_MARGIN * math.sqrt(size)


@cache
def _labels() -> frozenset[str]:
    return frozenset(_identifier().labels)


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE)
