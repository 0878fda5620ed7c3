"""# Module: claims.resolver

Finds the definitions that a name in code or in an entry could mean.

## Spec
- `Resolver(codebase)` goes by names, and has a value's type only from its definition. `Resolver.used_by(unit)` are the
  units that one refers to, and `Resolver.resolve(qualifier, name, path, parent)` those that a name could mean there.
- `Resolver.members(owner)` are the members of a type, also those that other files give it.
  `Resolver.has_another_owner(member, owner)` is true for a member of a type that only has the same name.
- `Resolver.parts_of(unit)` are the members that make up a type: its data and constructors, and all of an interface
  or an `impl`. `Resolver.members_in(path, owner_name)` are an owner's in one file.
  `Resolver.constructors_behind(method)` are those of its type that have the name of an attribute which it reads.
  `Resolver.setters_behind(method)` are those that give such an attribute, or a field that it uses, their own value.

## Agentic Contracts
- `Resolver.resolve` seeks a bare name in the file and its imports, then in the enclosing types, then among the
  neighbours, and then in the bases. One in capitals may be any type's constant.
- To `Resolver.resolve`, a member whose owner is unknown means those of that name in the file, or else among the
  neighbours. More than three mean nothing. A name that every list has is sought only in those that the file imports.
  Any other name of one word needs a neighbour that the file imports, or one of whose types it names. A method there
  brings in the other methods of its name.
- Where a language has free extensions, a member may also mean to `Resolver.resolve` a private function of the file, a
  top-level definition that it has or imports, or a neighbour's whose name has several words.
- `Resolver.used_by` seeks a name that resolves to nothing among the far constants. It takes no call on an unknown
  receiver for a field of another file.
- `Resolver.used_by` leaves out the project's release number, or every release would put entries in doubt.

## Evals
- release_number_is_no_evidence: `__version__` and a format's `VERSION`, both used → only the second
- member_that_every_list_has_is_not_sought_elsewhere: `.length` on anything → not the field of another file's class
- member_of_an_unrelated_type_is_no_evidence: a namesake in a file that nothing leads to → no unit
- name_of_an_enclosing_scope_is_found_in_another_file: a constant of a reopened module → it, and not a namesake
- bare_name_finds_an_inherited_member: a base class in another file → its constant
- names_resolve_to_the_nearest_definition: own file, import, re-export, base class, package sibling → that one
- extension_function_is_found_behind_any_receiver: in the file, imported, or in the package → that function
- nested_type_has_only_its_own_members: a `Builder` in each of two classes → the fields of the one
- import_of_one_name_does_not_bring_in_its_package: a function imported, and `.code` on anything → no far field
- member_of_a_value_is_sought_in_its_type: `settings.tries`, from another folder of a large project → that field
- call_is_no_field_of_another_file: `x.intValue()` → not a field of that name
- outside_names_resolve_to_nothing: a library's function with a namesake in the project → no unit
"""

from functools import cache

from module_harness.claims.code import Codebase
from module_harness.claims.directories import MOST_NAMESAKES, Directories
from module_harness.claims.far_constants import FarConstants
from module_harness.claims.imports import ModulePaths
from module_harness.claims.origins import Origins
from module_harness.claims.units import CodeFile, Ref, Unit
from module_harness.claims.words import SEVERAL_WORDS
from module_harness.model.fingerprint import Use, attribute_name
from module_harness.workspace.folders import bare_name, stem

_MOST_BASES = 3
_INTERFACES = ("interface", "trait", "protocol")
# On a receiver of unknown type, these are far more often a string's or a list's than those of a file that is
# not imported.
_COLLECTION_WORDS = """
add all any append clear contains count delete empty find first get has include index insert isempty items join key keys
last len length pop push remove replace size split values
"""
_MEMBERS_OF_EVERY_COLLECTION = frozenset(_COLLECTION_WORDS.split())


