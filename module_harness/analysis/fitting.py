"""# Module: analysis.fitting

Holds a quoted call against one signature.

## Spec
- `misfit(arguments, signature, by_name)` gives the `Misfit` between them, or None if the quote can be read as true.
  `by_name` says that the language lets a caller name any parameter.

## Agentic Contracts
- Only a wrong count is certain. Any other misfit could be an example, which the caller has to rule out.

## Evals
- each_misfit_is_named: too many, left out, out of order, another default, another name → that reason
  (test: test_each_misfit_is_named)
"""

from typing import Literal, NamedTuple

from module_harness.analysis.arguments import Argument
from module_harness.analysis.literals import literals_differ
from module_harness.model.outline import Parameter, Signature

_RECEIVERS = ("self", "this", "cls")
_NOT_REQUIRED = frozenset(("optional", "rest", "keywords", "receiver"))
_Pairs = list[tuple[Argument, int | None]]


class Misfit(NamedTuple):
    """Why a quote does not fit."""

    kind: Literal["count", "order", "default", "name"]
    reason: str
    is_mild: bool = False
    mends: tuple[tuple[str, str], ...] = ()
    """Arguments as they are quoted, and as they should be."""


def misfit(arguments: list[Argument], signature: Signature, *, by_name: bool) -> Misfit | None:
    parameters = [parameter for parameter in signature.parameters if not _is_receiver(parameter, signature)]
    is_open = any(argument.kind == "more" for argument in arguments)
    arguments = _without_receiver([each for each in arguments if each.kind != "more"], parameters, signature)
    pairs = _pair(arguments, parameters)
    if _is_example(pairs, parameters, by_name=by_name):
        return None
    if any("keywords" in parameter.marks for parameter in parameters):
        pairs = [(argument, at) for argument, at in pairs if at is not None or not argument.default]
    found = _too_many(pairs, parameters)
    if found is None and not is_open:
        found = _left_out(pairs, parameters)
    found = found or _out_of_order(pairs, parameters) or _other_defaults(pairs, parameters)
    if found is None and not is_open:
        found = _other_name(pairs, parameters, by_name=by_name)
    return found


def _key(word: str) -> str:
    return word.replace("_", "").replace("$", "").casefold()


def _is_receiver(parameter: Parameter, signature: Signature) -> bool:
    return "receiver" in parameter.marks or (parameter is signature.parameters[0] and parameter.name in _RECEIVERS)


def _without_receiver(arguments: list[Argument], parameters: list[Parameter], signature: Signature) -> list[Argument]:
    if not arguments or _pair(arguments[:1], parameters)[0][1] is not None:
        return arguments
    receivers = [each for each in signature.parameters if _is_receiver(each, signature)]
    is_one_more = len(arguments) == len(parameters) + 1
    if any(receiver.name in arguments[0].words for receiver in receivers):
        return arguments[1:]
    if not set(arguments[0].words).isdisjoint(_RECEIVERS):
        # Where nothing is received, `self` may as well be a value that an example passes.
        return arguments[1:] if receivers or is_one_more else []
    if not receivers or not is_one_more:
        return arguments
    # `Version.cmp(a, b)` gives the receiver a name of its own.
    names_none = bool(parameters) and all(at is None for _, at in _pair(arguments, parameters))
    return [] if names_none or "optional" in receivers[0].marks else arguments


def _pair(arguments: list[Argument], parameters: list[Parameter]) -> _Pairs:
    """Each argument, with the position of the parameter that it names."""
    free = {at: _key(parameter.name) for at, parameter in enumerate(parameters) if _key(parameter.name)}
    pairs: _Pairs = []
    for position, argument in enumerate(arguments):
        keys = [_key(word) for word in argument.words]
        named = [at for at, key in free.items() if key in keys]
        own_words = parameters[position].words if position < len(parameters) else ()
        is_label_or_type = bool(argument.words) and set(argument.words) <= set(own_words)
        at = position if position in named or is_label_or_type else next(iter(named), None)
        # `Path` alone may be a type, wherever `path` stands.
        if at is not None and at != position and all(word[0].isupper() for word in argument.words):
            at = None
        if at is not None:
            free.pop(at, None)
        pairs.append((argument, at))
    return pairs


