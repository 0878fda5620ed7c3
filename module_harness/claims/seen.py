"""# Module: claims.seen

Notes how a definition looks when an entry is confirmed, and later tells whether it still does.

## Spec
- `look_at(unit, text, resolver)` gives the `Seen` of a unit for the entry with that text.
- `difference(versions, unit, resolver)` says how a unit differs from all that was seen of it, as a `Difference`, or
  gives None. `own_difference(seen, unit)`, `has_same_code(seen, unit)` and `has_same_imports(seen, file, unit)` are its
  parts that need no other file.
- `is_hidden(name, versions, file)` is true for a missing definition whose name still stands in a file that has gained a
  syntax error.
- `newly_used(versions, unit, resolver)` are the units that it has begun to use since.
- `short_hash(text, digits)` is how the record abbreviates a name or a path.

## Agentic Contracts
- `look_at` notes annotations that do not run only for an entry that has one of their names among its words.
- To `difference`, a name imported from another place is a change, unless the import has only followed a definition that
  moved. A name that a new definition of the file hides is a change too.

## Evals
- types_count_where_the_entry_speaks_of_them: annotation changed → suspect only for the entry that names the type
- annotation_of_an_imported_type_is_no_change: added to a parameter whose method is called, then dropped → confirmed
- import_from_another_place_is_a_change: same name, other module → suspect; its file moved → confirmed
- import_of_a_namesake_is_a_change: a library's module, or another folder's, with the same name → suspect
- name_hidden_by_a_new_definition_is_a_change: a built-in or an import, defined again in the file → suspect
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal
from zlib import crc32

from module_harness.claims.cards import ImportSeen, Seen
from module_harness.claims.units import CodeFile, Unit
from module_harness.markup.inline import WORD

if TYPE_CHECKING:
    from module_harness.claims.resolver import Resolver

Difference = Literal["gone", "hidden", "signature", "body", "types", "import", "lost", "new-test"]
"""`hidden` is by a syntax error, `lost` is for evidence whose card is missing, and `new-test` for an eval's first."""


def look_at(unit: Unit, text: str, resolver: Resolver) -> Seen:
    file = resolver.codebase.file(unit.ref.file)
    assert file is not None
    code = unit.print
    words = set(WORD.findall(text))
    imports = []
    for name, origin in _imports_used(file, unit).items():
        homes = resolver.origins.imported(name, file.path) or _through_module(name, unit, resolver)
        imports.append(ImportSeen(name, origin, homes[0].ref.file if homes else ""))
    used_names = {used.short_name for used in resolver.used_by(unit)} | _own_names_used(file, unit)
    is_helper = unit.is_private and unit.role in ("symbol", "field", "other")
    return Seen(
        code=code.exact,
        signature=code.signature,
        renamed=code.renamed if code.renamed != code.exact else "",
        types=code.types if words.intersection(code.type_names) else "",
        uses=" ".join(sorted(set(map(short_hash, used_names)))),
        imports=tuple(imports),
        private=is_helper and unit.short_name not in words,
        misread=file.has_error,
    )


def difference(versions: Sequence[Seen], unit: Unit, resolver: Resolver) -> Difference | None:
    differences = [_difference(seen, unit, resolver) for seen in versions]
    if None in differences:
        return None
    return differences[0]


def own_difference(seen: Seen, unit: Unit) -> Difference | None:
    if not has_same_code(seen, unit):
        return "body" if seen.signature == unit.print.signature else "signature"
    if seen.types and seen.types != unit.print.types:
        return "types"
    return None


def has_same_code(seen: Seen, unit: Unit) -> bool:
    return seen.code == unit.print.exact or (seen.renamed or seen.code) == unit.print.renamed


def has_same_imports(seen: Seen, file: CodeFile, unit: Unit) -> bool:
    origins = {imported.name: imported.origin for imported in seen.imports}
    return origins == _imports_used(file, unit) and not _has_a_hidden_name(seen, file, unit)


def is_hidden(name: str, versions: Sequence[Seen], file: CodeFile | None) -> bool:
    if file is None or not file.has_error or name in file.units or any(seen.misread for seen in versions):
        return False
    words = WORD.findall(name.rpartition(".")[2])
    return bool(words) and file.words.issuperset(words)


def newly_used(versions: Sequence[Seen], unit: Unit, resolver: Resolver) -> list[Unit]:
    known = {hashed for seen in versions for hashed in seen.uses.split()}
    return [used for used in resolver.used_by(unit) if short_hash(used.short_name) not in known]


def _difference(seen: Seen, unit: Unit, resolver: Resolver) -> Difference | None:
    found = own_difference(seen, unit)
    if found is not None:
        return found
    file = resolver.codebase.file(unit.ref.file)
    assert file is not None
    if has_same_imports(seen, file, unit):
        return None
    if _has_a_hidden_name(seen, file, unit):
        return "import"
    then = {imported.name: imported for imported in seen.imports}
    now = _imports_used(file, unit)
    for name in then.keys() | now.keys():
        if name in then and then[name].origin == now.get(name):
            continue
        if not _has_only_moved(name, then.get(name), seen, unit, resolver):
            return "import"
    return None


def _has_only_moved(name: str, then: ImportSeen | None, seen: Seen, unit: Unit, resolver: Resolver) -> bool:
    homes = resolver.resolve("", name, unit.ref.file) or _through_module(name, unit, resolver)
    if not homes:
        return False
    if then is None:
        # It was not imported, so it was either the project's own and has moved away, or a built-in that is now hidden.
        return short_hash(homes[0].short_name) in seen.uses.split()
    if not then.home:
        return False
    old_home = resolver.codebase.file(then.home)
    if old_home is None:
        return True
    if homes[0].ref.file == then.home:
        if not resolver.origins.surely_imports(name, unit.ref.file, then.home):
            return False
        return homes[0].short_name == name or not old_home.named(name)
    left_behind = [other for other in old_home.named(homes[0].ref.name) if other.kind != "re-export"]
    return not left_behind


def _through_module(module_name: str, unit: Unit, resolver: Resolver) -> list[Unit]:
    """What a unit takes from a module that is imported as a whole."""
    found = []
    for use in unit.print.uses:
        if use.qualifier == module_name:
            found += resolver.resolve(use.qualifier, use.name, unit.ref.file)
    return found


def _has_a_hidden_name(seen: Seen, file: CodeFile, unit: Unit) -> bool:
    """A new definition of its file has taken over a name that was a built-in's or a library's."""
    if seen.code != unit.print.exact:
        return False
    known = seen.uses.split()
    return any(short_hash(name) not in known for name in _own_names_used(file, unit))


def _own_names_used(file: CodeFile, unit: Unit) -> set[str]:
    return {use.name for use in unit.print.uses if not use.qualifier and file.declares(use.name)}


def _imports_used(file: CodeFile, unit: Unit) -> dict[str, str]:
    # With `def save(store: Store)`, `store.put()` is taken as a use of `Store`, though that annotation does not run.
    running_names = unit.outside_names.difference(unit.print.only_in_types)
    origins = {}
    for name in sorted(running_names.intersection(file.imports)):
        origin = " ".join(file.imports[name])
        if file.declares(name):
            origin += " and this file"
        origins[name] = short_hash(origin, 8)
    return origins


def short_hash(text: str, digits: int = 4) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"[:digits]
