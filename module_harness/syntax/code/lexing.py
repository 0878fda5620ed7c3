"""# Module: syntax.code.lexing

Cuts a file's own bytes into tokens, with the marks saying where its comments, strings and numbers are.

## Spec
- `lex(source, marks)` gives the file's `Tokens`, without what is ignored.

## Agentic Contracts
- `lex` reads the source and not the tree's leaves. So broken and repaired text counts, and it does not matter how a
  grammar cuts text up.
- `lex` gives the same texts for CRLF as for LF, even inside a string, and skips a byte order mark.

## Evals
- broken_text_counts: an edit inside a syntax error → a change
- line_ends_are_no_change: CRLF and a BOM in every sample → the same fingerprints
- deep_nesting_gives_fingerprints: 5,000 brackets → an edit at the core is a change
"""

import re
from codecs import BOM_UTF8
from collections import defaultdict

from module_harness.model.fingerprint import STRING_STYLES
from module_harness.syntax.code.literals import Delimiters, delimiters, plain_content, plain_markup, plain_number
from module_harness.syntax.code.marks import Marks
from module_harness.syntax.code.spans import Span
from module_harness.syntax.code.tokens import Token, Tokens

# Quoted text that no query captured, as in broken code or a C macro, keeps its spaces. `'a, 'b` is not quoted.
_TOKEN = re.compile(
    rb"""
    [\w\x80-\xff]+
    | "(?:[^"\\\r\n]|\\.){0,500}+"
    | (?<!\w)'(?:[^'\\\r\n]|\\.){0,500}+'(?!\w)
    | [^\s\\]
    | \\(?!\r?\n)
    """,
    re.VERBOSE,
)
# Few languages need these, so they are compiled on first use.
_PLAIN_KEY = rb"""(["'])([A-Za-z_$][\w$]*|0|[1-9]\d{0,14})\1"""
_FORMAT_NAME = rb"\{\{|(?<=\{)([A-Za-z_]\w*)(?=[:}])|(?<=[:.<^>])([A-Za-z_]\w*)(?=\$)"
_DOLLAR_NAME = rb"\\.|(?<=\$)(?<!\\\$)([A-Za-z_]\w*)"
# Of captures with the same bytes, the first here decides.
_REGIONS = ("ignore", "space", "interpolation", "verbatim", "markup", "string", "number.float", "number")
_QUOTE = b'"'
_VERBATIM = Delimiters(b"", 0, 0)


class _Region:
    """A stretch of code, or of a string's content, that is being read."""

    def __init__(self, kind: str, end: int, closing: int = 0, styles: frozenset[str] = frozenset()) -> None:
        self.kind = kind
        self.end = end
        self.closing = closing
        self.styles = styles
        self.indent = b""


def lex(source: bytes, marks: Marks) -> Tokens:
    return Tokens(_Lexer(source, marks).run())


