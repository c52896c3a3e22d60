"""Sentence splitting, by each language's abbreviations and quotation habits."""

import re
from enum import Enum
from functools import cache, lru_cache, partial

import regex

from corpusbuild.languages.profile import Profile, load_profile
from corpusbuild.languages.words import stop_words

# Callers may annotate a text with private-use characters. Those of plane 15 are looked through, and those of
# plane 16 stand for an unknown word.
UNSEEN, STAND_INS = "\U000f0000-\U000ffffd", "\U00100000-\U0010fffd"

# Unicode's terminators up to the CJK marks, less the Burmese comma, and with Tibetan's and Thai's.
_TERMINATORS = regex.findall(r"[\p{STerm}།๚]", "".join(map(chr, (*range(0x500, 0x2000), *range(0xA400, 0xAC00)))))
# These need no space after them. The Arabic question mark stands beside a dot, as the Latin one does.
_SCRIPT_STOPS = "".join(mark for mark in _TERMINATORS if mark not in "၊؟")
_MARKS = f".!?…؟{_SCRIPT_STOPS}"
_CLOSERS = r"""(?:["'’”“»«)\]]| [»›](?=\s))"""
_OPENERS = rf"""(?:["'‘“„«»¿¡(\[—–]\s?|[{UNSEEN}])"""
_FOLLOWING = rf"{_OPENERS}{{0,5}}+(\w+['’]?|[{STAND_INS}])"
_LATIN_STOP = re.compile(rf"([.!?…](?<![.!?…].)[.!?…]*+){_CLOSERS}{{0,4}}+(?=\s++{_FOLLOWING})")
_SPACED_STOP = re.compile(
    rf"([{_MARKS}](?<![{_MARKS}].)[{_MARKS}]*+){_CLOSERS}{{0,4}}+(?=(?:\s++|(?<=[{_SCRIPT_STOPS}])(?!\d)){_FOLLOWING})"
)
_SCRIPT_STOP = re.compile(f"[{_SCRIPT_STOPS}]")
_WIDE_STOP = re.compile(
    r"[。！？!?](?:(?<![。！？].)(?<=[。！？])|(?<=[\u3400-\u9fff].))[。！？!?]*+[”’」』）)]*+"
    r"(?![，、；：,;。]|(?<=[”’」』）)])[的等之])"
)
_UNUSUAL_MARK = re.compile(f"[{_SCRIPT_STOPS}؟。！？]")
_BRACKETED = re.compile(r"\([^()]{1,200}+\)")
_WIDE_BRACKETED = re.compile(
    r"\([^()]{1,200}+\)|（[^（）]{1,100}+）|《[^《》]{1,60}+》|〈[^〈〉]{1,60}+〉|「[^「」]{1,300}+」|『[^『』]{1,300}+』"
    # Khmer for "and so on".
    r"|។ល(?=។)។"
)
_TITLE_OPENING = re.compile(rf'\w [{UNSEEN}]?["“„«][^"“”„«».]*$')
_TITLE_CLOSING = re.compile(r'[^"“”„«».]{1,60}(?:(?<! )["“”]|»)')
_RUNS_ON = re.compile(r"[\u3041-\u309f]")
_LAST_WORD = regex.compile(r"(?r)[\w.°-]*+$")
_UNSEEN_CHARACTER = re.compile(f"[{UNSEEN}]")
_REGNAL_NUMBER = re.compile(r"(?<= )[IVX]+$")
# Stop words that are as often a part of a name: J. Van Dyke, M. Da Silva.
_NAME_PARTICLES = frozenset(
    {"al", "ben", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "el"}
)
_NAME_PARTICLES |= {"la", "le", "san", "ten", "ter", "van", "von"}
_WINDOW = 60
_SHORTEST_OPENED = 30


class _Stop(Enum):
    NEVER, DOUBTFUL, ORDINARY = range(3)