def _is_example(pairs: _Pairs, parameters: list[Parameter], *, by_name: bool) -> bool:
    if not pairs:
        return True
    takes_keywords = by_name or any("keyword" in parameter.marks for parameter in parameters)
    for argument, at in pairs:
        if at is None and argument.default and not takes_keywords:
            return True
    # `load(path, mode:, size:)` lists the keys of a last parameter that takes options.
    keys = [at for argument, at in pairs[len(parameters) - 1 :] if ":" in argument.text]
    if None in keys and not by_name and parameters and len(parameters[-1].words) == 1:
        return True
    # `load(mode="w")` speaks of one option.
    first, at = pairs[0]
    return bool(first.default) and at not in (0, None) and len(pairs) < len(parameters)


def _takes_more(parameters: list[Parameter]) -> bool:
    return any("rest" in parameter.marks or "keywords" in parameter.marks for parameter in parameters)


def _too_many(pairs: _Pairs, parameters: list[Parameter]) -> Misfit | None:
    if len(pairs) <= len(parameters) or _takes_more(parameters):
        return None
    # The fields of a destructured parameter may be quoted one by one.
    fields = {word for parameter in parameters if not parameter.name for word in parameter.words}
    if any(at is None and not fields.isdisjoint(argument.words) for argument, at in pairs):
        return None
    return Misfit("count", "has too many parameters")


def _left_out(pairs: _Pairs, parameters: list[Parameter]) -> Misfit | None:
    taken = {at for _, at in pairs}
    missing = [each for at, each in enumerate(parameters) if at not in taken and _NOT_REQUIRED.isdisjoint(each.marks)]
    if len(missing) <= sum(at is None for _, at in pairs):
        return None
    name = missing[-1].name
    return Misfit("count", f"leaves out `{name}`" if name else "leaves out a parameter")


def _out_of_order(pairs: _Pairs, parameters: list[Parameter]) -> Misfit | None:
    is_whole = len(pairs) == len(parameters)
    positions = []
    for argument, at in pairs:
        if at is not None and "keyword" not in parameters[at].marks and (is_whole or not argument.default):
            positions.append(at)
    if positions == sorted(positions):
        return None
    return Misfit("order", "has its parameters in another order")


def _other_defaults(pairs: _Pairs, parameters: list[Parameter]) -> Misfit | None:
    names = []
    mends = []
    for position, (argument, at) in enumerate(pairs):
        if at is None:
            continue
        # A call that skips a parameter to name a later one is an example.
        if at != position and "keyword" not in parameters[at].marks:
            return None
        real = parameters[at]
        if literals_differ(argument.default, real.default):
            names.append(f"`{real.name}`")
            mends.append((argument.text, argument.text.removesuffix(argument.default) + real.default))
    if not mends:
        return None
    return Misfit("default", f"has another default for {' and '.join(names)}", mends=tuple(mends))


def _other_name(pairs: _Pairs, parameters: list[Parameter], *, by_name: bool) -> Misfit | None:
    taken = {at for _, at in pairs}
    for position, (argument, at) in enumerate(pairs):
        if at is not None or len(argument.words) != 1 or position >= len(parameters) or position in taken:
            continue
        word = argument.words[0]
        real = parameters[position]
        if word[0].isupper() or not real.name or real.name.startswith("_"):
            continue
        if _takes_more(parameters) and not _NOT_REQUIRED.isdisjoint(real.marks):
            continue
        can_be_named = "keyword" in real.marks or (by_name and "positional" not in real.marks)
        # `session` is a fair way to write `session_name`, if no caller has to spell it.
        if not can_be_named and _key(word) in _key(real.name):
            continue
        mend = (argument.text, argument.text.replace(word, real.name, 1))
        return Misfit("name", f"has `{word}` for `{real.name}`", is_mild=not can_be_named, mends=(mend,))
    return None