class Resolver:
    """Resolves names within one codebase."""

    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        paths = ModulePaths(codebase.snapshot)
        self.directories = Directories(codebase, paths)
        self.origins = Origins(codebase, paths, self.directories)
        self._far_constants = FarConstants(codebase, self.directories, self.origins)
        self._used_by: dict[Ref, list[Unit]] = {}
        self._constructors = cache(self._list_constructors)
        self._is_related = cache(self._find_if_related)

    def used_by(self, unit: Unit) -> list[Unit]:
        if unit.ref not in self._used_by:
            used = {}
            for use in unit.print.uses:
                for found in self._meanings(use, unit):
                    if not _is_a_release_number(found):
                        used[found.ref] = found
            used.pop(unit.ref, None)
            self._used_by[unit.ref] = list(used.values())
        return self._used_by[unit.ref]

    def resolve(self, qualifier: str, name: str, path: str, parent: str = "") -> list[Unit]:
        file = self.codebase.file(path)
        if file is None:
            return []
        if not qualifier:
            found = self._bare(name, file, parent) or self._inherited(name, file, parent)
            return found or self._unqualified_constant(name, file)
        return self._qualified(qualifier, name, file, parent) + self._free_extensions(name, file)

    def members(self, owner: Unit) -> list[Unit]:
        refs = dict(self.directories.of_file(owner.ref.file).by_owner.get(owner.short_name, {}))
        neighbours = self.directories.around(owner.ref.file)
        # A file that defines a type of the same name speaks of its own.
        rivals = set(neighbours.files_that_define(owner.ref.name))
        for ref in neighbours.by_owner.get(owner.short_name, ()):
            if ref.file not in rivals:
                refs[ref] = None
        return [member for member in self.codebase.units(list(refs)) if not self.has_another_owner(member, owner)]

    def members_in(self, path: str, owner_name: str) -> list[Unit]:
        file = self.codebase.file(path)
        return file.members_of(owner_name) if file else []

    def parts_of(self, unit: Unit) -> list[Unit]:
        if unit.kind == "impl":
            of_its_type = self.members_in(unit.ref.file, unit.parent)
            return [member for member in of_its_type if member.ref.name.startswith(f"{unit.ref.name}.")]
        if not unit.is_type:
            return []
        members = self.members(unit)
        if unit.kind in _INTERFACES:
            return members
        return [member for member in members if member.is_data or member.role == "constructor"]

    def constructors_behind(self, method: Unit) -> list[Unit]:
        """An attribute that is only assigned has no definition, so the constructor that assigns it stands for it."""
        attributes = _attributes_read_by(method)
        found = []
        for constructor in self._constructors(method.ref.file, method.parent):
            if not attributes.isdisjoint(map(attribute_name, constructor.print.words)):
                found.append(constructor)
        return found

    def setters_behind(self, method: Unit) -> list[Unit]:
        attributes = _attributes_read_by(method)
        # Many languages need no `self` in front of a field.
        for used in self.used_by(method):
            if used.role == "field" and used.parent == method.parent:
                attributes.add(attribute_name(used.short_name))
        constructors = self._constructors(method.ref.file, method.parent)
        return [unit for unit in constructors if not attributes.isdisjoint(unit.print.given_values)]

    def _list_constructors(self, path: str, type_name: str) -> list[Unit]:
        return [unit for unit in self.members_in(path, type_name) if unit.role == "constructor"]

    def has_another_owner(self, member: Unit, owner: Unit) -> bool:
        other = self.codebase.unit(Ref(member.ref.file, member.parent))
        if other is None or not other.is_type or not other.is_declared_here:
            return False
        if other.ref.name != owner.ref.name:
            return True
        # A reopened class is in the same module, and the files of a partial one start with the same name.
        return not owner.parent and bare_name(other.ref.file) != bare_name(owner.ref.file)

    def _meanings(self, use: Use, user: Unit) -> list[Unit]:
        file = self.codebase.file(user.ref.file)
        assert file is not None
        found = self.resolve(use.qualifier, use.name, file.path, user.parent)
        if not found:
            found = self._far_constants.meant_by(use, file)
        if use.is_call and use.qualifier == "?":
            # `x.size()` is a library's method far more often than a function in another file's field.
            return [unit for unit in found if unit.role != "field" or unit.ref.file == file.path]
        return found

    def _qualified(self, qualifier: str, name: str, file: CodeFile, parent: str) -> list[Unit]:
        path = file.path
        if qualifier == "?":
            return self._any_member(name, file)
        if qualifier == "self":
            return self._member_of(self._types_named(parent, file), name) or self._own_members(name, file, parent)
        owners = self._bare(qualifier, file, parent)
        types = [owner for owner in owners if owner.is_type]
        members = self._member_of(types, name)
        # Rust's `mod limits;` only says that the module has a file of its own.
        if members or any(owner.kind != "module" for owner in types):
            return members
        if owners and not types:
            # The qualifier is a value, and `settings = Settings()` shows its type.
            value_types = []
            for owner in owners:
                if owner.is_data:
                    value_types += self._bases(owner)
            return self._member_of(value_types, name) or self._any_member(name, file)
        if qualifier in file.imports:
            return self.origins.member_of_an_import(qualifier, name, file)
        in_module = self.origins.in_module((qualifier, name), path, name)
        if in_module or types or qualifier[:1].isupper():
            return in_module
        return self._any_member(name, file)

    def _free_extensions(self, name: str, file: CodeFile) -> list[Unit]:
        language = self.codebase.snapshot.tree.language(file.path)
        if language is None or not language.free_extensions:
            return []
        # A type may have extensions for its own use.
        own_helpers = [unit for unit in file.named(name) if unit.is_private and unit.is_callable]
        if own_helpers:
            return own_helpers
        is_in_sight = file.declares(name) or name in file.imports
        # One word is more often a method of a library's type than an extension in a file nearby.
        if not is_in_sight and not SEVERAL_WORDS.search(name):
            return []
        return [unit for unit in self._bare(name, file, "") if not unit.is_type]

    def _bare(self, name: str, file: CodeFile, parent: str) -> list[Unit]:
        scope = parent
        while scope:
            if f"{scope}.{name}" in file.units and name not in file.imports and name not in file.units:
                return [file.units[f"{scope}.{name}"]]
            scope = scope.rpartition(".")[0]
        if file.declares(name):
            return [file.units[name]]
        if name in file.imports:
            return self.origins.imported(name, file.path)
        if name in self.origins.built_in(file.path):
            return []
        return self._in_shared_scope(name, file.path, parent) or self.origins.unimported(name, file.path)

    def _in_shared_scope(self, name: str, path: str, parent: str) -> list[Unit]:
        """A Ruby module, a C++ namespace or a partial class can go on in other files."""
        namesakes = self.directories.around(path).by_name.get(name, {})
        scope = parent
        while scope:
            refs = [ref for ref in namesakes if ref.name == f"{scope}.{name}"]
            if refs:
                return self.codebase.units(refs[:MOST_NAMESAKES])
            scope = scope.rpartition(".")[0]
        return []

    def _inherited(self, name: str, file: CodeFile, parent: str) -> list[Unit]:
        """Many languages need no `self` in front of a member."""
        if not parent or name in file.imports or name in self.origins.built_in(file.path):
            return []
        return self._member_of(self._types_named(parent, file), name)

    def _unqualified_constant(self, name: str, file: CodeFile) -> list[Unit]:
        """As in a C enum, after `using static`, or in a Java `case`."""
        if not name.isupper() or len(name) == 1 or name in file.imports or name in self.origins.built_in(file.path):
            return []
        refs = self.directories.of_file(file.path).members_called(name)
        refs = refs or self.directories.around(file.path).members_called(name)
        if len(refs) > MOST_NAMESAKES:
            return []
        return [unit for unit in self.codebase.units(refs) if unit.is_data]

    def _types_named(self, name: str, file: CodeFile) -> list[Unit]:
        return [unit for unit in self._bare(name, file, "") if unit.is_type]

    def _member_of(self, types: list[Unit], name: str) -> list[Unit]:
        """A type's own definition names its bases, so they are searched next."""
        searched: set[Ref] = set()
        for _ in range(_MOST_BASES + 1):
            searched.update(owner.ref for owner in types)
            found = [member for owner in types for member in self._members_named(owner, name)]
            if found:
                return found
            types = [base for owner in types for base in self._bases(owner) if base.ref not in searched]
        return []

    def _members_named(self, owner: Unit, name: str) -> list[Unit]:
        for directory_of in (self.directories.of_file, self.directories.around):
            by_name = directory_of(owner.ref.file).by_name
            # PHP writes a static field with a sign.
            namesakes = by_name.get(name) or by_name.get(name.lstrip("$"), {})
            refs = [ref for ref, owner_name in namesakes.items() if owner_name == owner.short_name]
            members = self.codebase.units(refs[:MOST_NAMESAKES])
            members = [member for member in members if not self.has_another_owner(member, owner)]
            if members:
                return members
        return []

    def _bases(self, owner: Unit) -> list[Unit]:
        file = self.codebase.file(owner.ref.file)
        if file is None:
            return []
        bases = []
        for use in owner.print.uses:
            if not use.qualifier:
                bases += [unit for unit in self._bare(use.name, file, owner.parent) if unit.is_type]
        return bases

    def _own_members(self, name: str, file: CodeFile, parent: str) -> list[Unit]:
        """For a type that the project does not define, as in an implementation of a trait for it."""
        return file.named(f"{parent}.{name}") if parent else []

    def _any_member(self, name: str, file: CodeFile) -> list[Unit]:
        if name in self.origins.built_in(file.path):
            return []
        refs = self.directories.of_file(file.path).members_called(name)
        if not refs:
            return self._member_elsewhere(name, file)
        if len(refs) > MOST_NAMESAKES:
            return []
        return self.codebase.units(refs)

    def _member_elsewhere(self, name: str, file: CodeFile) -> list[Unit]:
        refs = self.directories.around(file.path).members_called(name)
        if name.rstrip("?!").lower() in _MEMBERS_OF_EVERY_COLLECTION:
            refs = [ref for ref in refs if ref.file in self.origins.imported_files(file)]
        if len(refs) > MOST_NAMESAKES:
            return []
        members = self.codebase.units(refs)
        if SEVERAL_WORDS.search(name):
            return members
        related = [member for member in members if self._is_related(file, member.ref.file)]
        if any(member.is_callable for member in related):
            # The other methods may implement it.
            return [member for member in members if member.is_callable or member in related]
        return related

    def _find_if_related(self, file: CodeFile, path: str) -> bool:
        if path in self.origins.imported_files(file):
            return True
        other = self.codebase.file(path)
        assert other is not None
        types = [unit for unit in other.units.values() if unit.is_type and unit.kind not in ("module", "namespace")]
        return any(unit.short_name in file.names_used for unit in types)


def _attributes_read_by(method: Unit) -> set[str]:
    return {attribute_name(use.name) for use in method.print.uses if use.qualifier == "self" and not use.is_call}


def _is_a_release_number(unit: Unit) -> bool:
    if unit.short_name == "__version__":
        return True
    is_in_a_file_for_it = stem(unit.ref.file).strip("_").lower() == "version"
    return unit.is_data and unit.short_name.lower() == "version" and is_in_a_file_for_it
