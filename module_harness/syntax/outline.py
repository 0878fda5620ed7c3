"""
# Module: syntax.outline

Reads the signatures, values and bases of a file's definitions, so that what a block quotes can be checked.

## Spec
- `find_outline(root, source, language, definitions, wanted)` gives a file's `Outline`. With `wanted`, it keeps the
  types, constructors and public definitions, and of the rest only those with such a name.

## Agentic Contracts
- `find_outline` gives a signature or a value to a definition only by its name and the line of that name, so a nested
  function never stands in.
- `find_outline` marks a callable as opaque if the parameters of one of its definitions were not read.

## Evals
- doubt_is_silence: decorators, macros, dynamic members and unknown bases → no finding (test: test_doubt_is_silence)
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from tree_sitter import Node

from module_harness.markup.inline import WORD
from module_harness.model.facts import Definition
from module_harness.model.language import Language
from module_harness.model.outline import Outline, Shape
from module_harness.syntax.parameters import Marks, read_signature
from module_harness.syntax.queries import Captures, find, text_of
from module_harness.syntax.words import without_comments

# In a body, a word that is called on something else says nothing of the type's own members.
# Nor does Ruby's `@size`, which is no method.
_MAY_BE_A_MEMBER = r"(?:(?<=self\.)|(?<=this\.)|(?<=this->))[\w$]+|(?<![\w$@])[\w$]++(?!\()"
_CALLED = r"(?<![\w$])([\w$]++)(?:[(<!]|\?\.\(|::<|\)\()"
_OWNER_AND_MEMBER = r"(?<![\w$])([\w$]++)(?:\.prototype\.|\.|::)(?=([\w$]+))"


def find_outline(
    root: Node, source: bytes, language: Language, definitions: Sequence[Definition], wanted: set[str] | None = None
) -> Outline:
    code = without_comments(root, source, language)
    matches = list(find("signatures", root, source, language))
    nodes: Captures = {}
    for captures in matches:
        for capture, captured in captures.items():
            nodes.setdefault(capture, []).extend(captured)
    definitions = [definition for definition in definitions if definition.role != "test"]
    kept = [definition for definition in definitions if _bears_on(definition, wanted)]
    shapes = _shapes(kept, matches, Marks(nodes), code)
    _describe_types(shapes, definitions, matches, code)
    _forget_updated_values(shapes, code)
    _note_namespaces(shapes, definitions, matches, code)
    text = _distinct(code)
    endings = language.name_endings
    words = _words_as_spelt(text, endings)
    if wanted is not None:
        bases: list[str] = []
        for shape in shapes.values():
            bases += shape.bases
        words &= _spellings(wanted.union(WORD.findall(" ".join(bases))), endings)
    for name, loose in _loose_members(shapes, definitions, code, text).items():
        shapes[name] = shapes[name]._replace(loose_words=words & _spellings(loose, endings))
    loose_words = words & _spellings(_words_outside(definitions, code), endings)
    data_words = words & _texts(nodes, "data", code)
    if data_words:
        data_words -= loose_words.union(re.findall(_CALLED, text))
    passed_on = tuple(text_of(node, code) for node in nodes.get("passed-on", ()))
    closed_tables = _texts(nodes, "table", code) - _texts(nodes, "table.open", code)
    returns_one = not closed_tables.isdisjoint(_texts(nodes, "table.returned", code))
    return Outline(shapes, words, loose_words, data_words, passed_on, closed_tables, returns_one, root.has_error)


def _texts(nodes: Captures, capture: str, code: bytes) -> frozenset[str]:
    return frozenset(text_of(node, code) for node in nodes.get(capture, ()))


def _words_as_spelt(text: str, endings: str) -> frozenset[str]:
    """So `empty?` does not stand for `empty`. A setter is used by its plain word, so `=` is no part of one."""
    signs = endings.replace("=", "")
    word = rf"{WORD.pattern}(?:[{signs}]+(?!=))?" if signs else WORD
    return frozenset(_with_plain_names(set(re.findall(word, text))))


def _with_plain_names(words: set[str]) -> set[str]:
    """PHP and the shell write `$root` for the name `root`."""
    return words | {word[1:] for word in words if word.startswith("$")}


def _spellings(words: set[str], endings: str) -> set[str]:
    spellings = _with_plain_names(words)
    for ending in endings:
        spellings.update(word + ending for word in words)
    return spellings


def _bears_on(definition: Definition, wanted: set[str] | None) -> bool:
    if wanted is None or definition.visibility == "public" or definition.role == "constructor":
        return True
    if Shape(definition.kind, 0).is_type:
        return True
    return any(_last_word(name) in wanted for name in _names(definition))


def _names(definition: Definition) -> list[str]:
    return list(dict.fromkeys([definition.name, *(alias.name for alias in definition.aliases)]))


def _last_word(name: str) -> str:
    words = WORD.findall(name)
    return words[-1] if words else ""


def _shapes(definitions: list[Definition], matches: list[Captures], marks: Marks, code: bytes) -> dict[str, Shape]:
    by_place = _by_place(matches, code)
    shapes: dict[str, Shape] = {}
    for definition in definitions:
        namesakes = by_place.get((definition.line, _last_word(definition.name)), {})
        # One line may have a name twice, as that of a class and of its constructor.
        own_starts = [start for start in namesakes if start >= definition.start]
        captures = namesakes[min(own_starts)] if own_starts else {}
        shape = _shape(definition, captures, marks, code)
        for name in _names(definition):
            shapes[name] = _joined(shapes[name], shape) if name in shapes else shape
    for definition in definitions:
        if definition.parent:
            shapes.setdefault(definition.parent, Shape("extension", definition.line))
    return shapes


def _by_place(matches: list[Captures], code: bytes) -> dict[tuple[int, str], dict[int, Captures]]:
    """The captures that go with each name: by its line and last word, and then by its offset."""
    by_place: dict[tuple[int, str], dict[int, Captures]] = {}
    for captures in matches:
        for named in _named_nodes(captures):
            place = (named.end_point[0] + 1, _last_word(text_of(named, code)))
            namesakes = by_place.setdefault(place, {})
            namesakes[named.start_byte] = captures | namesakes.get(named.start_byte, {})
    return by_place


def _named_nodes(captures: Captures) -> list[Node]:
    if "name" in captures or "opaque" not in captures:
        return captures.get("name", [])
    return captures["opaque"][0].children_by_field_name("name")


def _shape(definition: Definition, captures: Captures, marks: Marks, code: bytes) -> Shape:
    kind = definition.role if definition.role == "variant" else definition.kind
    is_constructor = definition.role == "constructor" and "not-constructor" not in captures
    shape = Shape(kind, definition.line, is_constructor, is_opaque="opaque" in captures)
    if "receiver" in captures:
        receiver = _base_name(text_of(captures["receiver"][0], code))
        shape = shape._replace(receivers=(_last_word(receiver),))
    if "parameters" in captures and not captures["parameters"][0].has_error:
        return shape._replace(signatures=(read_signature(captures["parameters"][0], marks, code),))
    if shape.is_type or kind == "extension":
        return shape
    value = ""
    if "value" in captures:
        node = captures["value"][0]
        value = code[node.start_byte : node.end_byte].decode(errors="replace").strip()
    return shape._replace(values=(value,), is_opaque=True)


def _joined(first: Shape, second: Shape) -> Shape:
    main = first
    if first.kind == "extension" or (second.is_callable and not first.is_type):
        main = second
    # Where a field and a method share a name, a call means the method.
    callables = [shape for shape in (first, second) if shape.kind != "field"] or [first]
    return main._replace(
        signatures=first.signatures + second.signatures,
        values=first.values + second.values,
        receivers=first.receivers + second.receivers,
        is_opaque=any(shape.is_opaque for shape in callables),
        # A constant that shares a type's name may have any members.
        is_open=main.is_open or (first.is_type != second.is_type and "constant" in (first.kind, second.kind)),
    )


def _forget_updated_values(shapes: dict[str, Shape], code: bytes) -> None:
    """After `FLAGS |= 4`, the value that `FLAGS` was first given says nothing."""
    updated = re.findall(rb"(?m)^[ \t]*+([A-Z]\w*+) [-+*|]= ", code)
    for name in map(bytes.decode, updated):
        if name in shapes:
            shapes[name] = shapes[name]._replace(values=("",))


def _note_namespaces(
    shapes: dict[str, Shape], definitions: list[Definition], matches: list[Captures], code: bytes
) -> None:
    for captures in matches:
        if "namespace" not in captures:
            continue
        named = captures["namespace"][0]
        words = WORD.findall(text_of(named, code))
        end = captures["namespace.body"][0].end_byte if "namespace.body" in captures else len(code)
        first = bisect_left(definitions, named.end_byte, key=lambda definition: definition.start)
        after_last = bisect_left(definitions, end, key=lambda definition: definition.start)
        for definition in definitions[first:after_last]:
            shape = shapes.get(definition.name)
            if shape is not None:
                namespaces = sorted({*shape.namespaces, *words})
                shapes[definition.name] = shape._replace(namespaces=tuple(namespaces))


def _describe_types(
    shapes: dict[str, Shape], definitions: list[Definition], matches: list[Captures], code: bytes
) -> None:
    for captures in matches:
        marked = captures.get("base") or captures.get("open")
        if not marked:
            continue
        name = _owner_of(marked[0], definitions, shapes, is_base="base" in captures)
        if name is None and "open" in captures and text_of(marked[0], code) in shapes:
            name = text_of(marked[0], code)
        if name is None:
            continue
        shape = shapes.get(name) or Shape("extension", marked[0].start_point[0] + 1)
        bases = [_base_name(text_of(node, code)) for node in captures.get("base", ())]
        shapes[name] = shape._replace(bases=(*shape.bases, *bases), is_open=shape.is_open or "open" in captures)


def _base_name(written: str) -> str:
    """Without the likes of `*`, `@unchecked`, type arguments and a constructor's arguments."""
    unmarked = re.sub(r"^(?:@\w+ +|[*\\])+", "", written)
    return re.split(r"[<(\[\s]", unmarked)[0]


