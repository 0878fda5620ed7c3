from module_harness.syntax.reading import read_definitions, read_facts
from tests.syntax.samples import LANGUAGES

CODE = b"class Store:\n    size = 0\n    def get(self):\n        def inner(): ...\ndef skipped(): ...\n"
SYMBOLS = """
(class_definition body: (_) @descend) @definition.class
(function_definition) @definition.function
(expression_statement (assignment left: (_) @name)) @definition.variable
((function_definition name: (_) @_name) @ignore (#eq? @_name "skipped"))
"""


def toy(folder, **queries):
    for name, text in queries.items():
        (folder / f"{name}.scm").write_text(text)
    return LANGUAGES.named("python")._replace(folders=(str(folder),), default_visibility="internal")


def test_language_with_only_a_symbols_query_has_definitions(tmp_path):
    language = toy(tmp_path, symbols=SYMBOLS)
    assert [symbol.name for symbol in read_facts(CODE, language).symbols] == ["Store", "Store.get"]
    roles = [(found.name, found.role) for found in read_definitions(CODE, language)]
    assert roles == [("Store", "symbol"), ("Store.size", "field"), ("Store.get", "symbol"), ("skipped", "other")]


def test_extra_patterns_never_change_a_symbol(tmp_path):
    extra = "(function_definition body: (_) @descend) @visibility.public\n(block) @definition.body @unnamed\n"
    language = toy(tmp_path, symbols=SYMBOLS, definitions=extra)
    symbols = read_facts(CODE, language).symbols
    definitions = read_definitions(CODE, language)
    marked = [(found.name, found.visibility) for found in definitions if found.is_symbol]
    assert marked == [(symbol.name, symbol.visibility) for symbol in symbols]
    assert [found.is_symbol for found in definitions if found.name.endswith("inner")] == [False]
