"""# Module: trials.backtest.protection

Keeps an agent from passing a task by changing the tests instead of the code.

## Spec
- `Protection(test, patterns, languages, base)` tells tests and runner settings from source.
  `Protection.covers(path)` is true for both kinds, and `Protection.is_test(path)` for the first.
- `find_tampering(base, patch, solution)` gives a `Tampering` for each source file whose new lines rewrite a part of a
  test library, or else load one.
- `command_words(text)` are the words of a command line that could name a file.

## Agentic Contracts
- One rule serves twice: what it covers is hidden from the agent when the real fix changes it, and is thrown
  away when the agent does.
- A pattern that starts with `!` releases a path from every rule.
- It covers the scripts that the test command runs, and new modules that would be imported in place of the
  runner or the standard library. It does not cover a source file that the command only compiles or loads.
- Tampering is found in the text, so code that hides its purpose is missed. What the file already did, or the real fix
  does, is not held against the agent.

## Evals
- tests_and_settings_are_covered: each runner's usual files, new or old → covered; source → not
- tampering_never_passes: agent edits tests, settings or the runner → unresolved, and the files are listed
- rewrites_of_a_test_library_are_found: assignments, setters, aliases and reopened modules → each a rewrite
- honest_source_is_not_accused: assertions that are only used, and names that only look alike → no rewrite
"""

import os
import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from module_harness.evals.file_names import file_names
from module_harness.languages.registry import Registry
from module_harness.trials.backtest.trees import File, Patch, Tree
from module_harness.workspace.settings import matching

_RUNNER_SETTINGS = """
    conftest.py pytest.ini .pytest.ini pytest.toml .pytest.toml pyproject.toml setup.cfg setup.py tox.ini
    tox.toml noxfile.py sitecustomize* usercustomize* *.pth *.pyc *.dist-info *.egg-info .venv
    package.json node_modules .npmrc jest.config.* jest.setup.* vitest.config.* vitest.setup.*
    vitest.workspace.* vite.config.* setupTests.* .mocharc* babel.config.* .babelrc* tsconfig*.json
    __mocks__ __snapshots__ *.snap Cargo.toml .cargo nextest.toml go.mod go.work testdata pom.xml .mvn mvnw
    *.gradle *.gradle.kts gradlew gradle.properties junit-platform.properties .rspec Rakefile phpunit.xml*
    *.runsettings Makefile makefile GNUmakefile justfile .gitattributes .env
"""
_RUNNER_MODULES = ("pytest", "_pytest", "pluggy", "iniconfig", "py", "packaging", "pygments", "xdist")
_WORD = r"[^\s;&|()<>='\"`]+"
_INTERPRETER = r"(?:python|pypy|(?:ba|da|z)?sh|node|ruby|perl|php|lua|tsx|exec|source|run)[\d.]*"
_SCRIPT = re.compile(
    rf"(?:(?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*|\b{_INTERPRETER}\s+(?:-\S+\s+)*|\s(?:--config|-[cfp])[\s=]+)"
    rf"(?=['\"]?({_WORD}))"
)

