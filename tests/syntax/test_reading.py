import pytest

from module_harness.model.errors import HarnessError
from module_harness.syntax import reading, source
from tests.syntax.samples import LANGUAGES

PYTHON = LANGUAGES.named("python")
READERS = [reader for name, reader in vars(reading).items() if name.startswith("read_")]


@pytest.fixture
def parsed(monkeypatch):
    texts = []
    parse = source.parse

    def counting(text, language):
        texts.append(text)
        return parse(text, language)

    monkeypatch.setattr(source, "parse", counting)
    return texts


def test_same_bytes_are_parsed_once(parsed):
    data = b'"""# Module: once\n## Spec\n- `a`\n"""\ndef test_once(): ...\n'
    for reader in READERS:
        reader(data, PYTHON)
    assert parsed == [data]


def test_byte_tests_spare_the_parse(parsed):
    data = b"def spared(): ...\n"
    assert reading.read_block(data, PYTHON) == (None, None)
    assert reading.read_misplaced_block(data, PYTHON) is None
    assert reading.read_tests(data, PYTHON) == ()
    assert parsed == []


@pytest.mark.parametrize("data", [b"a\0b", "a = 1".encode("utf-16")])
@pytest.mark.parametrize("reader", READERS)
def test_every_reader_refuses_what_is_not_text(reader, data):
    with pytest.raises(HarnessError, match="UTF-8"):
        reader(data, PYTHON)
