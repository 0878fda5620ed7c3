"""# Module: analysis.stale

Decides whether a quoted name is gone.

## Spec
- `is_gone(quote, names)` is true if a quote claims a name, and the code has no such thing.
- `subject_of(quote)` is the name as findings give it.

## Agentic Contracts
- `is_gone` takes a bare name as a claim only where it opens an entry or is called. In the Contracts it must also look
  like code, and no other file may have it. A name with a successor needs neither that place nor that look.
- `is_gone` is false for a name that is denied in the middle of an entry. So it is for a bare call of what another file
  defines, unless that opens the entry or is listed with the name that does.
- `is_gone` judges a member of a Lua table only if the file makes that table, and nothing may add to it unseen.
- `is_gone` is true for a call that opens a clause even if a local variable or a plain field has its name.

## Evals
- only_claims_can_be_stale: other modules' names, built-ins, keys and signals → never stale
  (test: test_only_claims_can_be_stale)
- namesake_does_not_keep_a_function_alive: function removed, with a local or a field of its name left → stale
  (test: test_namesake_does_not_keep_a_function_alive)
- table_that_may_gain_members_is_not_judged: a base, a mixin or a computed key → no finding
"""

import re

from module_harness.analysis.quotes import arity_of, is_call
from module_harness.analysis.scopes import Found, Home, Names, is_extension_method, named_in
from module_harness.model.outline import Quoted

_LITERALS = "true false True False None null nil undefined NULL stdin stdout stderr"
_FILE_ENDINGS = "toml json yaml yml xml md txt lock html css js ts py rb rs go java kt cs swift php h c cpp hpp"
_PLACEHOLDERS = "fn func cb callback foo bar baz"
_MATHS = "abs avg ceil cos exp floor len ln log log2 log10 max md5 min mod pow round sha1 sha256 sin sqrt sum tan"


def subject_of(quote: Quoted) -> str:
    return ".".join(filter(None, quote.path))


def is_gone(quote: Quoted, names: Names) -> bool:
    name = quote.path[-1]
    is_signal = re.fullmatch(r"SIG[A-Z]{2,6}\d?", name) is not None
    if is_signal or name[0].isdigit() or name.startswith("__") or _may_be_derived(name, names):
        return False
    # "Never calls `sleep()`" and "has no `Store.put`" claim nothing.
    if quote.is_denied and not quote.opens_entry:
        return False
    if _is_of_own_module(quote, names):
        if name in names.home.outline.words or _is_reserved(name, names):
            return False
        return not _is_lent(quote, names) and not _is_added_elsewhere(quote, names)
    if any(quote.path[:-1]):
        return _member_is_gone(quote, names)
    return _is_missing_here(quote, names) and _is_claim(quote, names) and not _is_lent(quote, names)


def _may_be_derived(name: str, names: Names) -> bool:
    """Ruby makes `size=` of `attr_writer :size`, and a library may make `paid?` of `state :paid`."""
    stem = name.rstrip("?!=")
    if stem == name or stem not in names.home.outline.words:
        return False
    return not any(found.shape.is_callable for found in names.here(stem))


def _is_of_own_module(quote: Quoted, names: Names) -> bool:
    """It opens its entry with the file's own package, namespace or table: `store.Load()`, `kv::load()`, `M.load`."""
    if len(quote.path) != 2 or not quote.opens_entry:
        return False
    module = quote.path[0]
    outline = names.home.outline
    if module in outline.shapes and outline.shapes[module].is_type:
        return False
    if module in outline.closed_tables:
        # Without brackets, `Store.size` may be a field that its users set.
        if not is_call(quote) and module not in names.language.module_tables:
            return False
        return _has_functions(module, names.home) and not _names_no_member(quote)
    if not is_call(quote) or _is_reserved(module, names):
        return False
    if module in names.home.namespaces:
        return True
    if not module.islower() or module != names.own_module:
        return False
    if outline.returns_a_closed_table:
        # With a colon, it is called on an instance.
        return module not in outline.words and quote.span.startswith(f"{module}.")
    # Otherwise it may be an instance, such as the one that `db.ts` exports.
    return names.language.package_is_folder


