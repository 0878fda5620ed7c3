"""# Module: analysis.renames

Guesses which new symbol has taken the place of a name that a block quotes, so that a fix can follow it.

## Spec
- `with_successors(quotes, outline, unmentioned)` notes a rename on each quote of the old name: one name is lost, one
  symbol is new, and the two have the same parameters or are spelt alike.

## Agentic Contracts
- `with_successors` takes no name for the successor of one that says something else is done, as `delete` does beside
  `get`, or `decode` beside `encode`.

## Evals
- rename_is_followed_through_the_block: a call, a word in passing and a contract → all have the new name
- other_deed_is_no_rename: `get(key)` lost and `delete(key)` new → no fix
"""

import re

from module_harness.analysis.quotes import is_call
from module_harness.evals.names import negates, words
from module_harness.markup.inline import WORD
from module_harness.model.facts import Symbol
from module_harness.model.outline import Outline, Quoted

_ALIKE = 0.6
# The words of a row may stand for each other, but not for those of another row.
_DEEDS = (
    "get load read fetch find lookup parse receive import",
    "set put save write store add insert append push dump send export",
    "delete remove drop clear pop discard erase",
    "open start begin connect acquire enable show",
    "close stop end release disable hide",
    "min first lower",
    "max last upper",
)
_REVERSING = r"^(?:un|de|dis|en|in|non)"


def with_successors(quotes: list[Quoted], outline: Outline, unmentioned: list[Symbol]) -> list[Quoted]:
    if len(unmentioned) != 1:
        return quotes
    owner, _, new_name = unmentioned[0].name.rpartition(".")
    lost = []
    for quote in quotes:
        is_of_owner = quote.path[-2:-1] in ((), ("",), (owner.rpartition(".")[2],))
        if is_of_owner and quote.path[-1] not in outline.words:
            lost.append(quote)
    claims = [quote for quote in lost if quote.opens_entry or is_call(quote)]
    old_names = {quote.path[-1] for quote in claims}
    if len(old_names) != 1 or not _is_renamed(claims[0], unmentioned[0], outline):
        return quotes
    renamed = [quote for quote in lost if quote.path[-1] in old_names]
    return [quote._replace(successor=new_name) if quote in renamed else quote for quote in quotes]


def _is_renamed(quote: Quoted, symbol: Symbol, outline: Outline) -> bool:
    from difflib import SequenceMatcher

    old_name = quote.path[-1]
    new_name = symbol.name.rpartition(".")[2]
    if _name_other_deeds(old_name, new_name):
        return False
    shape = outline.shapes.get(symbol.name)
    quoted_words = WORD.findall(quote.rest.replace("$", ""))
    signatures = shape.signatures if shape else ()
    for signature in signatures:
        names = [parameter.name for parameter in signature.parameters if "receiver" not in parameter.marks]
        if names and all(name in quoted_words for name in names):
            return True
    return SequenceMatcher(None, old_name.lower(), new_name.lower()).ratio() >= _ALIKE


def _name_other_deeds(old_name: str, new_name: str) -> bool:
    lost_words = set(words(old_name)) - set(words(new_name))
    new_words = set(words(new_name)) - set(words(old_name))
    if negates(lost_words) != negates(new_words) or _roots(lost_words) & _roots(new_words):
        return True
    old_deeds = _deeds(lost_words)
    new_deeds = _deeds(new_words)
    return bool(old_deeds and new_deeds and old_deeds != new_deeds)


def _roots(name_words: set[str]) -> set[str]:
    return {re.sub(_REVERSING, "", word) for word in name_words}


def _deeds(name_words: set[str]) -> set[str]:
    return {deed for deed in _DEEDS if not name_words.isdisjoint(deed.split())}
