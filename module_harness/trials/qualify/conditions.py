"""# Module: trials.qualify.conditions

Evaluates a step's post-conditions without running them as code.

## Spec
- `compile_condition(text)` turns a post-condition into a `Condition`: a function of a step's inputs and
  output that says why it does not hold, or gives `None`.

## Agentic Contracts
- `compile_condition` parses the text and never executes it. It refuses all but `inputs`, `output`, keys, indexes,
  literals, `len`, comparisons, `in`, `and`, `or` and `not`.
- A `Condition` does not hold where a key is missing, or where it orders values of unlike types.

## Evals
- conditions_agree_with_python: generated comparisons → the answer that Python gives
- code_in_a_condition_is_refused: a call, a lambda or a power → error, and nothing runs
"""

import ast
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from module_harness.model.errors import HarnessError

Condition = Callable[[Any, Any], str | None]
_Term = Callable[[dict[str, Any]], Any]

_LONGEST = 500
_WORDS = {"true": True, "false": False, "null": None}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, among: item in among,
    ast.NotIn: lambda item, among: item not in among,
}


@cache
def compile_condition(text: str) -> Condition:
    if len(text) > _LONGEST:
        raise HarnessError(f"a post-condition is over {_LONGEST} characters: split it")
    try:
        term = _term(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError):
        raise HarnessError(f"post-condition `{text}` is not an expression") from None

    def fault(inputs: Any, output: Any) -> str | None:
        try:
            return None if term({"inputs": inputs, "output": output}) else f"`{text}` is false"
        except LookupError as error:
            return f"`{text}` finds nothing at {error}"
        except TypeError as error:
            return f"`{text}` meets the wrong type ({error})"

    return fault


def _term(node: ast.expr) -> _Term:
    match node:
        case ast.Name("inputs" | "output" as name):
            return operator.itemgetter(name)
        case ast.Attribute(holder, key):
            return _apply(operator.itemgetter(key), holder)
        case ast.Subscript(holder, index):
            return _apply(operator.getitem, holder, index)
        case ast.Call(ast.Name("len"), [argument], []):
            return _apply(len, argument)
        case ast.UnaryOp(ast.Not(), operand):
            return _apply(operator.not_, operand)
        case ast.List(items) | ast.Tuple(items):
            return _apply(lambda *values: list(values), *items)
        case ast.BoolOp(joint, parts):
            combine = all if isinstance(joint, ast.And) else any
            terms = list(map(_term, parts))
            return lambda scope: combine(term(scope) for term in terms)
        case ast.Compare(first, signs, rest) if all(type(sign) in _COMPARISONS for sign in signs):
            pairs = zip(signs, [first, *rest], rest, strict=False)
            links = [_apply(_COMPARISONS[type(sign)], left, right) for sign, left, right in pairs]
            return lambda scope: all(link(scope) for link in links)
    value = _literal(node)
    return lambda scope: value


def _apply(function: Callable[..., Any], *nodes: ast.expr) -> _Term:
    terms = list(map(_term, nodes))
    return lambda scope: function(*[term(scope) for term in terms])


def _literal(node: ast.expr) -> object:
    match node:
        case ast.Name(word) if word in _WORDS:
            return _WORDS[word]
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
    raise HarnessError(
        f"a post-condition cannot have `{ast.unparse(node)}`: use `inputs`, `output`, keys, literals, "
        "len(), comparisons, in, and, or, not"
    )
