"""# Module: cli.languages

## Spec
- `command` lists the built-in languages and the project's own, with what is read in each.

## Agentic Contracts
- A project's own grammars are loaded and all their queries compiled, so a fault in one is an error here.

## Evals
- wrong_query_names_its_line: misspelt capture, predicate or node → exit 2 (test: test_wrong_query_names_its_line)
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
    rows = [support(each, registry.is_own(each)) for each in languages]
    print(to_json(rows) if as_json else render_languages(rows))


def _check(language: Language) -> None:
    if language.grammar:
        load_grammar(language)
    load_query(language, "header")
    load_query(language, "symbols")
    if load_query(language, "tests") and not language.tests.hint:
        raise LanguageError(f"{language.title}: tests.scm is never run without `tests.hint` in language.toml")
