"""# Module: evals.own_tests

Matches a module's evals with its own tests: those in its file, and in the test files that are named for it.

## Spec
- `pair_modules(snapshot, modules)` pairs those modules with test files, and `own_test_files(path, pairing)` gives one
  module's own file and then its test files, nearest first.
- `match_own_tests(snapshot, summaries, pairing)` gives the `OwnMatches` of each module, and `own_matches_table(tables)`
  remembers them. `has_open_eval(matches)` is true while an eval has no test, and `with_matches(known, added)` gives
  some of them one.
- `names_of_module(snapshot, path)` are the names that a test may put in front of its own.
- `name_forms(written, module_names)` are the names under which a test elsewhere could match an eval, and
  `search_key(name)` is the number by which such a name finds the files that may hold it. `suite_key(name)` does
  the same for a suite.
- `ANY_TEST` is the key of an eval with a link, which must always be followed.

## Agentic Contracts
- `pair_modules` goes by the files' paths and languages, and a file that git lists but that is gone takes no part.
- `match_own_tests` remembers a module's matches until it, one of its test files, or the set of those files changes.

## Evals
- deleted_module_does_not_take_the_test: nearer module removed from the work tree → the other pairs
"""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from module_harness.evals.file_names import Place, file_names, module_names, name_key
from module_harness.evals.matching import Placed, TestIndex, could_match_elsewhere, match_own, split_link, tests_of
from module_harness.evals.names import Words, words
from module_harness.evals.pairing import Pairing, pair_tests
from module_harness.evals.questions import holding_test_code
from module_harness.evals.states import assess_eval
from module_harness.index.facts import SUITES
from module_harness.index.snapshot import Snapshot
from module_harness.index.tables import Table, Tables
from module_harness.model.block import Eval
from module_harness.model.digest import AssessedEval, Match, Summary
from module_harness.model.language import Language
from module_harness.model.tests import Test
from module_harness.workspace.content import content_hash

ANY_TEST = -1  # No checksum is negative.
_FEW_MODULES = 50

_Languages = Mapping[str, Language | None]


class OwnMatches(NamedTuple):
    """What one module's own tests give."""

    files: tuple[str, ...]
    contents: bytes
    """The hashes of those files, run together."""
    evals: tuple[AssessedEval, ...]
    search_keys: tuple[int, ...]
    """Of the evals that are left for tests elsewhere."""
    nearest: dict[str, Placed]
    """The likeliest test for each eval that has none."""
    base_keys: tuple[int, ...] = ()
    """Of the classes that its test classes extend, if an eval is left."""


class _KnownPairing(NamedTuple):
    """The pairing of every module, and a hash of the list of files that it was found in."""

    listing: bytes
    pairing: Pairing


def own_matches_table(tables: Tables) -> Table[OwnMatches]:
    return tables.named("own-matches", OwnMatches)


def match_own_tests(snapshot: Snapshot, summaries: Mapping[str, Summary], pairing: Pairing) -> dict[str, OwnMatches]:
    table = own_matches_table(snapshot.tables)
    remembered = table.rows(summaries)
    own_files = {path: own_test_files(path, pairing) for path in summaries}
    snapshot.digests(set(chain.from_iterable(own_files.values())))
    matches = {}
    changed = {}
    for path, files in own_files.items():
        contents = b"".join(map(snapshot.content, files))
        known = remembered.get(path)
        if known and known.files == files and known.contents == contents:
            matches[path] = known
        else:
            changed[path] = contents
    tests = snapshot.tests(_files_of(changed, own_files))
    for path, contents in changed.items():
        placed = []
        for file in own_files[path]:
            placed += [(file, test) for test in tests.get(file, ())]
        names = names_of_module(snapshot, path)
        matches[path] = _match(summaries[path].evals, placed, names, own_files[path], contents)
    unfinished = [path for path in changed if has_open_eval(matches[path])]
    suites = snapshot.ask(SUITES, holding_test_code(snapshot, _files_of(unfinished, own_files)))
    for path in unfinished:
        matches[path] = matches[path]._replace(base_keys=_base_keys(own_files[path], suites))
    for path in changed:
        table.set(path, matches[path])
    return matches


def has_open_eval(matches: OwnMatches) -> bool:
    return any(assessed.match is None for assessed in matches.evals)


def with_matches(known: OwnMatches, added: Mapping[int, Match]) -> OwnMatches:
    evals = list(known.evals)
    for position, match in added.items():
        evals[position] = assess_eval(evals[position].written, match)
    updated = known._replace(evals=tuple(evals))
    if has_open_eval(updated):
        return updated
    return updated._replace(search_keys=(), base_keys=())


