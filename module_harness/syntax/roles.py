"""# Module: syntax.roles

Says what part each declaration plays: constructor, override, field, test and so on.

## Spec
- `assign_roles(declarations, marked, spans, language)` gives the role of each declaration, which must come after its
  container.

## Agentic Contracts
- In `assign_roles` the first that applies decides: test code, a `@role` capture, being part of an implementation, the
  kinds `variant` and `initializer`, the language's patterns for a method's name, being a value in a type, being a
  symbol.
- `assign_roles` never decides whether something is a symbol: JavaScript's `toString` is an override and a symbol.

## Evals
- definitions_match_each_sample: each language's samples → the names and roles marked in them
"""

import re

from module_harness.model.facts import CAPTURED_ROLES, DefinitionRole
from module_harness.model.language import Language
from module_harness.syntax.declarations import Declaration
from module_harness.syntax.nesting import VALUE_KINDS
from module_harness.syntax.spans import Spans

_ROLE_OF_KIND: dict[str, DefinitionRole] = {"variant": "variant", "initializer": "constructor"}


def assign_roles(
    declarations: list[Declaration], marked: dict[int, set[str]], spans: Spans, language: Language
) -> dict[Declaration, DefinitionRole]:
    roles: dict[Declaration, DefinitionRole] = {}
    for declaration in declarations:
        container = declaration.container
        if declaration.is_test_code or (container and roles[container] == "test"):
            roles[declaration] = "test"
        else:
            roles[declaration] = _captured_role(declaration, marked, spans) or _implied_role(declaration, language)
    return roles


def _captured_role(declaration: Declaration, marked: dict[int, set[str]], spans: Spans) -> DefinitionRole | None:
    if not marked:
        return None
    captured: set[str] = set()
    for node in spans.layers(declaration.node):
        captured.update(marked.get(node.id, ()))
    for role in CAPTURED_ROLES:
        if role in captured:
            return role
    return None


def _implied_role(declaration: Declaration, language: Language) -> DefinitionRole:
    container = declaration.container
    if declaration.implements or (container and container.implements):
        return "override"
    if declaration.kind in _ROLE_OF_KIND:
        return _ROLE_OF_KIND[declaration.kind]
    if declaration.kind == "method":
        name = declaration.path[-1]
        if language.constructor_names and re.fullmatch(language.constructor_names, name):
            return "constructor"
        if language.override_names and re.fullmatch(language.override_names, name):
            return "override"
    if declaration.is_member and declaration.kind in VALUE_KINDS:
        return "field"
    if declaration.is_symbol:
        return "symbol"
    return "other"