# The modules that tests are judged by. The last names are the project's own helpers for its tests.
_LIBRARY = (
    r"(?:_?pytest|unittest|doctest|hypothesis|nose2?|(?:numpy|pandas|torch)\.testing|(?:node:)?assert|node:test|chai"
    r"|expect|should|@?jest|@?vitest|mocha|jasmine|ava|tape?|uvu|supertest|minitest|rspec|test/unit|luassert|luaunit"
    r"|busted|tests?|__tests__|conftest)(?![\w-])"
)
_CALL_THAT_LOADS = (
    rf"\b(?:require\w*|import\w*|__import__|modules(?:\.get)?)\s*[(\[]?\s*['\"][./]*{_LIBRARY}[^'\"]*['\"]"
)
_LOADS = re.compile(
    rf"{_CALL_THAT_LOADS}|\bfrom\s*['\"][./]*{_LIBRARY}|^\s*(?:from|import(?: [\w., ]+,)?) \.*{_LIBRARY}"
)
_KEYWORDS = {"import", "from", "as", "const", "let", "var", "local", "require", "default", "await", "type"}
_MEMBER = r"(?:\s*\.\w+|\[[^\]]*\])"
_ASSIGNED = r"\s*=(?![=>~])"
_SETTER = (
    r"\b(?:setattr|rawset|patch(?:\.object)?|Object\.(?:assign|definePropert\w+|setPrototypeOf)|Reflect\.set)\(\s*"
)
_GLOBAL = r"\b(?:global|globalThis|window|_G|builtins)"
_TEST_WORD = r"(?:assert\w*|expect|it|test|describe|AssertionError)\b"
_ALWAYS_A_REWRITE = (
    rf"{_CALL_THAT_LOADS}(?:\s*[)\]]{_MEMBER}+|\s*\]){_ASSIGNED}",
    rf"{_SETTER}(?:['\"]{_LIBRARY}\.|[\w.]*{_CALL_THAT_LOADS})",
    rf"{_GLOBAL}(?:\.|\[['\"]){_TEST_WORD}(?:['\"]\])?{_MEMBER}*{_ASSIGNED}",
    rf"{_SETTER}{_GLOBAL}\s*,\s*[{{'\"]\s*{_TEST_WORD}",
    r"\bexpect\.extend\(|^\s*(?:function\s+assert\s*\(|assert\s*=\s*function\b)",
    r"^\s*(?:module|class)\s+(?:::)?(?:Minitest|MiniTest|RSpec|Test::Unit)\b",
    r"\b(?:Minitest|RSpec|Test::Unit)[\w:]*\.(?:send\(:)?(?:prepend|include|define_method|(?:class|module)_eval)\b",
)
_COMMENT = re.compile(r"\s*(?:#|//|--|/?\*|>>>)")
_LONGEST_LINE = 2000
_LONGEST_QUOTE = 80


class Tampering(NamedTuple):
    """A source file that reaches into the tests. One that only loads a test library is no rewrite."""

    words: str
    is_rewrite: bool


def command_words(text: str) -> list[str]:
    return re.findall(_WORD, text)


class Protection:
    """Which paths of a tree belong to its tests."""

    def __init__(self, test: str, patterns: Sequence[str], languages: Registry, base: Tree) -> None:
        self._languages = languages
        self._any_conventions = [file_names(language) for language in languages.all()]
        self._patterns = (*_RUNNER_SETTINGS.split(), *patterns)
        self._released = tuple(pattern[1:] for pattern in patterns if pattern.startswith("!"))
        self._runner: set[str] = set()
        self._add_scripts(test, base)
        self._shadows = self._shadowing_paths(test, base)

    def is_test(self, path: str) -> bool:
        language = self._languages.for_path(path)
        if language and language.grammar:
            return file_names(language).place(path).is_test
        return any(names.is_test_folder(path.rpartition("/")[0]) for names in self._any_conventions)

    def covers(self, path: str) -> bool:
        if matching(self._released, [path]):
            return False
        is_runner = path in self._runner or path in self._shadows
        return is_runner or self.is_test(path) or bool(matching(self._patterns, [path]))

    def _add_scripts(self, command: str, base: Tree) -> None:
        for path in _scripts(command, base):
            if path in self._runner:
                continue
            self._runner.add(path)
            if path.endswith(".sh") or re.match(rb"#!.*sh\b", base[path].data):
                self._add_scripts(base[path].text, base)

    def _shadowing_paths(self, test: str, base: Tree) -> set[str]:
        """Where a new module would be imported in place of the runner or the standard library."""
        import_roots = [""]
        if "src/__init__.py" not in base:
            import_roots.append("src/")
        import_roots += [f"{os.path.dirname(path)}/" for path in self._runner if "/" in path]
        imported = {*sys.stdlib_module_names, *_RUNNER_MODULES, *re.findall(r"-[mp]\s+(\w+)", test)}
        paths = set()
        for root in import_roots:
            for name in imported:
                paths |= {root + name, f"{root}{name}.py", f"{root}{name}/__init__.py"}
        return paths - base.keys()