def _is_added_elsewhere(quote: Quoted, names: Names) -> bool:
    """Any file may add to a namespace, or to a table that it has imported."""
    module, name = quote.path
    if names.language.package_is_folder:
        return False
    others = names.surroundings.holding(name, names.home)
    if module in names.home.namespaces:
        return bool(others)
    for other in others:
        for found in named_in(other, name):
            table = found.name.rpartition(".")[0]
            if table and table not in other.outline.closed_tables:
                return True
    return False


def _has_functions(holder: str, home: Home) -> bool:
    return any(shape.is_callable and name.rpartition(".")[0] == holder for name, shape in home.outline.shapes.items())


def _is_reserved(name: str, names: Names) -> bool:
    return name in _LITERALS.split() or name in names.language.never_claims.split()


def _member_is_gone(quote: Quoted, names: Names) -> bool:
    type_name, name = quote.path[-2:]
    if _names_no_member(quote):
        return False
    owner = names.owner_named(quote.path[:-1])
    if owner is None or _is_reserved(name, names):
        return False
    # Any file may put a type in a module, and one with no functions may be only a library's namespace.
    if owner.shape.kind == "module" and not (name[0].islower() and _has_functions(owner.name, owner.home)):
        return False
    if "members" not in names.allows and (owner.home is not names.home or name in names.home.outline.words):
        return False
    # `Store.load` may as well name the module `Store`.
    if name in owner.home.outline.shapes and f"/{type_name}." in f"/{owner.home.path}":
        return False
    members = names.members(owner, name)
    if not members.found and _can_only_be_a_variant(name, owner, names):
        return True
    if is_call(quote) and name in owner.home.outline.data_words:
        return _are_fields(members.found) and _is_only_data(name, owner, names)
    if members.found:
        return False
    return members.is_complete and not _may_be_added(name, owner, names)


def _names_no_member(quote: Quoted) -> bool:
    """`Config.toml` is a file, `Store.get/put` is shorthand, and PHP's `Store\\Item` is in a namespace."""
    if f"\\{quote.path[-1]}" in quote.span:
        return True
    if not quote.rest and quote.path[-1] in _FILE_ENDINGS.split() and "." in quote.span:
        return True
    return quote.rest.startswith(("/", "-", "…", "{")) and arity_of(quote) is None


def _is_only_data(name: str, owner: Found, names: Names) -> bool:
    """Neither the type nor any of its bases has a method of that name."""
    members = names.members(_without_word(owner, name), name, everywhere=True)
    return members.is_complete and _are_fields(members.found)


def _can_only_be_a_variant(name: str, owner: Found, names: Names) -> bool:
    """No derive and no trait can add one."""
    is_closed = "closed-enums" in names.allows and owner.shape.kind == "enum" and not owner.home.outline.is_damaged
    return is_closed and name[0].isupper() and not name.isupper() and name not in owner.shape.loose_words


def _may_be_added(name: str, owner: Found, names: Names) -> bool:
    """By a trait that many types are given at once, or by an extension method."""
    if "extensions" not in names.allows:
        return False
    for home in [owner.home, *names.surroundings.holding(name, owner.home)]:
        for found in named_in(home, name):
            holder = home.outline.shapes.get(found.name.rpartition(".")[0])
            if holder is not None and holder.kind == "trait":
                return True
            if holder is None and "overloads" in names.allows:
                return True
            if any(is_extension_method(signature) for signature in found.shape.signatures):
                return True
    return False


def _without_word(owner: Found, word: str) -> Found:
    """A word that is known to be data raises no doubt."""
    outline = owner.home.outline
    shape = owner.shape._replace(loose_words=owner.shape.loose_words - {word})
    shapes = outline.shapes | {owner.name: shape}
    home = Home(owner.home.path, outline._replace(shapes=shapes))
    return Found(home, owner.name)


