"""# Module: analysis.refuting

Proves quoted names, signatures and values false.

## Spec
- `refute(quote, names)` gives the `Fault` of a quote, or None where it is true or in doubt. It raises
  `UnsettledError` if `names` cannot see the files that it would take to tell.

## Agentic Contracts
- `refute` calls a signature false only if no overload fits. Where the language has overloads, those in other files
  count too, unless only a default differs.
- `refute` holds defaults and parameter names only against the quote that introduces its callable, since another may be
  an example. A wrong count or order can be found in any quote.

## Evals
- true_quotes_are_silent_and_false_ones_are_found: a function and a constant in each language → only the false quotes
- doubt_is_silence: decorators, macros, dynamic members and unknown bases → no finding
"""

import re

from module_harness.analysis.arguments import Argument, read_arguments
from module_harness.analysis.fitting import Misfit, misfit, takes_count
from module_harness.analysis.literals import literals_differ
from module_harness.analysis.quotes import arity_of
from module_harness.analysis.scopes import Found, Names, is_extension_method, lies_within, named_in
from module_harness.analysis.stale import is_gone, subject_of
from module_harness.model.outline import Fault, Quoted, Signature

_NEAREST_FIRST = ("default", "name", "order", "count")
_Overload = tuple[Found, Signature]


def refute(quote: Quoted, names: Names) -> Fault | None:
    fault = _fault_of(quote, names)
    if fault and fault.fix and not (quote.is_in_bullet and _fits_in_a_span(fault.fix[1])):
        return fault._replace(fix=None)
    return fault


def _fits_in_a_span(text: str) -> bool:
    return "`" not in text and "\n" not in text


def _fault_of(quote: Quoted, names: Names) -> Fault | None:
    if is_gone(quote, names):
        return _gone(quote)
    value = _quoted_value(quote)
    if value:
        return _wrong_value(quote, value, names)
    if quote.is_denied and not quote.opens_clause:
        return None
    arity = arity_of(quote)
    if arity is not None and "arities" in names.allows:
        return _wrong_arity(quote, arity, names)
    arguments = read_arguments(quote.rest)
    if not arguments:
        return None
    if _fits_with_its_receiver(quote, arguments, names):
        return None
    return _wrong_signature(quote, arguments, names)


def _fits_with_its_receiver(quote: Quoted, arguments: list[Argument], names: Names) -> bool:
    """Lua's `list:add(x)` passes one more argument than it shows."""
    if not re.match(r"[\w.]*:\w", quote.span):
        return False
    receiver = Argument("pattern", "")
    return _wrong_signature(quote, [receiver, *arguments], names) is None


def _quoted_value(quote: Quoted) -> str:
    # Elixir's `@limit 8` and C's `#define LIMIT 8` have no sign.
    if quote.span.startswith(("@", "#define ")) and re.fullmatch(r" [^\s=]+", quote.rest):
        return quote.rest.strip()
    value = re.fullmatch(r"(?::[^=]+)? *= *([^=>].*?);?", quote.rest)
    return value[1] if value else ""


def _gone(quote: Quoted) -> Fault:
    subject = subject_of(quote)
    opening = "the Spec describes" if quote.section == "spec" else "the Contracts name"
    ending = "which is not in this file"
    if "." in subject:
        ending = f"but `{quote.path[-2]}` has no such member"
    fix = None
    if quote.successor:
        before, _, after = quote.span.removesuffix(quote.rest).rpartition(quote.path[-1])
        fix = (quote.span, before + quote.successor + after + quote.rest)
    return Fault("name", quote.line, subject, f"{opening} `{subject}`, {ending}", fix=fix)


def _meanings(quote: Quoted, names: Names) -> list[Found]:
    *qualifiers, name = quote.path
    if not qualifiers or not qualifiers[-1]:
        return _unqualified_meanings(quote, names)
    owner = names.owner_named(qualifiers)
    if owner is None:
        *outer_names, module = qualifiers
        return [found for found in _in_module(module, name, names) if lies_within(found, outer_names)]
    members = names.members(owner, name).found
    if not members and name == "new":
        return names.constructors(owner)
    return members