def names_of_module(snapshot: Snapshot, path: str) -> list[Words]:
    language = snapshot.tree.language(path)
    summary = snapshot.digests([path])[path].summary
    if language is None or summary is None:
        return []
    return module_names(path, language, summary.module)


def name_forms(written: Eval, module_names: Iterable[Words]) -> list[Words]:
    if written.link:
        return [words(split_link(written.link).name)]
    plain = words(written.name)
    return [plain] + [module_name + plain for module_name in module_names]


def search_key(name: Words) -> int:
    """A test elsewhere must start with the eval's words, of which there are at least three."""
    return crc32(" ".join(name[:3]).encode())


def suite_key(name: str) -> int:
    return crc32(f"suite {name}".encode(errors="replace"))


def own_test_files(path: str, pairing: Pairing) -> tuple[str, ...]:
    return (path, *pairing.test_files.get(path, ()))


def pair_modules(snapshot: Snapshot, modules: list[str]) -> Pairing:
    if not modules:
        return Pairing({}, {})
    tree = snapshot.tree
    scripts = {path: tree.language(path) for path in modules if not tree.paths.get(path)}
    languages = tree.paths | scripts if scripts else tree.paths
    if len(modules) <= _FEW_MODULES:
        return _pair(tree.present(_namesakes(modules, languages)), languages)
    return _pair_whole_project(snapshot, languages, scripts)


def _files_of(modules: Iterable[str], own_files: Mapping[str, tuple[str, ...]]) -> set[str]:
    files: set[str] = set()
    for path in modules:
        files.update(own_files[path])
    return files


def _base_keys(files: tuple[str, ...], suites: Mapping[str, tuple[Test, ...]]) -> tuple[int, ...]:
    bases: set[str] = set()
    for file in files:
        for suite in suites.get(file, ()):
            bases.update(suite.bases)
    return tuple(map(suite_key, bases))


def _match(
    evals: tuple[Eval, ...], tests: list[Placed], names: list[Words], files: tuple[str, ...], contents: bytes
) -> OwnMatches:
    index = TestIndex(tests, names)
    matches = match_own(evals, index)
    taken = tests_of(matches)
    search_keys = set()
    nearest = {}
    for written, match in zip(evals, matches, strict=True):
        if match:
            continue
        likeliest = index.nearest(words(written.name), taken)
        if likeliest:
            nearest[written.name] = likeliest
        if written.link:
            search_keys.add(ANY_TEST)
        if could_match_elsewhere(written):
            search_keys.update(map(search_key, name_forms(written, names)))
    assessed = tuple(map(assess_eval, evals, matches))
    return OwnMatches(files, contents, assessed, tuple(search_keys), nearest)


def _pair_whole_project(snapshot: Snapshot, languages: _Languages, scripts: _Languages) -> Pairing:
    paths = snapshot.tree.present(snapshot.tree.paths)
    script_kinds = [f"{path} {language.name}" for path, language in scripts.items() if language]
    listing = content_hash(os.fsencode("\0".join(paths + script_kinds)))
    known = snapshot.tables.value("pairing", _KnownPairing)
    if known is None or known.listing != listing:
        known = _KnownPairing(listing, _pair(paths, languages))
        snapshot.tables.set_value("pairing", known)
    return known.pairing


def _namesakes(modules: list[str], languages: _Languages) -> list[str]:
    """The files that have one of the modules' names in their own or their folder's."""
    names: set[str] = set()
    for path in modules:
        language = languages.get(path)
        if language:
            names.update(re.escape(subject.name) for subject in file_names(language).place(path).subjects)
    in_the_last_two_parts = re.compile(f"(?:{'|'.join(names)})[^/]*/?[^/]*$")
    # One call for all paths is many times faster than one for each.
    keys = name_key("\0".join(languages)).split("\0")
    return [path for path, key in zip(languages, keys, strict=True) if in_the_last_two_parts.search(key)]


def _pair(paths: Iterable[str], languages: _Languages) -> Pairing:
    conventions = {}
    families: dict[str, dict[str, Place]] = {}
    for path in paths:
        language = languages[path]
        if language is None:
            continue
        if language.name not in conventions:
            conventions[language.name] = file_names(language)
        families.setdefault(language.family, {})[path] = conventions[language.name].place(path)
    pairing = Pairing({}, {})
    for places in families.values():
        of_family = pair_tests(places)
        pairing.test_files.update(of_family.test_files)
        pairing.ties.update(of_family.ties)
    return pairing
