"""# Module: analysis.fitting

Holds a quoted call against one signature.

## Spec
- `misfit(arguments, signature, by_name)` gives the `Misfit` between them, or None if the quote can be read as true.
  `by_name` says that the language lets a caller name any parameter.
- `takes_count(signature, count)` is true if a call may have that many arguments.

## Agentic Contracts
- Only a `Misfit` of the count is certain. Any other could be an example, which the caller has to rule out.

## Evals
- each_misfit_is_named: too many, left out, out of order, another default, another name → that reason
  (test: test_each_misfit_is_named)
"""

from typing import Literal, NamedTuple

from module_harness.analysis.arguments import Argument, grouped_arguments
from module_harness.analysis.literals import literals_differ
from module_harness.model.outline import Parameter, Signature

_RECEIVERS = ("self", "this", "cls")
_NOT_REQUIRED = frozenset(("optional", "rest", "keywords", "receiver"))
_Pairs = list[tuple[Argument, int | None]]
"""Each argument, with the index of the parameter that it names."""


class Misfit(NamedTuple):
    """Why a quote does not fit."""

    kind: Literal["count", "order", "default", "name"]
    reason: str
    is_mild: bool = False
    mends: tuple[tuple[str, str], ...] = ()
    """Arguments as they are quoted, and as they should be."""


def misfit(arguments: list[Argument], signature: Signature, *, by_name: bool) -> Misfit | None:
    return _misfit_of_places(arguments, signature, by_name=by_name) or _other_defaults_in_groups(arguments, signature)


def takes_count(signature: Signature, count: int) -> bool:
    required = [parameter for parameter in signature.parameters if not parameter.default]
    return len(required) <= count <= len(signature.parameters)


def _misfit_of_places(arguments: list[Argument], signature: Signature, *, by_name: bool) -> Misfit | None:
    parameters = [parameter for parameter in signature.parameters if not _is_receiver(parameter, signature)]
    is_open = any(argument.kind == "more" for argument in arguments)
    listed = [argument for argument in arguments if argument.kind != "more"]
    arguments = _without_receiver(listed, parameters, signature)
    pairs = _pair(arguments, parameters)
    if _is_example(pairs, parameters, by_name=by_name):
        return None
    if any("keywords" in parameter.marks for parameter in parameters):
        pairs = [(argument, index) for argument, index in pairs if index is not None or not argument.default]
    # A quote that ends in `…` leaves nothing out, and the places of its names are not known.
    if is_open:
        return _too_many(pairs, parameters) or _out_of_order(pairs, parameters) or _other_defaults(pairs, parameters)
    return (
        _too_many(pairs, parameters)
        or _left_out(pairs, parameters)
        or _out_of_order(pairs, parameters)
        or _other_defaults(pairs, parameters)
        or _other_name(pairs, parameters, by_name=by_name)
    )


def _key(word: str) -> str:
    return word.replace("_", "").replace("$", "").casefold()


def _is_receiver(parameter: Parameter, signature: Signature) -> bool:
    if "receiver" in parameter.marks:
        return True
    return parameter is signature.parameters[0] and parameter.name in _RECEIVERS


def _without_receiver(arguments: list[Argument], parameters: list[Parameter], signature: Signature) -> list[Argument]:
    """Empty where the first argument leaves it in doubt what the others are."""
    if not arguments or _names_a_parameter(arguments[:1], parameters):
        return arguments
    first, *others = arguments
    receivers = [parameter for parameter in signature.parameters if _is_receiver(parameter, signature)]
    is_one_more = len(arguments) == len(parameters) + 1
    if any(receiver.name in first.words for receiver in receivers):
        return others
    if any(word in _RECEIVERS for word in first.words):
        if receivers or is_one_more:
            return others
        # Where nothing is received, `self` may as well be a value that an example passes.
        return []
    if not receivers or not is_one_more:
        return arguments
    if "optional" in receivers[0].marks:
        return []
    # `Version.cmp(a, b)` gives the receiver a name of its own.
    if parameters and not _names_a_parameter(arguments, parameters):
        return []
    return arguments


def _names_a_parameter(arguments: list[Argument], parameters: list[Parameter]) -> bool:
    return any(index is not None for _, index in _pair(arguments, parameters))


def _pair(arguments: list[Argument], parameters: list[Parameter]) -> _Pairs:
    taken: set[int | None] = set()
    pairs: _Pairs = []
    for position, argument in enumerate(arguments):
        index = _named_parameter(argument, position, parameters, taken)
        taken.add(index)
        pairs.append((argument, index))
    return pairs