class SentenceSplitter:
    def __init__(self, profile: Profile) -> None:
        rules, self._is_unspaced = profile.sentences, not profile.spaces_between_words
        self._language, self._lacks_starters = profile.code, profile.is_generic
        listed = {word for line in rules.abbreviations for word in line.split()}
        abbreviations = listed | {word[0].upper() + word[1:] for word in listed if len(word) > 1}
        self._starters = {word for line in rules.starters for word in line.split()}
        doubtful = regex.compile("|".join(rules.doubtful_stops))
        self._unfinished = regex.compile("|".join(rules.unfinished))
        openers = "|".join(re.escape(word) for line in rules.openers for word in line.split())
        self._opened = re.compile(rf"(?<=[^\s,:;]) (?=[{UNSEEN}]?(?:{openers}))") if openers else None
        stops = "|".join(rules.stops)
        self._typed_stop = re.compile(rf"({stops}){_CLOSERS}{{0,4}}+(?=\s*+{_FOLLOWING})") if stops else None
        # Not a method: the cycle would keep every batch's splitter alive until a full garbage collection.
        self._stop_after = lru_cache(maxsize=50_000)(partial(_classify, abbreviations, doubtful))

    def split(self, paragraph: str) -> list[str]:
        return [sentence for start, end in self.spans(paragraph) if (sentence := paragraph[start:end].strip())]

    def spans(self, paragraph: str) -> list[tuple[int, int]]:
        """Character ranges that cover the paragraph."""
        stops, bracketed, has_script_stop = self._stops(paragraph)
        if not stops:
            return [(0, len(paragraph))] if paragraph else []
        brackets = list(map(re.Match.span, bracketed.finditer(paragraph)))[::-1]
        spans, start = [], 0
        for stop in stops:
            end = stop.end()
            while brackets and brackets[-1][1] <= end:
                brackets.pop()
            if end <= start or (brackets and brackets[-1][0] < end):
                continue
            if stop.re is _WIDE_STOP:
                is_end = not _is_quoted_in_a_sentence(paragraph, start, end)
            elif stop.re is self._opened:
                is_end = end - start > _SHORTEST_OPENED
            elif stop.re is self._typed_stop:
                is_end = not is_lower_case(stop.groups()[-1][0])
            else:
                is_end = self._ends_sentence(paragraph, start, stop, has_script_stop)
            if is_end:
                spans.append((start, end))
                start = end
        return [*spans, (start, len(paragraph))] if start < len(paragraph) else spans

    def _stops(self, paragraph: str) -> tuple[list[re.Match[str]], re.Pattern[str], bool]:
        """Return the possible ends, what a sentence cannot end inside, and whether the script has a full stop of its
        own.
        """
        if not (self._is_unspaced or self._opened or self._typed_stop or _UNUSUAL_MARK.search(paragraph)):
            return list(_LATIN_STOP.finditer(paragraph)), _BRACKETED, False
        kinds = [_SPACED_STOP, _WIDE_STOP, *filter(None, [self._opened, self._typed_stop])]
        stops = sorted((stop for kind in kinds for stop in kind.finditer(paragraph)), key=re.Match.end)
        return stops, _WIDE_BRACKETED, bool(self._opened or _SCRIPT_STOP.search(paragraph))

    def _ends_sentence(self, paragraph: str, start: int, stop: re.Match[str], has_script_stop: bool) -> bool:
        whole, marks, following = stop.group(0, 1, 2)
        if is_lower_case(following[0]):
            return False
        if marks != ".":
            if whole == marks and _is_in_a_quoted_title(paragraph, stop):
                return False
            # Before a number, it is more often a title such as Jeopardy! than a sentence's end.
            return marks[-1] in _SCRIPT_STOPS or not following[0].isdigit()
        place = stop.start()
        if has_script_stop and not following[0].isupper():
            return False
        if whole != ".":
            return True
        before = paragraph[max(start, place - _WINDOW) : place]
        kind = self._stop_after(before.rpartition(" ")[2])
        if kind is _Stop.DOUBTFUL:
            # The A of "J. A. Roe" is no article.
            is_initial = len(following) == 1 and paragraph.startswith(".", stop.end(2))
            return not is_initial and self._is_starter(following.replace("’", "'"), before)
        if kind is _Stop.NEVER:
            return False
        return place - start > _WINDOW or not self._unfinished.fullmatch(_UNSEEN_CHARACTER.sub("", before).strip())

    def _is_starter(self, word: str, before: str) -> bool:
        if word in self._starters:
            return True
        if not (self._lacks_starters or _REGNAL_NUMBER.search(before)) or word[0].isdigit():
            return False
        return word.lower() in stop_words(self._language) and word.lower() not in _NAME_PARTICLES


def is_lower_case(letter: str) -> bool:
    """Unicode calls Georgian letters so, though sentences and names open with them."""
    return letter.islower() and not "ა" <= letter <= "ჿ"


def _is_in_a_quoted_title(paragraph: str, stop: re.Match[str]) -> bool:
    """Say whether the mark lies inside a short quotation that opens in mid-sentence: her song "Run! Run!" was a hit."""
    opening = _TITLE_OPENING.search(paragraph, max(stop.start() - _WINDOW, 0), stop.start())
    return bool(opening and _TITLE_CLOSING.match(paragraph, stop.end()))


def _is_quoted_in_a_sentence(paragraph: str, start: int, end: int) -> bool:
    """Say whether the sentence goes on after a title or quotation: 「快跑！」一剧, 「古い。」と述べた."""
    if paragraph[end - 1] not in "」』）)":
        # Japanese puts a space after ！ and ？ where they end a sentence.
        return paragraph[end - 1] != "。" and bool(_RUNS_ON.match(paragraph, end))
    opening = max(paragraph.rfind(mark, start, end) for mark in "「『")
    is_title = paragraph[end - 2] != "。" and opening > start and paragraph[opening - 1] not in "：:，"
    return is_title or bool(_RUNS_ON.match(paragraph, end))


def _classify(abbreviations: set[str], doubtful: "regex.Pattern[str]", text: str) -> _Stop:
    word = text if text.isalpha() else next(_LAST_WORD.finditer(text))[0]
    if word in abbreviations or word.rpartition("-")[2] in abbreviations:
        return _Stop.NEVER
    return _Stop.DOUBTFUL if doubtful.fullmatch(word) else _Stop.ORDINARY


@cache
def splitter_for(language: str) -> SentenceSplitter:
    return SentenceSplitter(load_profile(language))


def join_sentences(sentences: list[str], language: str) -> str:
    return (" " if load_profile(language).spaces_between_words else "").join(sentences)
