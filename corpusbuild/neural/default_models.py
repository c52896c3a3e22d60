"""The pretrained model that a language pair starts from, when the user names none."""

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.languages.codes import base_language
from corpusbuild.neural.language_codes import code_among
from corpusbuild.workspace.direction import Direction

# MIT-licensed. NLLB covers more languages, but not for commercial use.
MULTILINGUAL = "facebook/m2m100_418M"
_MULTILINGUAL_CODES = (
    "af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr fy ga gd gl gu ha he hi hr ht hu hy "
    "id ig ilo is it ja jv ka kk km kn ko lb lg ln lo lt lv mg mk ml mn mr ms my ne nl no ns oc or pa pl ps pt ro ru "
    "sd si sk sl so sq sr ss su sv sw ta th tl tn tr uk ur uz vi wo xh yi yo zh zu"
)
# The sources of Helsinki-NLP/opus-mt-XX-en.
_INTO_ENGLISH = (
    "af ar az bcl bg bi bn ca ceb cs cy da de ee eo es et eu fi fj fr ga gl guw gv ha hi ht hu hy id ig ilo is it ja "
    "ka kab kg kl ko lg ln lv mg mk ml mos mr mt nl nso ny om pa pag pap pl rn ru rw sg sk sm sn sq srn ss st sv th ti "
    "tl tn to tpi tr ts tum uk ur ve vi wa war xh yo zh"
)
# Each source, with its other targets. opus-mt-en-jap is left out: it has learned Japanese from the Bible alone.
_TARGETS = {
    "en": "af ar az bcl bg bi ca ceb cs cy da de ee el eo es et eu fi fj fr ga gl guw gv ha he hi ht hu hy id ig ilo "
    "is it kg lg ln mg mk ml mos mr mt nl nso ny om pag pap rn ro ru rw sg sk sm sn sq ss st sv sw ti tl tn to tpi ts "
    "tw ty uk ur vi xh zh",
    "af": "de eo es fi fr nl ru sv",
    "ar": "de el eo es fr he it pl ru tr",
    "bg": "de eo es fi fr it ru sv tr uk",
    "ca": "de es fr it nl pt uk",
    "cs": "de eo fi fr sv uk",
    "da": "de eo es fi fr no ru",
    "de": "af ar bg ca cs da el eo es et eu fi fr ha he hr ht hu ig is it lt ms mt nl no pl tl uk vi",
    "el": "ar eo fi fr sv",
    "eo": "af bg cs da de el es fi fr he hu it nl pl pt ro ru sv",
    "es": "af ar bg ca cs da de el eo et eu fi fr gl ha he hr ht id ig is it lt mk mt nl no pl ro ru sl tl uk vi xh yo",
    "et": "de es fi fr ru sv",
    "eu": "de es ru",
    "fi": "af bg cs de el eo es et fr ha he hr ht hu id ig is it lv mg mk mt nl no ro ru sk sl sq sv sw tr uk xh yo",
    "fr": "af ar bg ca de el eo es ha he hr ht hu id ig ms mt no pl ro ru sk sl sv tl uk vi xh yo",
    "gl": "es pt",
    "he": "ar de eo es fi fr it ru sv uk",
    "hr": "es fi fr sv",
    "hu": "de eo fi fr sv uk",
    "id": "es fi fr sv",
    "is": "de eo es fi fr it sv",
    "it": "ar bg ca de eo es fr is lt ms sv uk vi",
    "ja": "ar bg da de es fi fr he hu it ms nl pl pt ru sv tr vi",
    "ko": "de es fi fr hu ru sv",
    "lt": "de eo es fr it pl ru sv tr",
    "lv": "es fi fr ru sv",
    "nl": "af ca eo es fi fr no sv uk",
    "no": "da de es fi fr nl pl ru sv uk",
    "pl": "ar de eo es fr lt no sv uk",
    "pt": "ca eo gl tl uk",
    "ro": "eo fi fr sv",
    "ru": "af ar bg da eo es et eu fi fr he hy lt lv no sl sv uk vi",
    "sk": "es fi fr sv",
    "sl": "es fi fr ru sv uk",
    "sv": "af bg cs el eo es et fi fr ha he hr ht hu id ig is lv mt nl no ro ru sk sl sq th uk xh yo",
    "tr": "ar az eo es fr lt sv uk",
    "uk": "bg ca cs de es fi fr he hu it nl no pl pt ru sl sv tr",
    "vi": "de eo es fr it ru",
    "zh": "bg de fi he it ms nl sv uk vi",
}
# Pairs that only the model of a language group covers.
_BY_GROUP = {"en-pt": "en-roa", "pt-en": "roa-en", "ro-en": "roa-en"}


def default_model(direction: Direction) -> str | None:
    """Return the hub name of the opus-mt model that covers the pair, else of a multilingual one.

    None if neither does.
    """
    source, target = map(base_language, direction)
    if (target == "en" and source in _INTO_ENGLISH.split()) or target in _TARGETS.get(source, "").split():
        return f"Helsinki-NLP/opus-mt-{source}-{target}"
    if group := _BY_GROUP.get(f"{source}-{target}"):
        return f"Helsinki-NLP/opus-mt-{group}"
    try:
        for language in direction:
            code_among(_MULTILINGUAL_CODES.split(), language, MULTILINGUAL)
    except CorpusbuildError:
        return None
    return MULTILINGUAL
