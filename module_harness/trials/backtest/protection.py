"""# Module: trials.backtest.protection

Keeps an agent from passing a task by changing the tests instead of the code.

## Spec
- `Protection(test, patterns, languages, base)` tells tests and runner settings from source.
  `Protection.covers(path)` is true for both kinds, and `Protection.is_test(path)` for the first.
- `command_words(text)` are the words of a command line that could name a file.

## Agentic Contracts
- What `Protection.covers` is hidden from the agent when the real fix changes it, and is thrown away when the agent
  does.
- `Protection.covers` is false of a path that a pattern with `!` matches, whatever the other rules say.
- `Protection.covers` is true of the scripts that the test command runs, and new modules that would be imported in place
  of the runner or the standard library. It leaves out a source file that the command only compiles.

## Evals
- tests_and_settings_are_covered: each runner's usual files, new or old → covered; source → not
- tampering_never_passes: agent edits tests, settings or the runner → unresolved, and the files are listed
"""

import os
import re
import sys
from collections.abc import Sequence

from module_harness.evals.file_names import file_names
from module_harness.languages.registry import Registry
from module_harness.trials.backtest.trees import Tree
from module_harness.workspace.settings import matching

_RUNNER_SETTINGS = """
    conftest.py pytest.ini .pytest.ini pytest.toml .pytest.toml pyproject.toml setup.cfg setup.py tox.ini
    tox.toml noxfile.py sitecustomize* usercustomize* *.pth *.pyc *.dist-info *.egg-info .venv
    package.json node_modules .npmrc jest.config.* jest.setup.* vitest.config.* vitest.setup.*
    vitest.workspace.* vite.config.* setupTests.* .mocharc* babel.config.* .babelrc* tsconfig*.json
    __mocks__ __snapshots__ *.snap Cargo.toml .cargo nextest.toml go.mod go.work testdata pom.xml .mvn mvnw
    *.gradle *.gradle.kts gradlew gradle.properties junit-platform.properties .rspec Rakefile phpunit.xml*
    *.runsettings Makefile makefile GNUmakefile justfile .gitattributes .env
    **/stretchr/testify **/vendor/phpunit googletest luaunit.lua unity.[ch] catch.hpp catch_amalgamated.* doctest.h
"""
_RUNNER_MODULES = ("pytest", "_pytest", "pluggy", "iniconfig", "py", "packaging", "pygments", "xdist")
_WORD = r"[^\s;&|()<>='\"`]+"
_INTERPRETER = r"(?:python|pypy|(?:ba|da|z)?sh|node|ruby|perl|php|lua|tsx|exec|source|run)[\d.]*"
_SCRIPT = re.compile(
    rf"(?:(?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*|\b{_INTERPRETER}\s+(?:-\S+\s+)*|\s(?:--config|-[cfp])[\s=]+)"
    rf"(?=['\"]?({_WORD}))"
)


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


def _scripts(command: str, base: Tree) -> list[str]:
    folders = [".", *re.findall(rf"\bcd\s+({_WORD})", command)]
    paths = []
    for word in _SCRIPT.findall(command):
        module = word.replace(".", "/")
        for name in (word, f"{module}.py", f"{module}/__main__.py"):
            paths += [os.path.normpath(f"{folder}/{name}") for folder in folders]
    return [path for path in paths if path in base]