def _unqualified_meanings(quote: Quoted, names: Names) -> list[Found]:
    """For `name`, and for `.name`."""
    *qualifiers, name = quote.path
    found = [meaning for meaning in names.here(name) if meaning.shape.kind not in ("re-export", "extension")]
    is_imported = name in names.home.outline.loose_words
    # In passing, a member's or a built-in's name may mean anything.
    is_plain = not qualifiers and any("." not in meaning.name for meaning in found)
    if not quote.opens_clause and (not is_plain or name in names.language.never_claims.split()):
        return []
    if is_plain or (found and not is_imported):
        return found
    if is_imported:
        imported = names.surroundings.imported(name, names.home)
        if imported:
            return found + imported
        if imported is not None:
            # It comes from outside the project, so nothing is known of it.
            return []
    if name in names.language.never_claims.split():
        return found
    return found or names.shared(name)


def _in_module(module: str, name: str, names: Names) -> list[Found]:
    home = names.home
    if f"{module}.{name}" in home.outline.shapes:
        return [Found(home, f"{module}.{name}")]
    if name in home.outline.shapes and module in home.outline.shapes[name].namespaces:
        return [Found(home, name)]
    # A Go file has the word in its `package` line.
    is_unused = module not in home.outline.words or names.language.package_is_folder
    if module == names.own_module and is_unused and name in home.outline.shapes:
        return names.here(name)
    if module in home.outline.loose_words:
        return names.surroundings.in_module(module, name, home)
    return []


def _wrong_value(quote: Quoted, value: str, names: Names) -> Fault | None:
    if quote.is_supposed or quote.is_denied:
        return None
    name = quote.path[-1]
    meanings = names.here(name) if len(quote.path) == 1 else []
    meanings = meanings or _meanings(quote, names)
    real_values: list[str] = []
    for found in meanings:
        # An unknown value differs from nothing.
        real_values += found.shape.values or ("",)
    if not real_values or not all(literals_differ(value, real) for real in real_values):
        return None
    real = real_values[0]
    # One of several quotes is an example, if another has the real value.
    if any(rest.endswith((f"= {real}", f"={real}")) for rest in quote.siblings):
        return None
    before, _, after = quote.span.rpartition(value)
    fix = (quote.span, before + real + after) if len(set(real_values)) == 1 else None
    message = f"`{quote.span}` has another value: {_place(meanings[0], names)} has `{name} = {real}`"
    return Fault("value", quote.line, subject_of(quote), message, fix=fix)


def _wrong_arity(quote: Quoted, arity: int, names: Names) -> Fault | None:
    # In passing, `encode/1` may be a callback of some other module.
    if len(quote.path) == 1 and not quote.opens_entry:
        return None
    overloads = _overloads(_meanings(quote, names), names)
    if not overloads or any(takes_count(signature, arity) for _, signature in overloads):
        return None
    found, signature = overloads[0]
    real = f"`{quote.path[-1]}{signature.text}`"
    message = f"`{quote.span}` has another number of parameters: {_place(found, names)} has {real}"
    return Fault("signature", quote.line, subject_of(quote), message)


def _wrong_signature(quote: Quoted, arguments: list[Argument], names: Names) -> Fault | None:
    meanings = _meanings(quote, names)
    overloads = _overloads(meanings, names)
    nearest = _nearest_misfit(quote, arguments, overloads, names)
    # A quote that differs only in a default has all the names of this overload, and so means no other.
    if nearest is not None and nearest[1].kind != "default" and "overloads" in names.allows:
        overloads = _overloads(_with_far_overloads(meanings, names), names)
        nearest = _nearest_misfit(quote, arguments, overloads, names)
    if nearest is None:
        return None
    (found, signature), wrong = nearest
    real = f"`{quote.path[-1]}{signature.text}`"
    message = f"`{quote.span}` {wrong.reason}: {_place(found, names)} has {real}"
    if len(overloads) > 1:
        message += ", and no overload fits"
    fix = (quote.span, _mended(quote, wrong)) if wrong.mends and len(overloads) == 1 else None
    return Fault("signature", quote.line, subject_of(quote), message, wrong.is_mild, fix)


