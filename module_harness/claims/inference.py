"""# Module: claims.inference

Works out what an entry rests on where no reviewer has said, and rounds out what a reviewer has cited.

## Spec
- `Inference.named(text, path)` are the units that an entry names, in code spans or by names such as `snake_case`.
- `Inference.infer(text, path)` starts from those, and from the definitions of the file that share its words. A weight
  spreads from them to the code that they use, and fades with each step, less so where that code shares its words too.
- `Inference.round_out(cited)` adds the constants and fields that cited units use, the constructors that give those
  fields a value, and what makes up a cited type.
- `Inference.behind(helpers)` adds to new helpers the data and the private code that they use in turn.

## Agentic Contracts
- `Inference.infer` finds some evidence for every entry of a readable file. One that names nothing also rests on all of
  its file, unless that is large and some of it shares the entry's words.
- The weight of `Inference.infer` reaches at most 60 definitions, the heaviest first. Ties go by name, so the same code
  and words give the same evidence.

## Evals
- inference_follows_names_and_uses: entry names one function → it, its helper, and a constant in another file
- inference_finds_code_by_its_words: contract that names nothing, in a large file → the function that speaks of it
- inference_finds_the_readers_of_a_field: method that only stores → the method that acts on what it stored
- cited_evidence_gains_its_data: one function cited → its constant too, and not its other calls
- cited_definition_is_watched_with_its_parts: a default in a constructor, a method of an interface → suspect
"""

import heapq
import re
from collections.abc import Iterable, Iterator
from functools import cache

from module_harness.analysis.mentions import leading_path
from module_harness.claims.relevance import TOO_COMMON, Relevance
from module_harness.claims.resolver import Resolver
from module_harness.claims.units import NAMES, CodeFile, Ref, Unit
from module_harness.claims.words import stems
from module_harness.markup.inline import CODE_SPAN
from module_harness.model.fingerprint import TOP

_MOST_UNITS = 60
_LEAST_WEIGHT = 0.3

# The weights at the start. A definition is on topic if it scores at least half of the best in its file.
_NAMED = 1.0
_ON_TOPIC = 0.7
_ON_TOPIC_BESIDE_A_SUBJECT = 0.35

# The share of its weight that a unit hands on.
_TO_A_CONSTANT = 1.0
_TO_A_FIELD = 0.7
_TO_A_PRIVATE_HELPER = 0.7
_TO_A_PUBLIC_HELPER = 0.55
_TO_A_TYPE = 0.4
_TO_A_MEMBER = 0.4
_TO_A_READER = 0.55
_FOR_SHARED_WORDS = 0.25

_DISTINCTIVE_NAME = re.compile(r"\b\w+(?:_\w+|[a-z][A-Z]\w*)\b|\b\w+(?=\(\))")