def _named_parameter(
    argument: Argument, position: int, parameters: list[Parameter], taken: set[int | None]
) -> int | None:
    keys = {_key(word) for word in argument.words} - {""}
    named = []
    for index, parameter in enumerate(parameters):
        if index not in taken and _key(parameter.name) in keys:
            named.append(index)
    if position in named:
        return position
    # It may give only the label or the type of the parameter in its place.
    if argument.words and position < len(parameters) and set(argument.words) <= set(parameters[position].words):
        return position
    # `Path` alone may be a type, wherever `path` stands.
    if not named or all(word[0].isupper() for word in argument.words):
        return None
    return named[0]


def _is_example(pairs: _Pairs, parameters: list[Parameter], *, by_name: bool) -> bool:
    if not pairs:
        return True
    takes_keywords = by_name or any("keyword" in parameter.marks for parameter in parameters)
    for argument, index in pairs:
        if index is None and argument.default and not takes_keywords:
            return True
    # `load(path, mode:, size:)` lists the keys of a last parameter that takes options.
    if parameters and len(parameters[-1].words) == 1 and not takes_keywords:
        for argument, index in pairs[len(parameters) - 1 :]:
            if index is None and ":" in argument.text:
                return True
    # `load(mode="w")` speaks of one option.
    first, index = pairs[0]
    return bool(first.default) and index not in (0, None) and len(pairs) < len(parameters)


def _takes_more(parameters: list[Parameter]) -> bool:
    return any("rest" in parameter.marks or "keywords" in parameter.marks for parameter in parameters)


def _too_many(pairs: _Pairs, parameters: list[Parameter]) -> Misfit | None:
    if len(pairs) <= len(parameters) or _takes_more(parameters):
        return None
    # The fields of a destructured parameter may be quoted one by one.
    fields: set[str] = set()
    for parameter in parameters:
        if not parameter.name:
            fields.update(parameter.words)
    if any(index is None and not fields.isdisjoint(argument.words) for argument, index in pairs):
        return None
    return Misfit("count", "has too many parameters")


def _left_out(pairs: _Pairs, parameters: list[Parameter]) -> Misfit | None:
    taken = {index for _, index in pairs}
    missing = []
    for index, parameter in enumerate(parameters):
        if index not in taken and _NOT_REQUIRED.isdisjoint(parameter.marks):
            missing.append(parameter)
    unpaired = [argument for argument, index in pairs if index is None]
    if len(missing) <= len(unpaired):
        return None
    if not missing[-1].name:
        return Misfit("count", "leaves out a parameter")
    return Misfit("count", f"leaves out `{missing[-1].name}`")


def _out_of_order(pairs: _Pairs, parameters: list[Parameter]) -> Misfit | None:
    is_whole = len(pairs) == len(parameters)
    positions = []
    for argument, index in pairs:
        if index is not None and "keyword" not in parameters[index].marks and (is_whole or not argument.default):
            positions.append(index)
    if positions == sorted(positions):
        return None
    return Misfit("order", "has its parameters in another order")


def _other_defaults(pairs: _Pairs, parameters: list[Parameter]) -> Misfit | None:
    defaults = []
    for position, (argument, index) in enumerate(pairs):
        if index is None:
            continue
        # A call that skips a parameter to name a later one is an example.
        if index != position and "keyword" not in parameters[index].marks:
            return None
        defaults.append((argument, parameters[index]))
    return _differing_defaults(defaults)


def _other_defaults_in_groups(arguments: list[Argument], signature: Signature) -> Misfit | None:
    """Those of a destructured parameter, `{ size = 1 }`, and of Dart's `{int size = 1}` and `[int size = 1]`."""
    real = {parameter.name: parameter for parameter in signature.parameters}
    for parameter in signature.parameters:
        for field in grouped_arguments(parameter.pattern):
            real[field.words[0]] = Parameter(field.words[0], field.words, field.default)
    defaults = []
    for group in arguments:
        for argument in grouped_arguments(group.text):
            if argument.words[-1] in real:
                defaults.append((argument, real[argument.words[-1]]))
    return _differing_defaults(defaults)


def _differing_defaults(defaults: list[tuple[Argument, Parameter]]) -> Misfit | None:
    names = []
    mends = []
    for argument, real in defaults:
        if literals_differ(argument.default, real.default):
            names.append(f"`{real.name}`")
            mends.append((argument.text, argument.text.removesuffix(argument.default) + real.default))
    if not mends:
        return None
    return Misfit("default", f"has another default for {' and '.join(names)}", mends=tuple(mends))


def _other_name(pairs: _Pairs, parameters: list[Parameter], *, by_name: bool) -> Misfit | None:
    taken = {index for _, index in pairs}
    for position, (argument, index) in enumerate(pairs):
        if index is not None or len(argument.words) != 1 or position >= len(parameters) or position in taken:
            continue
        word = argument.words[0].removeprefix("$")
        real = parameters[position]
        if not word or word[0].isupper() or not real.name or real.name.startswith("_"):
            continue
        # It may be the type that several parameters share, or the inner name of one that has a label.
        if any(word in parameter.words and word != parameter.name for parameter in parameters):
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
