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
from bisect import bisect_right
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
_MAY_BE_A_MEMBER = r"(?:(?<=self\.)|(?<=this\.)|(?<=this->))[\w$]+|(?<![\w$])[\w$]++(?!\()"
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
    text = _distinct(code)
    words = frozenset(WORD.findall(text))
    if wanted is not None:
        bases: list[str] = []
        for shape in shapes.values():
            bases += shape.bases
        words &= wanted.union(WORD.findall(" ".join(bases)))
    for name, loose in _loose_members(shapes, definitions, code, text).items():
        shapes[name] = shapes[name]._replace(loose_words=words & loose)
    loose_words = words & _words_outside(definitions, code)
    data_words = words & {text_of(node, code) for node in nodes.get("data", ())}
    if data_words:
        data_words -= loose_words.union(re.findall(_CALLED, text))
    passed_on = tuple(text_of(node, code) for node in nodes.get("passed-on", ()))
    return Outline(shapes, words, loose_words, data_words, passed_on, root.has_error)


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
    by_place: dict[tuple[int, str], Captures] = {}
    for captures in matches:
        for named in captures.get("name", ()):
            place = (named.end_point[0] + 1, _last_word(text_of(named, code)))
            by_place[place] = captures | by_place.get(place, {})
    shapes: dict[str, Shape] = {}
    for definition in definitions:
        captures = by_place.get((definition.line, _last_word(definition.name)), {})
        shape = _shape(definition, captures, marks, code)
        for name in _names(definition):
            shapes[name] = _joined(shapes[name], shape) if name in shapes else shape
    for definition in definitions:
        if definition.parent:
            shapes.setdefault(definition.parent, Shape("extension", definition.line))
    return shapes


def _shape(definition: Definition, captures: Captures, marks: Marks, code: bytes) -> Shape:
    kind = definition.role if definition.role == "variant" else definition.kind
    is_constructor = definition.role == "constructor" and "not-constructor" not in captures
    shape = Shape(kind, definition.line, is_constructor, is_opaque="opaque" in captures)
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
        is_opaque=any(shape.is_opaque for shape in callables),
    )


def _describe_types(
    shapes: dict[str, Shape], definitions: list[Definition], matches: list[Captures], code: bytes
) -> None:
    for captures in matches:
        marked = captures.get("base") or captures.get("open")
        if not marked:
            continue
        name = _owner_of(marked[0], definitions, shapes, is_base="base" in captures)
        if name is None:
            continue
        shape = shapes.get(name) or Shape("extension", marked[0].start_point[0] + 1)
        bases = [re.split(r"[<(\[\s]", text_of(node, code).lstrip("*\\"))[0] for node in captures.get("base", ())]
        shapes[name] = shape._replace(bases=(*shape.bases, *bases), is_open=shape.is_open or "open" in captures)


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