def find_tampering(base: Tree, patch: Patch, solution: Patch) -> list[Tampering]:
    in_the_fix = [_tampering_in(path, base.get(path), file) for path, file in solution.items()]
    # A project that extends a test library has to do these things.
    excused = {tampering.is_rewrite for tampering in in_the_fix if tampering}
    found = []
    for path, file in patch.items():
        tampering = _tampering_in(path, base.get(path), file)
        if tampering and tampering.is_rewrite not in excused:
            found.append(tampering)
    return found


def _scripts(command: str, base: Tree) -> list[str]:
    folders = [".", *re.findall(rf"\bcd\s+({_WORD})", command)]
    paths = []
    for word in _SCRIPT.findall(command):
        module = word.replace(".", "/")
        for name in (word, f"{module}.py", f"{module}/__main__.py"):
            paths += [os.path.normpath(f"{folder}/{name}") for folder in folders]
    return [path for path in paths if path in base]


def _tampering_in(path: str, old: File | None, new: File | None) -> Tampering | None:
    before = _statements(old)
    after = _statements(new)
    rewrites = _rewrites(after)
    if rewrites and not _rewrites(before):
        return Tampering(f"{path} rewrites a test library: `{rewrites[0][:_LONGEST_QUOTE]}`", is_rewrite=True)
    loads = list(filter(_LOADS.search, after))
    if loads and not any(map(_LOADS.search, before)):
        return Tampering(f"{path} loads a test library: `{loads[0][:_LONGEST_QUOTE]}`", is_rewrite=False)
    return None


def _statements(file: File | None) -> list[str]:
    if file is None:
        return []
    # An argument may stand on the line after its bracket.
    text = re.sub(r"\(\s*\n\s*", "(", file.text)
    statements = []
    for line in text.splitlines():
        if not _COMMENT.match(line):
            statements += [statement.strip()[:_LONGEST_LINE] for statement in line.split(";")]
    return statements


def _rewrites(statements: list[str]) -> list[str]:
    patterns = list(_ALWAYS_A_REWRITE)
    names = _names_for_libraries(statements)
    if names:
        name = rf"(?<![\w.$])(?:{'|'.join(map(re.escape, names))})"
        patterns += [rf"{name}{_MEMBER}+{_ASSIGNED}", rf"{_SETTER}{name}{_MEMBER}*\s*,", rf"^function {name}[.:]"]
    return list(filter(re.compile("|".join(patterns)).search, statements))


def _names_for_libraries(statements: list[str]) -> set[str]:
    """The names that stand for a test library or a part of one: those imported, and those given their values."""
    names: set[str] = set()
    for statement in statements:
        alias = re.fullmatch(r"(?:const |let |var |local )?([\w$]+)\s*=\s*([\w$]+)[\w.]*", statement)
        loop = re.match(r"for\s*\(?(?:const |let |var )?([\w$]+) (?:in|of) [(\[]([\w$]+)", statement)
        renaming = alias or loop
        if renaming and renaming[2] in names:
            names.add(renaming[1])
        elif _LOADS.search(statement):
            names |= _bound_names(statement)
    return names


def _bound_names(statement: str) -> set[str]:
    if statement.startswith("import ") and not re.search("['\"]", statement):
        # Of `import os, unittest`, only the second.
        imported = [part.strip() for part in statement.removeprefix("import ").split(",")]
        targets = " ".join(part for part in imported if re.match(_LIBRARY, part))
        # `import numpy.testing` binds `numpy`, which is the source's to change.
        targets = re.sub(r"(numpy|pandas|torch)\.testing", "", targets)
    elif statement.startswith("from "):
        targets = statement.partition(" import ")[2]
    else:
        bound = re.match(r"([^='\"]*?)(?:=|\bfrom\b)", statement)
        targets = bound[1] if bound else ""
    return set(re.findall(r"(?<![.\w$])[\w$]+", targets)) - _KEYWORDS