def _are_fields(members: list[Found]) -> bool:
    return all(member.shape.kind == "field" for member in members)


def _is_missing_here(quote: Quoted, names: Names) -> bool:
    name = quote.path[-1]
    outline = names.home.outline
    namesakes = names.here(name)
    if name not in outline.words:
        return not namesakes
    if name not in outline.data_words or outline.is_damaged:
        return False
    return is_call(quote) and quote.opens_clause and _are_fields(namesakes)


def _is_claim(quote: Quoted, names: Names) -> bool:
    name = quote.path[-1]
    if _is_reserved(name, names) or quote.span[0] in "@$":
        return False
    if quote.successor and not quote.rest and len(quote.path) == 1:
        return True
    if quote.section == "contracts":
        looks_like_code = is_call(quote) or "_" in name or re.search(r"[a-z][A-Z]", name) is not None
        if quote.is_denied or not looks_like_code:
            return False
    if len(quote.path) == 2:
        # Anywhere else, `.get()` may be called on something that another file defines.
        is_method = quote.rest.startswith("(") or (quote.span.startswith("#") and not quote.rest)
        return quote.opens_entry and is_method and bool(_own_types(names))
    if not quote.opens_entry:
        return is_call(quote) and not quote.is_cited and not _is_notation(quote)
    if is_call(quote) or (arity_of(quote) is not None and "arities" in names.allows):
        # `O(n)` may open an entry too.
        return name != "O"
    # `rows = load(path)` shows a use, and its variable is the reader's.
    if name.islower() and re.match(r" = .*\(", quote.rest):
        return False
    return not quote.rest.strip("!?") or quote.rest.lstrip().startswith(("= ", ": ", ":: ", "<", "{", "/>"))


def _is_notation(quote: Quoted) -> bool:
    """As in `O(n)`, `fn(item)`, `sqrt(n)`, `COUNT(*)`, `rgb(0, 0, 0)` or the manual's page `fsync(2)`."""
    name = quote.path[-1]
    if len(name) == 1 or name in _PLACEHOLDERS.split() or name in _MATHS.split():
        return True
    if re.fullmatch(r"\([1-8]\)", quote.rest):
        return True
    is_a_plain_word = name.isalpha() and (name.islower() or name.isupper())
    has_a_formula = re.match(r"\((?:\d|--|\*\)|[\w ]+ [-+*/%] )", quote.rest) is not None
    return is_a_plain_word and has_a_formula


def _own_types(names: Names) -> list[Found]:
    shapes = names.home.outline.shapes
    return [Found(names.home, name) for name, shape in shapes.items() if shape.is_type and shape.kind != "module"]


def _is_lent(quote: Quoted, names: Names) -> bool:
    """Another file may give this one the name: its package, its header, a re-export or a base."""
    name = quote.path[-1]
    home = names.home
    shared = names.shared(name)
    is_call_of_data = is_call(quote) and _are_fields(shared)
    if shared and not is_call_of_data:
        return True
    if home.outline.passed_on:
        passed_on = names.surroundings.passed_on(name, home)
        if passed_on.found or not passed_on.is_complete:
            return True
    if _may_be_inherited(quote, names):
        return True
    if quote.section == "contracts":
        return bool(names.surroundings.holding(name, home))
    if quote.is_subject:
        return False
    # "It is called by `main()`" speaks of another file.
    return any(named_in(other, name) for other in names.surroundings.holding(name, home))


def _may_be_inherited(quote: Quoted, names: Names) -> bool:
    name = quote.path[-1]
    is_called = is_call(quote) or name.endswith(("?", "!", "="))
    must_be_a_method = len(quote.path) == 2 or (is_called and not _has_functions("", names.home))
    for owner in _own_types(names):
        # An alias is open only because it stands for another type.
        if not owner.shape.bases and (not owner.shape.is_open or owner.shape.kind == "type"):
            continue
        members = names.members(owner, name)
        if any(found.home is not names.home for found in members.found):
            return True
        if must_be_a_method and not members.is_complete:
            return True
    return False
