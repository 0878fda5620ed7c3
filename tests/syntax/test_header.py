import pytest

from tests.samples import drift


@pytest.mark.parametrize("above", ["#!/usr/bin/env node\n", "// © Acme\n\n", "'use strict';\n", "import a from 'a';\n"])
def test_preamble_may_come_first(above):
    assert drift(above.encode("latin-1") + b"/** # Module: m */", "m.js").module == "m"


@pytest.mark.parametrize("text", ["function f() {}\n/** # Module: m */", "function f() { /** # Module: m */ }"])
def test_block_after_a_declaration_is_ignored(text):
    assert drift(text, "m.js").module == ""