def _overloads(meanings: list[Found], names: Names) -> list[_Overload]:
    """Empty if any meaning could be called in an unknown way."""
    callables = []
    for found in meanings:
        meant = names.constructors(found) if found.shape.is_type else [found]
        if not meant or any(callee.shape.is_opaque or not callee.shape.signatures for callee in meant):
            return []
        callables += meant
    overloads: dict[tuple[str, ...], _Overload] = {}
    for found in callables:
        for signature in found.shape.signatures:
            # A definition repeats its declaration, but without the defaults.
            key = tuple(" ".join(parameter.words) for parameter in signature.parameters)
            if key in overloads and "includes" not in names.allows:
                key = (found.name, signature.text)
            if key not in overloads or any(parameter.default for parameter in signature.parameters):
                overloads[key] = (found, signature)
    return list(overloads.values())


def _with_far_overloads(meanings: list[Found], names: Names) -> list[Found]:
    overloads = list(meanings)
    for found in meanings:
        owner_name, _, name = found.name.rpartition(".")
        owner = names.type_named(owner_name.rpartition(".")[2], found.home) if owner_name else None
        if owner is not None and not found.shape.is_type and not found.shape.is_constructor:
            members = names.members(owner, name, everywhere=True)
            if not members.is_complete:
                return []
            overloads += members.found
        for other in names.surroundings.holding(name, found.home):
            overloads += [namesake for namesake in named_in(other, name) if _may_overload(namesake, found)]
    return list(dict.fromkeys(overloads))


def _may_overload(other: Found, found: Found) -> bool:
    owner = other.name.rpartition(".")[0]
    if other.shape.kind == "extension":
        return any(shape.is_constructor for shape in other.home.outline.shapes.values())
    is_free = not owner or not other.home.outline.shapes.get(owner, other.shape).is_type
    return is_free or other.name == found.name or any(map(is_extension_method, other.shape.signatures))


def _nearest_misfit(
    quote: Quoted, arguments: list[Argument], overloads: list[_Overload], names: Names
) -> tuple[_Overload, Misfit] | None:
    by_name = "named-arguments" in names.allows
    misfits = []
    for overload in overloads:
        wrong = misfit(arguments, overload[1], by_name=by_name)
        if wrong is None or (wrong.kind != "count" and _may_be_an_example(quote, wrong, overload[1], by_name)):
            return None
        # Elixir gives defaults in a head of their own, which speaks for the clauses after it.
        if wrong.kind == "default" and "arities" in names.allows:
            return overload, wrong
        misfits.append((overload, wrong))
    return min(misfits, key=lambda pair: _NEAREST_FIRST.index(pair[1].kind), default=None)


def _may_be_an_example(quote: Quoted, wrong: Misfit, signature: Signature, by_name: bool) -> bool:
    if quote.is_supposed:
        return True
    if wrong.kind != "order" and not (quote.is_first and quote.opens_clause):
        return True
    if wrong.kind == "default" and quote.section == "contracts":
        return True
    for rest in quote.siblings:
        arguments = read_arguments(rest)
        if arguments and misfit(arguments, signature, by_name=by_name) is None:
            return True
    return False


def _mended(quote: Quoted, wrong: Misfit) -> str:
    rest = quote.rest
    for old, new in wrong.mends:
        place = re.search(rf"(?<=[(,: {{\[]){re.escape(old)}(?= *[,):}}\]])", rest)
        if place:
            rest = rest[: place.start()] + new + rest[place.end() :]
    return quote.span.removesuffix(quote.rest) + rest


def _place(found: Found, names: Names) -> str:
    if found.home.path == names.home.path:
        return "the code"
    return found.home.path
