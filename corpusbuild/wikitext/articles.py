"""From an article's wikitext to its sentences, each with its place in the article."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from corpusbuild.core.options import Script
from corpusbuild.languages.profile import Profile
from corpusbuild.languages.scripts import converter, name_normaliser
from corpusbuild.languages.sentences import STAND_INS, UNSEEN, SentenceSplitter
from corpusbuild.wikitext.blocks import split_sections, strip_tables
from corpusbuild.wikitext.brackets import Template, expand
from corpusbuild.wikitext.end_matter import end_matter_among
from corpusbuild.wikitext.inline import (
    PRONUNCIATION,
    break_at_blocks,
    close_holes,
    drop_pronunciations,
    drop_undisplayed,
    plain_characters,
    strip_markup,
    without_emphasis,
)
from corpusbuild.wikitext.markers import MARKER, Markers, without_markers
from corpusbuild.wikitext.templates import TemplateRenderer
from corpusbuild.wikitext.titles import CATEGORY, FILE
from corpusbuild.wikitext.variants import page_rules, resolve_variants
from corpusbuild.workspace.manifest import Tally
from corpusbuild.workspace.schemas import LEAD_HEADING, Sentence

_LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(-[a-z]+)*|simple")
# A dump does not list the aliases of its file namespace, such as Imagem.
_MEDIA_FILE = re.compile(
    r"\.(jpe?g|png|gif|svg|tiff?|webp|bmp|xcf|og[agv]|opus|webm|mpe?g|mp[34]|wav|flac|midi?|pdf|djvu|stl)\W*$",
    re.IGNORECASE,
)
# Categories and other languages, under whatever prefix.
_LINE_OF_PREFIXED_LINKS = re.compile(r"\n\[\[[^\[\]|:\n]{1,30}+:[^\[\]\n]++\]\][ \t]*+(?=\n|\Z)")
# Of a table that a template opened: its rows, and the lines on which their cells go on.
_ROW, _CELL_LINES = r"[|!](?!\})[^\n]*+", rf"(?:\n[^\n|!{STAND_INS}][^\n]*+){{0,50}}+"
_LOOSE_ROWS = re.compile(rf"\n\|(?!\}})[^\n]*+(?:{_CELL_LINES}\n++{_ROW})*+(?:{_CELL_LINES}\n++\|\}})?")
_GLUING_FOOTNOTES = re.compile(r"\.(?:\{\{[^{}]*+\}\}){1,9}+(?=(?:\[\[|'')*+([^\W\d_]))")
# A term and its definition may share a line.
_DEFINED_TERM = re.compile(r"(\n;[^\n:<\[]*+):(?!//)")
_TABLE_OR_RULE = ("|", "!", "{|", "----")
_LIST_BULLETS = "*#:;"
_VISIBLE = re.compile(f"[^\\s{UNSEEN}{STAND_INS}]")
_PLAIN_HEADING = re.compile("[A-Za-z0-9]+(?: [A-Za-z0-9]+)*")
_WORD_CHARACTER = re.compile(r"[^\W_]")
# Nine links in ten: no namespace, nothing nested, and a label that opens with a word.
_INNER_STOP = re.compile(r"[.!?](?= +\w)")
_PLAIN_LINK = re.compile(r"\[\[(?=\w)([^\[\]{}|:=\n]++)(?:\|(\w[^\[\]{}|=\n]*+))?(?<!')\]\]")


@dataclass(frozen=True)
class TextRules:
    profile: Profile
    # As the dump names them.
    namespaces: Mapping[int, str] = field(default_factory=dict)
    template_aliases: Mapping[str, str] = field(default_factory=dict)
    script: Script = "simplified"
    keeps_lists: bool = True


class ArticleRenderer:
    def __init__(self, rules: TextRules) -> None:
        profile = rules.profile
        self._fold, self._keeps_lists = name_normaliser(profile), rules.keeps_lists
        self._templates = TemplateRenderer(profile, rules.template_aliases)
        self._splitter = SentenceSplitter(profile)
        self._script = profile.scripts.get(rules.script)
        self._converted = converter(self._script.conversion if self._script else None)
        local = [name for key, name in rules.namespaces.items() if key in (FILE, CATEGORY)]
        self._hidden_namespaces = set(map(self._fold, [*local, *profile.file_namespaces, *profile.category_namespaces]))
        self._pronunciation_words = set(map(self._fold, profile.pronunciation_words))
        self._end_matter = set(map(self._fold, profile.end_matter))
        self._markers = Markers()
        self._with_page_rules: Callable[[str], str] = str

    def prose(self, text: str) -> Iterator[str]:
        """Yield the paragraphs that are no list items, unsplit."""
        for _, body in self._sections(text, Tally()):
            for paragraph, is_list_item in self._paragraphs(body, Tally()):
                if not is_list_item:
                    yield close_holes(MARKER.sub("", plain_characters(paragraph)))

    def sentences(self, page_id: int, title: str, text: str, tally: Tally) -> list[Sentence]:
        """`text` has been through `strip_hidden`. Only sections and paragraphs that hold a sentence are numbered."""
        sentences: list[Sentence] = []
        section_index = paragraph_index = 0
        for path, body in self._sections(text, tally):
            section_start = len(sentences)
            for paragraph, is_list_item in self._paragraphs(body, tally):
                if is_list_item and not self._keeps_lists:
                    tally.dropped["list item"] += 1
                    continue
                paragraph_start = len(sentences)
                for sentence, links, gaps in self._split(paragraph):
                    for name in gaps:
                        tally.noted[f"unrendered {name}"] += 1
                    place = (section_index, path, paragraph_index, len(sentences))
                    sentences.append(Sentence(page_id, title, *place, sentence, bool(gaps), is_list_item, links))
                paragraph_index += len(sentences) > paragraph_start
            section_index += len(sentences) > section_start
        return sentences

    def inline(self, text: str) -> str:
        """Return what a reader sees of a heading, or of a part of a line. `text` has been through `strip_hidden`."""
        if _PLAIN_HEADING.fullmatch(text):
            return text
        self._markers = Markers()
        text = self._converted(self._with_page_rules(strip_markup(break_at_blocks(self._expanded(text)))))
        return close_holes(plain_characters(MARKER.sub("", text)).replace(PRONUNCIATION, ""))

    def leaves_a_gap(self, text: str) -> bool:
        """Say whether it has a pronunciation, or a template that cannot be rendered."""
        self._markers = Markers()
        expanded = plain_characters(self._expanded(text))
        return PRONUNCIATION in expanded or bool(self._markers.take_out(expanded)[2])

    def is_set_apart(self, text: str) -> bool:
        """Say whether a template shows as a paragraph of its own."""
        return self._expanded(text).startswith("\n\n")

    def _sections(self, text: str, tally: Tally) -> Iterator[tuple[list[str], str]]:
        parents: list[tuple[int, str]] = []
        if self._script:
            self._with_page_rules = page_rules(text, self._script.variants)
        paths, bodies = [], []
        for level, heading, body in split_sections(text):
            if level:
                heading = self.inline(heading)
                parents = [*(parent for parent in parents if parent[0] < level), (level, heading)]
            paths.append([heading for _, heading in parents])
            bodies.append(body)
        is_named = [not self._end_matter.isdisjoint(map(self._fold, path)) for path in paths]
        for path, body, is_end_matter in zip(paths, bodies, end_matter_among(bodies, is_named), strict=True):
            self._markers = Markers()
            if is_end_matter:
                tally.dropped["end matter section"] += 1
            else:
                yield path or [LEAD_HEADING], body

    def _paragraphs(self, body: str, tally: Tally) -> Iterator[tuple[str, bool]]:
        lines: list[str] = []
        expanded = break_at_blocks(self._expanded(_LINE_OF_PREFIXED_LINKS.sub("\n", strip_tables(body))))
        expanded = _DEFINED_TERM.sub(r"\1\n:", _LOOSE_ROWS.sub("\n\n", expanded))
        for source in [*expanded.split("\n"), ""]:
            source = source.strip()
            if not source and not lines:
                continue
            line = (
                strip_markup(source.lstrip(_LIST_BULLETS)) if source and not source.startswith(_TABLE_OR_RULE) else ""
            )
            has_text = line[:1].isalnum() or _VISIBLE.search(line)
            if has_text and source[0] not in _LIST_BULLETS:
                lines.append(line)
                continue
            if line and not has_text and self._markers.take_out(line)[2]:
                tally.dropped["unknown template on a line of its own"] += 1
            if lines:
                yield " ".join(lines), False
                lines = []
            if has_text:
                yield line, source[0] != ":" or source.lstrip(":")[:1] in "*#"

    def _split(self, paragraph: str) -> Iterator[tuple[str, list[str], list[str]]]:
        text = plain_characters(self._converted(self._with_page_rules(paragraph)))
        if PRONUNCIATION in text:
            text = drop_pronunciations(text, self._pronunciation_words)
        text = self._markers.without_footnotes(close_holes(text))
        for start, end in self._splitter.spans(text):
            sentence, links, gaps = self._markers.take_out(text[start:end])
            # A link whose label came to nothing leaves spaces behind, as a gap does.
            sentence = close_holes(sentence) if gaps or "  " in sentence else sentence.strip()
            if sentence[:1].isalnum() or _WORD_CHARACTER.search(sentence):
                yield sentence, links, gaps

    def _expanded(self, text: str) -> str:
        text = without_markers(text)
        variants = self._script.variants if self._script else []
        text = resolve_variants(text, variants)
        if ".{{" in text:
            text = _GLUING_FOOTNOTES.sub(lambda match: match[0] + " " * match[1].isupper(), text)
        if "[[" in text:
            pieces = _PLAIN_LINK.split(text)
            targets = pieces[1::3]
            pieces[2::3] = [label or target for target, label in zip(targets, pieces[2::3], strict=True)]
            pieces[1::3] = self._markers.links(targets)
            if _INNER_STOP.search("\n".join(pieces[2::3])):
                pieces[2::3] = map(self._unbroken, pieces[2::3])
            text = "".join(pieces)
        expanded = expand(text, self._template, self._link, lambda: self._markers.gap("unclosed bracket"))
        # Again, for markup that held a template.
        return drop_undisplayed(resolve_variants(expanded, variants))

    def _unbroken(self, label: str) -> str:
        """No sentence ends inside a link. A marker after each stop hides it from the splitter."""
        return _INNER_STOP.sub(lambda stop: stop[0] + self._markers.links([""])[0], label)

    def _template(self, template: Template) -> str:
        rendered = self._templates.render(template)
        if rendered is not None:
            return without_emphasis(rendered)
        gap = self._markers.gap(self._fold(MARKER.sub("", template.name).partition(":")[0]))
        # Text that follows a box on its last line is a paragraph of its own.
        return f"{gap}\n" if template.is_box else gap

    def _link(self, parts: list[str]) -> str:
        target = parts[0].strip()
        prefix, colon, _ = target.partition(":")
        if colon and (self._fold(prefix) in self._hidden_namespaces or (prefix and _MEDIA_FILE.search(target))):
            return ""
        if colon and len(parts) == 1 and _LANGUAGE_PREFIX.fullmatch(prefix):
            return ""
        label = "|".join(parts[1:]) or target.removeprefix(":")
        label = without_emphasis(label)
        if target.startswith(":") or not label.strip():
            return label
        opening = len(label) - len(label.lstrip(" "))
        return label[:opening] + self._markers.links([MARKER.sub("", target)])[0] + self._unbroken(label[opening:])