def _owner_of(node: Node, definitions: list[Definition], shapes: dict[str, Shape], *, is_base: bool) -> str | None:
    """The innermost type that holds a node, or that the definition which holds it belongs to."""
    started = bisect_right(definitions, node.start_byte, key=lambda definition: definition.start)
    for position in reversed(range(started)):
        definition = definitions[position]
        if definition.end <= node.start_byte:
            continue
        if definition.kind == "extension" or (definition.name in shapes and shapes[definition.name].is_type):
            return definition.name
        # A base inside a function is that of a local type.
        if is_base and Shape(definition.kind, 0).is_callable:
            return None
        if definition.parent:
            return definition.parent
    return None


def _loose_members(
    shapes: dict[str, Shape], definitions: list[Definition], code: bytes, text: str
) -> dict[str, set[str]]:
    used: dict[str, set[str]] = {}
    for owner, member in re.findall(_OWNER_AND_MEMBER, text):
        used.setdefault(owner, set()).add(member)
    types = [name for name, shape in shapes.items() if shape.is_type or shape.kind == "extension"]
    loose = {name: set(used.get(_last_word(name), ())) for name in types}
    members: dict[str, list[Definition]] = {}
    for member in definitions:
        if member.parent in loose:
            members.setdefault(member.parent, []).append(member)
    for name, own in members.items():
        bodies = b" ".join(code[member.start : member.end] for member in own)
        loose[name].update(re.findall(_MAY_BE_A_MEMBER, _distinct(bodies)))
    for owner in definitions:
        if owner.name in loose:
            loose[owner.name] |= _words_outside(members.get(owner.name, ()), code, owner.start, owner.end)
    return loose


def _words_outside(definitions: Iterable[Definition], code: bytes, start: int = 0, end: int | None = None) -> set[str]:
    end = len(code) if end is None else end
    pieces = []
    for definition in definitions:
        if start <= definition.start < end:
            pieces.append(code[start : definition.start])
            start = definition.end
    pieces.append(code[start:end])
    return set(WORD.findall(_distinct(b" ".join(pieces))))


def _distinct(code: bytes) -> str:
    """Each run of text between spaces, once. A search for words finds the same in it, in a third of the time."""
    return b" ".join(set(code.split())).decode(errors="replace")
