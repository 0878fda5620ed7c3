"""# Module: analysis.mentions

Decides whether an entry mentions a symbol, in any language's way of writing names.

## Spec
- `Mentions(texts, spellings)` holds the names that some text uses; `Mentions.has(symbol)` says whether a qualified
  symbol is one of them. `Spellings` are the other ways in which one file's symbols may be written.
- `leading_path(span)` is the dotted path that starts a code span, and what follows it.

## Agentic Contracts
- To `Mentions.has`, case counts, and `A.new` does not mention `B.new`. A plain word outside a code span counts only as
  a call, or where it opens the entry before a colon.
- For `Mentions.has`, an owner that is one of the module's tables or starts in lower case may be written as the module's
  name. The last may also be written with capitals.

## Evals
- mention_forms_are_accepted: code spans, calls, globs, distinctive words → mentioned
- plain_words_mention_nothing: "run", `cargo sync`, another type's method → not mentioned
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from module_harness.markup.inline import CODE_SPAN

# PHP parts namespaces with a backslash. One beside a lone letter is more likely an escape, as in `a\n`.
_SEPARATOR = r"(?:::|\.|#|->|:|(?<=\w\w)\\(?=\w\w))"
_PATH = (
    r"(?:(?:pub|public|export|default|async|static|unsafe|fn|def|func|fun|function|class|struct|enum|trait|"
    r"interface|type|const|let|val|var|mod|new|await) +(?=[\w$]))*(?:[&*@]|<(?=[A-Z]))?"
    rf"({_SEPARATOR}?[\w$*]+(?:{_SEPARATOR}[\w$*]+)*)"
)
_BARE_PATH = r"(?<![\w$])([\w$]+(?:(?:::|\.|#)[\w$]+)*)(\(?)"


class Spellings:
    """How the symbols of one file may be written, besides by their qualified names."""

    def __init__(
        self, modules: Iterable[str], module_tables: Collection[str], other_names: Mapping[str, Sequence[str]]
    ) -> None:
        self.modules = {name.casefold() for name in modules}
        """What may stand before the name of a top-level symbol."""
        self.module_tables = module_tables
        self.other_names = other_names


class Mentions:
    """The names that some entries use, each with what qualifies it."""

    def __init__(self, texts: Iterable[str], spellings: Spellings) -> None:
        self._spellings = spellings
        self._qualifiers: dict[str, set[str]] = {}
        self._globs: list[tuple[str, str]] = []
        self._spans: list[str] = []
        self._texts: list[str] = []
        for text in texts:
            self._read(text)

    def has(self, symbol: str) -> bool:
        if self._has_name(symbol):
            return True
        return any(self._has_name(name) for name in self._spellings.other_names.get(symbol, ()))

    def _has_name(self, symbol: str) -> bool:
        owner, _, name = symbol.rpartition(".")
        owner = owner.rpartition(".")[2]
        if self._fits(owner, self._qualifiers.get(name, ())) or self._fits(owner, self._bare.get(name, ())):
            return True
        if self._globs:
            from fnmatch import fnmatchcase

            if self._fits(owner, [before for before, glob in self._globs if fnmatchcase(name, glob)]):
                return True
        if name.replace("$", "_").isidentifier():
            # The owner may be no word, as in Scala's `/.unapply`.
            is_plain = symbol.replace(".", "_").isidentifier()
            return not is_plain and any(span.partition("(")[0] == symbol for span in self._spans)
        # `valid?`, `<=>`, `do-it`: names that no pattern for words would find.
        whole = re.compile(rf"(?:\S*[.#:(])?\(?{re.escape(name or symbol)}(?![\w-])")
        return any(whole.match(span) for span in self._spans)

    def _fits(self, owner: str, qualifiers: Iterable[str]) -> bool:
        for qualifier in qualifiers:
            # Only a capitalised qualifier names a type; another is an instance or a package.
            if not qualifier[:1].isupper():
                return True
            if owner and qualifier in (owner, "Self"):
                return True
            # In Lua the module is a table such as `M` or `store`, which callers know by the file's name.
            may_be_the_module = not owner or owner in self._spellings.module_tables or owner[0].islower()
            if may_be_the_module and qualifier.casefold() in (*self._spellings.modules, owner):
                return True
        return False

    def _read(self, text: str) -> None:
        links = re.findall(r"\{@(link|code)\w* ([^{}]+)\}", text) if "{@" in text else []
        for _, padded in CODE_SPAN.findall(text) + links:
            span = padded.strip()
            self._spans.append(span)
            path = leading_path(span)[0]
            for before, name in zip(["", *path], path, strict=False):
                if "*" not in name:
                    self._qualifiers.setdefault(name, set()).add(before)
                elif len(name.replace("*", "")) > 1:
                    self._globs.append((before, name))
        self._texts.append(text)

    @cached_property
    def _bare(self) -> dict[str, set[str]]:
        """The qualifiers of names outside paths that start a span. Most Specs never need them."""
        bare: dict[str, set[str]] = {}
        for text in self._texts:
            opening = len(text) - len(text.lstrip("*"))
            for found in re.finditer(_BARE_PATH, text):
                opens = found.start() == opening and text[found.end() :].lstrip("*").startswith(":")
                path = found[1].replace("::", ".").replace("#", ".").split(".")
                qualifier = ""
                for depth, name in enumerate(path, 1):
                    is_called = found[2] and depth == len(path)
                    if opens or is_called or _is_distinctive(name):
                        bare.setdefault(name, set()).add(qualifier)
                    qualifier = name
        return bare


def leading_path(span: str) -> tuple[list[str], str]:
    # Most spans are a name, a dotted path or a call, which need no pattern.
    start, bracket, rest = span.partition("(")
    if start.replace(".", "_").isidentifier() and start[-1] != "." and ".." not in start:
        return start.split("."), bracket + rest
    if "<" in span or "[" in span or span.startswith("("):
        # `Store<T>::new` and `(*Store).Get` name the same things as `Store.new` and `Store.Get`.
        span = re.sub(r"^\(\*?(\w+)\)(?=\.)|(?<=\w)(?:::)?(?:<[^()]*?>|\[[^()]*?\])(?=::|\.)", r"\1", span)
    found = re.match(_PATH, span)
    if found is None:
        return [], span
    return re.split(_SEPARATOR, found[1]), span[found.end() :]


def _is_distinctive(word: str) -> bool:
    return "_" in word or word[1:] != word[1:].lower()