class Inference:
    """Finds evidence within one codebase."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._codebase = resolver.codebase
        self._relevance = Relevance(resolver.codebase)
        self._users = cache(self._find_users)
        self._members: dict[Ref, list[Unit]] = {}

    def named(self, text: str, path: str) -> list[Unit]:
        file = self._codebase.file(path)
        if file is None:
            return []
        found = []
        for _, span in CODE_SPAN.findall(text):
            parts, _ = leading_path(span.strip())
            parts = [part for part in parts if part]
            if parts:
                found += self._units_named(parts, file)
        for name in _DISTINCTIVE_NAME.findall(CODE_SPAN.sub("", text)):
            found += file.named(name)
        return _distinct(found)

    def infer(self, text: str, path: str) -> list[Unit]:
        file = self._codebase.file(path)
        if file is None:
            return []
        words = stems(text)
        named = self.named(text, path)
        has_a_subject = text.lstrip("*").startswith("`") and any(not unit.is_data for unit in named)
        on_topic = _ON_TOPIC_BESIDE_A_SUBJECT if has_a_subject else _ON_TOPIC
        weights = dict.fromkeys(self._on_topic(file, words), on_topic)
        weights.update({unit.ref: _NAMED for unit in named})
        found = self._spread(weights, words, path)
        if named:
            return found
        if len(file.units) <= _MOST_UNITS or not found:
            return _distinct(found + file.all_units())
        return [*found, file.units[TOP], file.units[NAMES]]

    def round_out(self, cited: list[Unit]) -> list[Unit]:
        found = list(cited)
        for unit in cited:
            found += self._resolver.parts_of(unit)
            found += self._resolver.setters_behind(unit)
        for unit in list(found):
            found += [used for used in self._resolver.used_by(unit) if used.is_data]
        found = _distinct(found)
        known = {unit.ref for unit in found}
        # One constant is often worked out from others.
        waiting = [unit for unit in found if unit.is_data]
        while waiting:
            for used in self._resolver.used_by(waiting.pop(0)):
                if used.is_data and used.ref not in known:
                    known.add(used.ref)
                    found.append(used)
                    waiting.append(used)
        return found

    def behind(self, helpers: list[Unit]) -> list[Unit]:
        found = {unit.ref: unit for unit in helpers}
        waiting = list(helpers)
        while waiting and len(found) < _MOST_UNITS:
            unit = waiting.pop(0)
            for used in self._resolver.used_by(unit):
                is_own_helper = used.is_private and used.ref.file == unit.ref.file
                if used.ref not in found and (used.is_data or is_own_helper):
                    found[used.ref] = used
                    waiting.append(used)
        return list(found.values())

    def _units_named(self, parts: list[str], file: CodeFile) -> list[Unit]:
        own = [unit for unit in file.named(".".join(parts[-2:])) if unit.is_declared_here and unit.role != "test"]
        if own:
            return own
        qualifier = parts[-2] if len(parts) > 1 else ""
        return self._resolver.resolve(qualifier, parts[-1], file.path)

    def _on_topic(self, file: CodeFile, words: frozenset[str]) -> list[Ref]:
        scores = {}
        for unit in self._relevance.candidates(file.path, words):
            if unit.role != "test":
                scores[unit.ref] = self._relevance.score(unit, words)
        best = max(scores.values(), default=0)
        return [ref for ref, score in scores.items() if score > 0 and score >= best / 2]

    def _spread(self, weights: dict[Ref, float], words: frozenset[str], path: str) -> list[Unit]:
        # The heap gives its least item first, so weights are negated.
        waiting = [(-weight, ref) for ref, weight in weights.items()]
        heapq.heapify(waiting)
        found: dict[Ref, Unit] = {}
        while waiting and len(found) < _MOST_UNITS:
            negated_weight, ref = heapq.heappop(waiting)
            unit = self._codebase.unit(ref)
            if ref in found or unit is None:
                continue
            found[ref] = unit
            for other, share in self._links(unit, words, path, is_named=weights.get(ref) == _NAMED):
                weight = -negated_weight * share
                if weight >= _LEAST_WEIGHT and other.ref not in found:
                    heapq.heappush(waiting, (-weight, other.ref))
        return list(found.values())

    def _links(self, unit: Unit, words: frozenset[str], path: str, *, is_named: bool) -> Iterator[tuple[Unit, float]]:
        """The units that this one leads to, each with the share of its weight that it hands on."""

        def bonus(other: Unit) -> float:
            return _FOR_SHARED_WORDS * self._relevance.share(other, words)

        for used in self._resolver.used_by(unit):
            share = _share_for_a_use(used)
            if not used.is_data:
                share += bonus(used)
            yield used, share
        if unit.is_type:
            for member in self._members_to_follow(unit):
                if is_named and (member.is_implicit or member.is_data):
                    yield member, _NAMED
                elif is_named or member.is_implicit:
                    yield member, _TO_A_MEMBER + bonus(member)
        elif unit.is_data:
            # What a stored value means is decided by the code that reads it.
            readers = self._users_of(unit.short_name, path) + self._users_of(unit.short_name, unit.ref.file)
            for reader in readers:
                yield reader, _TO_A_READER * self._relevance.share(reader, words)
        else:
            for constructor in self._resolver.constructors_behind(unit):
                yield constructor, _TO_A_MEMBER + bonus(constructor)

    def _members_to_follow(self, owner: Unit) -> list[Unit]:
        if owner.ref not in self._members:
            members = self._resolver.members(owner)
            if len(members) > TOO_COMMON:
                # Of a very large type, the methods that matter are found by their words.
                members = [member for member in members if member.is_implicit or member.is_data][:TOO_COMMON]
            self._members[owner.ref] = members
        return self._members[owner.ref]

    def _users_of(self, name: str, path: str) -> list[Unit]:
        users = self._users(path).get(name, [])
        if len(users) > TOO_COMMON:
            return []
        return users

    def _find_users(self, path: str) -> dict[str, list[Unit]]:
        file = self._codebase.file(path)
        if file is None:
            return {}
        users: dict[str, list[Unit]] = {}
        for unit in file.units.values():
            if unit.role != "test":
                for name in {use.name for use in unit.print.uses}:
                    users.setdefault(name, []).append(unit)
        return users


def _share_for_a_use(used: Unit) -> float:
    if used.role in ("field", "variant"):
        return _TO_A_FIELD
    if used.is_data:
        return _TO_A_CONSTANT
    if used.is_type:
        return _TO_A_TYPE
    if used.is_private:
        return _TO_A_PRIVATE_HELPER
    return _TO_A_PUBLIC_HELPER


def _distinct(units: Iterable[Unit]) -> list[Unit]:
    return list({unit.ref: unit for unit in units}.values())
