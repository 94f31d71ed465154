"""An HTML part as plain text, with ">" before each line that its markup shows to be quoted."""

import re
from contextlib import suppress
from dataclasses import dataclass
from html.parser import HTMLParser

LONGEST_HTML = 300_000
MOST_TAGS = 10_000
DEEPEST_NESTING = 200

_BLOCKS = re.compile("p|div|br|hr|li|[uod]l|d[td]|t[rd]|table|h[1-6]|pre|blockquote|section|article|header|footer")
_EMPTY = {"br", "hr", "img", "meta", "link", "base", "input", "col", "area", "wbr"}
_UNSEEN = {"style", "script", "title", "template", "s", "strike", "del"}
_HIDDEN = re.compile(r"display\s*:\s*none|line-through")
_QUOTE = re.compile(r"yahoo_quoted|protonmail_quote|moz-forward-container|zmail_extra|olk_src_body_section")
_SIGNATURE = re.compile(r"gmail_signature|moz-signature|protonmail_signature_block")
# Outlook wraps nothing round a quote: all that follows one of these is quoted.
_DIVIDER = re.compile(r"divrplyfwdmsg|stopspelling|reference-message|border:\s*none;\s*border-top:\s*solid")
# A tag that never closes makes Python's parser read the rest again, once for each.
_STRAY_BRACKET = re.compile(r"<(?!!--|[^<>]*>)")


@dataclass(frozen=True)
class _Element:
    tag: str
    is_quoted: bool
    is_unseen: bool
    keeps_lines: bool


class _Reader(HTMLParser):
    def __init__(self, has_blockquote: bool) -> None:
        super().__init__()
        self.lines: list[list[str]] = [[]]
        self._open = [_Element("", False, False, False)]
        self._is_past_divider = False
        # Gmail puts answers between the quotes inside its wrapper, so that counts only where nothing else marks them.
        self._trusts_wrapper = not has_blockquote

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        marks = " ".join(value or "" for name, value in attrs if name in ("class", "id", "style")).lower()
        if _BLOCKS.fullmatch(tag):
            self.lines.append([])
        if _DIVIDER.search(marks) or len(self._open) > DEEPEST_NESTING:
            self._is_past_divider = True
        elif tag not in _EMPTY:
            outer = self._open[-1]
            is_quote = tag == "blockquote" or _QUOTE.search(marks) or (self._trusts_wrapper and "gmail_quote" in marks)
            is_quote = is_quote or ("name", "quote") in attrs  # GMX and its kin
            is_unseen = tag in _UNSEEN or _HIDDEN.search(marks) or _SIGNATURE.search(marks)
            keeps_lines = outer.keeps_lines or tag == "pre" or "pre-wrap" in marks
            self._open.append(
                _Element(tag, outer.is_quoted or bool(is_quote), outer.is_unseen or bool(is_unseen), keeps_lines)
            )

    def handle_endtag(self, tag: str) -> None:
        if _BLOCKS.fullmatch(tag):
            self.lines.append([])
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.is_unseen:
            return
        for number, words in enumerate(data.split("\n") if element.keeps_lines else [" ".join(data.splitlines())]):
            if number:
                self.lines.append([])
            if words.strip() and (element.is_quoted or self._is_past_divider) and self.lines[-1][:1] != [">"]:
                self.lines.append([">"])
            self.lines[-1].append(words + " " * data.endswith("\n"))


def as_text(html: str) -> str:
    html = re.sub(r"data:[\w/+.-]{1,40};base64,[\w+/=\s]*", "", html)  # pictures
    if len(html) > LONGEST_HTML:
        html = html[:LONGEST_HTML].rpartition("<")[0]
    html = "<".join(html.split("<")[: MOST_TAGS + 1])
    comments, end, rest = html.rpartition("-->")
    html = _STRAY_BRACKET.sub("&lt;", comments + end + rest.partition("<!--")[0])
    reader = _Reader(has_blockquote="<blockquote" in html.lower())
    with suppress(AssertionError, ValueError):  # how the parser gives up on a broken declaration or number
        reader.feed(html)
        reader.close()
    # Empty lines between them, because no line of an HTML part is the wrapped end of another.
    return "\n\n".join(map("".join, reader.lines))
