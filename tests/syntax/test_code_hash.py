import pytest

from module_harness.syntax.reading import read_code_hash
from tests.syntax.samples import LANGUAGES

CODE = "if a:\n    b = 1\n    c = 2\n"


def hash_of(text, language="python"):
    return read_code_hash(text.encode(), LANGUAGES.named(language))


def test_comments_do_not_change_the_hash():
    assert hash_of(f'"""New."""\n# Why.\n{CODE}'.replace("\n", "\r\n")) == hash_of(CODE)
    assert hash_of("# Why.\na: 1\n", "yaml") == hash_of("a: 1\n", "yaml")


@pytest.mark.parametrize("changed", [CODE.replace("1", "3"), CODE.replace("    c", "c")])
def test_code_changes_the_hash(changed):
    assert hash_of(changed) != hash_of(CODE)