class _Lexer:
    """Reads from the start of the file to its end, keeping a stack of the regions that it is in."""

    def __init__(self, source: bytes, marks: Marks) -> None:
        self.source = source
        self.marks = marks
        self.tokens: list[Token] = []
        self.position = len(BOM_UTF8) if source.startswith(BOM_UTF8) else 0
        self.regions = [_Region("code", len(source))]
        self.optional = b";" if marks.of("semicolons") else b""
        self.styles: dict[int, set[str]] = defaultdict(set)
        for style in STRING_STYLES:
            for span in marks.of(style):
                self.styles[span.start].add(style)

    def run(self) -> list[Token]:
        previous = None
        for start, negated_end, rank in self._sorted_regions():
            if start < self.position or (start, negated_end) == previous:
                continue
            while len(self.regions) > 1 and self.regions[-1].end <= start:
                self._leave()
            end = min(-negated_end, self.regions[-1].end)
            kind = _REGIONS[rank]
            if start >= self.position and self._enter(kind, Span(start, end)) and kind != "interpolation":
                previous = (start, negated_end)
        while self.regions:
            self._leave()
        return self.tokens

    def _sorted_regions(self) -> list[tuple[int, int, int]]:
        regions = []
        for rank, capture in enumerate(_REGIONS):
            spans = self.marks.without("ignore", "keep") if capture == "ignore" else self.marks.of(capture)
            regions += [(span.start, -span.end, rank) for span in spans if span.start < span.end]
        return sorted(regions)

    def _enter(self, kind: str, span: Span) -> bool:
        """False if the capture means nothing where it stands."""
        is_in_code = self.regions[-1].kind == "code"
        if not is_in_code and kind not in ("ignore", "space", "interpolation"):
            return False
        self._read_to(span.start)
        if kind == "ignore":
            self.position = span.end
        elif kind == "space":
            self._add_content(b" ")
            self.position = span.end
        elif kind == "interpolation":
            self.regions.append(_Region("code", span.end))
        elif kind == "markup":
            self.regions.append(_Region("markup", span.end))
        elif kind in ("string", "verbatim"):
            self._enter_string(kind, span)
        else:
            self._add_number(span, is_float=kind == "number.float")
        return True

    def _enter_string(self, kind: str, span: Span) -> None:
        text = self.source[span.start : span.end]
        styles = frozenset(self.styles.get(span.start, ()))
        if "string.key" in styles and re.fullmatch(_PLAIN_KEY, text):
            self.tokens.append(Token(span.start, text[1:-1]))
            self.tokens[-1].role = "label"
            self.position = span.end
            return
        found = delimiters(text, styles) if kind == "string" else None
        if found is None:
            kind = "verbatim"
            found = _VERBATIM
        region = _Region(kind, span.end, found.closing, styles)
        if "string.indented" in styles:
            region.indent = _common_indent(text)
        if "string.continues" not in styles:
            self.tokens.append(Token(span.start, found.prefix + _QUOTE))
        self.regions.append(region)
        self.position = span.start + found.opening

    def _leave(self) -> None:
        region = self.regions[-1]
        self._read_to(region.end - region.closing)
        self.position = max(self.position, region.end)
        self.regions.pop()
        if region.kind in ("string", "verbatim") and "string.continued" not in region.styles:
            self.tokens.append(Token(region.end - 1, _QUOTE))

    def _read_to(self, end: int) -> None:
        if end <= self.position:
            return
        region = self.regions[-1]
        if region.kind == "code":
            self._read_code(end)
        elif "string.names" in region.styles:
            self._read_with_names(region, end, _FORMAT_NAME)
        elif "string.dollars" in region.styles:
            self._read_with_names(region, end, _DOLLAR_NAME)
        else:
            self._read_content(region, end)
        self.position = end

    def _read_code(self, end: int) -> None:
        for found in _TOKEN.finditer(self.source, self.position, end):
            text = found[0]
            if text != self.optional:
                self.tokens.append(Token(found.start(), text))

    def _read_with_names(self, region: _Region, end: int, names: bytes) -> None:
        for found in re.compile(names).finditer(self.source, self.position, end):
            if found.lastindex:
                self._read_content(region, found.start())
                self.tokens.append(Token(found.start(), found[0]))
                self.tokens[-1].role = "reference"
                self.position = found.end()
        self._read_content(region, end)

    def _read_content(self, region: _Region, end: int) -> None:
        text = self.source[self.position : end].replace(b"\r\n", b"\n").replace(b"\0", b"\0\0")
        if self.source[end - 1 : end + 1] == b"\r\n":
            text = text[:-1]
        if region.indent:
            text = text.replace(b"\n" + region.indent, b"\n")
        if "string.adjacent" in region.styles:
            text = re.sub(rb"\s*\n\s*", b" ", text)
        if region.kind == "string":
            text = plain_content(text, region.styles)
        elif region.kind == "markup":
            text = plain_markup(text)
        if text:
            self._add_content(text)

    def _add_content(self, text: bytes) -> None:
        token = Token(self.position, text)
        token.is_content = True
        token.written = text
        self.tokens.append(token)

    def _add_number(self, span: Span, is_float: bool) -> None:
        written = self.source[span.start : span.end]
        token = Token(span.start, plain_number(written, is_float))
        token.written = written
        self.tokens.append(token)
        self.position = span.end


def _common_indent(text: bytes) -> bytes:
    """The closing delimiter's line counts too, as it does in Java, C#, Swift and Elixir."""
    indents = re.findall(rb"\n([ \t]*)(?=\S)", text)
    return bytes(min(indents, key=len, default=b""))
