import subprocess

import pytest

from tests.markup.blocks import harness_of, written
from tests.rewrite.samples import BLOCK, DOCUMENTED, MODULE_COMMENTS


@pytest.mark.parametrize(("language", "preamble", "declaration"), DOCUMENTED)
def test_declaration_keeps_its_own_comment(language, preamble, declaration):
    assert written(preamble + declaration, language, **BLOCK) == (
        f"{preamble}{written('', language, **BLOCK)}\n{declaration}"
    )


@pytest.mark.parametrize(("language", "text"), MODULE_COMMENTS)
def test_block_merges_into_the_module_comment(language, text):
    harness = harness_of(written(text, language, **BLOCK), language)
    assert (harness.prose, harness.module, harness.spec) == ("Stores things.", "m", ("`a` does",))


USAGE_SCRIPTS = [
    '#!/bin/sh\n# Usage: help FILE\n# Prints it.\nsed -n "2,3p" "$0"\n',
    '#!/bin/sh\n#\n# Prints a file.\n\nsed -n "/^#/!q;p" "$0"\n',
    '#!/bin/sh\n# Prints a file.\nshow() { sed -n 2p "$0"; }\nshow\n',
    '#!/bin/sh\nset -e\n# Usage: help FILE\nsed -n 3p "$0"\n',
    '#!/bin/sh\n# Copyright 2020 Acme\n\n# Prints a file.\n\nsed -n 4p "$0"\n',
]


@pytest.mark.parametrize("script", USAGE_SCRIPTS)
def test_script_keeps_its_usage(tmp_path, script):
    with_block = written(script, "bash", **BLOCK)
    outputs = []
    for text in (script, with_block):
        (tmp_path / "help").write_text(text)
        outputs.append(subprocess.check_output(["sh", tmp_path / "help"]))
    assert outputs[0] == outputs[1] != b""
    assert harness_of(with_block, "bash").module == "m"


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("java", "package p;\n"),
        ("ts", "export function a() {}\n"),
        ("ts", "/** @module */\n\nexport function a() {}\n"),
        ("js", "export function a() {}\n"),
        ("kotlin", "fun a() {}\n"),
        ("scala", "class A\n"),
    ],
)
def test_new_block_is_no_doc_comment(language, code):
    assert written(code, language, **BLOCK).startswith("/*\n * # Module: m\n")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("java", "/**\n * # Module: m\n *\n * ## Spec\n * - old\n */\n\npackage p;\n"),
        ("ts", "/**\n * # Module: m\n *\n * ## Spec\n * - old\n */\n\nexport function a() {}\n"),
        ("bash", "#!/bin/sh\n\n# # Module: m\n#\n# ## Spec\n# - old\n\n# Usage: a\necho\n"),
    ],
)
def test_existing_block_keeps_its_place_and_style(language, text):
    assert written(text, language, **BLOCK) == text.replace("old", "`a` does")
