"""What Markdown and wikitext both keep byte for byte, as regular expressions."""

CODE_TAGS = "code|tt|kbd|samp|var"
CODE_ELEMENT = rf"<(?P<code>{CODE_TAGS})\b[^<>]*>.*?</(?P=code)\s*>"
# The ending of 19<sup>th</sup> belongs to its language, so it is translated as plain text.
ORDINAL_ENDING = r"(?<=\w)<sup>(?-i:(st|nd|rd|th|i?[eè]r?e?s?|[eè]mes?|res?|[ml]l?es?|[oa]s?))</sup>"
# H<sub>2</sub>O, km<sup>2</sup>
INDEXED_WORD = (
    r"(?<![A-Za-z0-9])[A-Za-z0-9]++(?:(?!"
    + ORDINAL_ENDING.replace("(st", "(?:st")
    + r")<su[bp]>[^<>\[\]\n]{1,30}</su[bp]>[A-Za-z0-9]*+)++"
)


def address(excluded: str = "") -> str:
    """Return the address without brackets around it.

    The punctuation after it is the sentence's, and so is CJK's anywhere.
    """
    character = rf"[^\s<>\[\]()`\"“”«»\u3000-\u303f\uff00-\uffef\U00040000-\U000dffff{excluded}]"
    web = rf"(?:(?:https?|s?ftp|file|ssh|git)://|www\.)(?:{character}|\({character}*+\))+(?<![.,;:!?'’*_~])"
    mail = r"(?<![A-Za-z0-9.+-])[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}+@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++"
    # As in git@example.org:name/project
    path = rf"(?::{character}+(?<![.,;:!?'’*_~]))?"
    return rf"(?<![A-Za-z0-9]){web}|{mail}{path}"


# C:\Users\ada, \\server\share, /usr/bin, ~/notes.txt. Fractions and "and/or" have no slash in front.
PATH = (
    r"(?<![\w/\\])(?:(?:[A-Za-z]:|\\|\.\.?)\\|(?:~|\.\.?)/|/(?=[A-Za-z0-9_.-]+/[A-Za-z0-9_.]))"
    r"[^\s<>\"“”«»|*?()\u3000-\u303f\uff00-\uffef]+(?<![.,;:!'’])"
)
