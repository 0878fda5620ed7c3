"""# Module: cli.languages

The `languages` command, which shows what is supported and tests a project's own languages.

## Spec
- `command` lists the built-in languages and the project's own, with what is read in each.

## Agentic Contracts
- `command` loads a project's own grammars and compiles all their queries, so a fault in one is an error here.

## Evals
- wrong_query_names_its_line: misspelt capture, predicate or node → exit 2 (test: test_wrong_query_names_its_line)
- fault_in_any_own_query_is_found: unknown node in a query for definitions, signatures or tokens → its file and line
"""

from module_harness.cli.options import AsJson, open_project
from module_harness.model.errors import LanguageError
from module_harness.model.language import Language
from module_harness.render.json import to_json
from module_harness.render.languages import render_languages, support
from module_harness.syntax.parser import load_grammar
from module_harness.syntax.queries import load_query


def command(as_json: AsJson = False) -> None:
    """List the languages and what is read in each.

    A project's own, in .module-harness/grammars/, are checked for faults too.

    \b
    Examples:
      module-harness languages
      module-harness languages --json
    """
    with open_project() as project:
        registry = project.languages()
    languages = registry.all()
    for language in filter(registry.is_own, languages):
        _check(language)
    rows = [support(language, registry.is_own(language)) for language in languages]
    print(to_json(rows) if as_json else render_languages(rows))


def _check(language: Language) -> None:
    if language.grammar:
        load_grammar(language)
    for name in ("header", "symbols", "definitions", "signatures", "tokens"):
        load_query(language, name)
    if load_query(language, "tests") and not language.tests.hint:
        raise LanguageError(f"{language.title}: tests.scm is never run without `tests.hint` in language.toml")
