"""# Module: claims.page_inference

Works out what a passage rests on, and follows far less than for a header, since a page speaks from further away.

## Spec
- `behind_a_passage(text, named, resolver)` are the named units, the parts of those that are types, the constructors
  and constants that they draw on, and the code that they use whose name has a word of the passage.
- `new_behind_a_passage(text, unit, newly_used, resolver)` chooses in the same way among what a unit has begun to use,
  and also takes its file's private helpers, since logic may have moved there.

## Agentic Contracts
- To `behind_a_passage`, a value that is made by a call, such as an app or a client, is no constant unless its name is
  in capitals.
- Neither function follows the uses of a definition that it is given if there are more than 20, as for a `main`.

## Evals
- passage_rests_on_little_more_than_it_names: a function → its constants and the helper on topic, and not the client
- hub_stands_alone: a function that calls 21 others → only itself, also after a change is confirmed
- logic_that_moves_stays_watched: moved into a private helper, and confirmed → the helper is evidence
"""

from module_harness.claims.resolver import Resolver
from module_harness.claims.units import Unit
from module_harness.claims.words import stems
from module_harness.markup.inline import CODE_SPAN

_MOST_USES = 20


def behind_a_passage(text: str, named: list[Unit], resolver: Resolver) -> list[Unit]:
    found = list(named)
    for unit in named:
        found += resolver.parts_of(unit)
        found += resolver.setters_behind(unit)
        if not _is_a_hub(unit, resolver):
            found += _worth_following(text, resolver.used_by(unit), resolver)
    return found


def new_behind_a_passage(text: str, unit: Unit, newly_used: list[Unit], resolver: Resolver) -> list[Unit]:
    if _is_a_hub(unit, resolver):
        return []
    helpers = [used for used in newly_used if used.is_callable and used.is_private and used.ref.file == unit.ref.file]
    return behind_a_passage(text, helpers, resolver) + _worth_following(text, newly_used, resolver)


def _worth_following(text: str, used: list[Unit], resolver: Resolver) -> list[Unit]:
    words = stems(CODE_SPAN.sub("", text))
    found = [unit for unit in used if _is_a_constant(unit) or not words.isdisjoint(stems(unit.short_name))]
    for unit in list(found):
        found += filter(_is_a_constant, resolver.used_by(unit))
    return found


def _is_a_constant(unit: Unit) -> bool:
    if not unit.is_data or unit.role in ("field", "variant"):
        return False
    return unit.short_name.isupper() or not any(use.is_call for use in unit.print.uses)


def _is_a_hub(unit: Unit, resolver: Resolver) -> bool:
    return len(resolver.used_by(unit)) > _MOST_USES
