"""# Module: syntax.code.scopes

Finds which names are locals, parameters and type parameters, and which declaration each use belongs to.

## Spec
- `resolve_locals(tokens, marks)` sets the `variable` of each token that names one.

## Agentic Contracts
- `resolve_locals` makes no variable of a name that is bound outside every scope, or in a class's body, unless it is a
  type parameter.
- `resolve_locals` lets a variable keep its name in the fingerprint if callers or reflection can see it, or another
  definition uses it. A type parameter goes by its place instead.

## Evals
- edits_are_judged_as_each_sample_says: each language's samples → `change` or `same`, as marked
  (test: test_edits_are_judged_as_each_sample_says)
"""

from bisect import bisect_right

from module_harness.syntax.code.marks import Marks
from module_harness.syntax.code.spans import Span, innermost, outermost_first
from module_harness.syntax.code.tokens import Token, Tokens, Variable

# Of captures with the same bytes, the last in each list decides.
_SCOPES = ("scope", "scope.members", "scope.function")
_BINDINGS = (
    "local",
    "local.hoisted",
    "local.assigned",
    "local.optional",
    "pattern",
    "parameter.positional",
    "parameter",
    "parameter.type",
    "receiver",
    "outer",
    "value",
)


class _Scope:
    """A stretch of code, and the variables that it declares."""

    def __init__(self, kind: str, span: Span, parent: "_Scope | None") -> None:
        self.kind = kind
        self.span = span
        self.parent = parent
        self.variables: dict[bytes, list[Variable]] = {}
        self.outer_names: set[bytes] = set()
        self.type_parameters = 0
        self.is_reflected = False
        self.function: _Scope | None = parent.function if parent else None
        self.is_nested = self.function is not None
        if kind == "scope.function":
            self.function = self


def resolve_locals(tokens: Tokens, marks: Marks) -> None:
    scopes = _nested_scopes(marks)
    if not scopes:
        return
    spans = [scope.span for scope in scopes]
    _note_reflection(scopes, spans, marks)
    names = [token for token in tokens.items if token.role == "reference"]
    offsets = [token.start for token in names]
    homes = innermost(spans, offsets)
    bindings, kinds = _sorted_bindings(marks)
    declarations = sorted(marks.of("declaration"), key=outermost_first)
    optional = []
    found = zip(names, homes, innermost(bindings, offsets), innermost(declarations, offsets), strict=True)
    for token, home, binding, declaration in found:
        # A binding does not reach into a scope that it holds, such as a closure in a default value.
        if home < 0 or binding < 0 or bindings[binding].start < spans[home].start:
            continue
        visible_from = _visible_from(declarations[declaration], spans[home]) if declaration >= 0 else 0
        _declare(token, kinds[binding], scopes[home], visible_from)
        if kinds[binding] == "local.optional":
            optional.append(token)
    for token, home in zip(names, homes, strict=True):
        if home >= 0 and token.variable is None and token.role == "reference":
            _resolve(token, scopes[home])
    for token in optional:
        if token.variable and not token.variable.is_used:
            token.drop()


def _nested_scopes(marks: Marks) -> list[_Scope]:
    kinds = {}
    for kind in _SCOPES:
        for span in marks.of(kind):
            kinds[span.start, span.end, False] = kind
    for match in marks.matches_with("scope.from"):
        body = match["scope.function"]
        kinds.pop((body.start, body.end, False), None)
        kinds[match["scope.from"].start, body.end, False] = "scope.function"
    for span in marks.of("outside"):
        kinds[span.start, span.end, True] = "outside"
    scopes = []
    opened: list[_Scope] = []
    # An `outside` node may be a scope as well, and then it is the outer of the two.
    for start, end, is_outside in sorted(kinds, key=lambda key: (key[0], -key[1], not key[2])):
        while opened and opened[-1].span.end <= start:
            opened.pop()
        parent = opened[-1] if opened else None
        kind = kinds[start, end, is_outside]
        if parent and is_outside:
            parent = parent.parent
        scopes.append(_Scope(kind, Span(start, end), parent))
        opened.append(scopes[-1])
    return scopes


def _note_reflection(scopes: list[_Scope], spans: list[Span], marks: Marks) -> None:
    for home in innermost(spans, sorted(span.start for span in marks.of("reflection"))):
        scope = scopes[home] if home >= 0 else None
        while scope:
            scope.is_reflected = True
            scope = scope.parent


def _sorted_bindings(marks: Marks) -> tuple[list[Span], list[str]]:
    kinds = {}
    for kind in _BINDINGS:
        for span in marks.of(kind):
            kinds[Span(span.start, span.end)] = kind
    spans = sorted(kinds, key=outermost_first)
    return spans, [kinds[span] for span in spans]


def _visible_from(declaration: Span, scope: Span) -> int:
    """In `let x = x + 1`, the second `x` is an older one."""
    if scope.start <= declaration.start and declaration.end <= scope.end:
        return declaration.end
    return 0


def _declare(token: Token, kind: str, home: _Scope, visible_from: int) -> None:
    name = token.text
    if kind == "value" or name == b"_" or (kind == "pattern" and not _may_be_bound(name)):
        return
    if kind == "outer":
        home.outer_names.add(name)
        return
    scope = _declaring_scope(kind, home)
    if scope is None or name in scope.outer_names:
        return
    if scope.kind == "scope.members" and kind != "parameter.type":
        token.role = "label"
        return
    if kind == "local.assigned" and _find(token, scope):
        return
    known = scope.variables.setdefault(name, [])
    # A pattern makes a new variable, unless it has the name twice.
    if known and (kind != "pattern" or known[-1].visible_from == visible_from):
        _use(token, known[-1])
        return
    token.variable = Variable(token.owner, visible_from)
    _describe(token.variable, kind, scope)
    known.append(token.variable)


def _may_be_bound(name: bytes) -> bool:
    """In a pattern, any other name is a constant or a constructor."""
    return name[:1].islower() or name.startswith(b"_")


def _declaring_scope(kind: str, home: _Scope) -> _Scope | None:
    if kind == "local.hoisted":
        return home.function
    scope: _Scope | None = home
    while scope and scope.kind == "outside":
        scope = scope.parent
    return scope


def _describe(variable: Variable, kind: str, scope: _Scope) -> None:
    variable.is_receiver = kind == "receiver"
    variable.is_parameter = kind == "parameter" or (kind == "parameter.positional" and not scope.is_nested)
    variable.is_fixed = variable.is_parameter or scope.is_reflected
    if kind == "parameter.type":
        # A method sees its class's type parameters, so they are known by their place and not by their first use.
        variable.place = b"T%d.%d" % (_generic_depth(scope), scope.type_parameters)
        scope.type_parameters += 1


def _generic_depth(scope: _Scope) -> int:
    depth = 0
    while scope.parent:
        scope = scope.parent
        if scope.type_parameters:
            depth += 1
    return depth


def _resolve(token: Token, home: _Scope) -> None:
    variable = _find(token, home)
    if variable:
        _use(token, variable)


def _find(token: Token, home: _Scope) -> Variable | None:
    scope: _Scope | None = home
    while scope:
        known = scope.variables.get(token.text)
        if known:
            count = bisect_right(known, token.start, key=lambda variable: variable.visible_from)
            if count:
                return known[count - 1]
        scope = scope.parent
    return None


def _use(token: Token, variable: Variable) -> None:
    token.variable = variable
    variable.is_used = True
    if token.owner != variable.owner and not variable.place:
        variable.is_fixed = True
