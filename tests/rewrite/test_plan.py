import pytest

from module_harness import HarnessEval
from module_harness.model.errors import HarnessError
from tests.markup.blocks import harness_of, rust, stripped, written
from tests.rewrite.samples import BLOCK, DOCUMENTED, MODULE_COMMENTS


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *MODULE_COMMENTS,
        *((name, above + below) for name, above, below in DOCUMENTED),
        ("ts", "/**\n * Stores things.\n * @module\n */\nexport {}\n"),
        ("js", "\n"),
        ("python", ""),
    ],
)
def test_strip_undoes_a_write(language, text):
    after = written(text, language, **BLOCK, evals=(HarnessEval("a_case"),))
    assert after != text
    assert stripped(after, language) == text


def test_strip_keeps_prose_and_other_sections():
    before = rust("Summary.\n\n# Module: m\n\n## Spec\n- a\n\n## Design\nNotes.\n\n## Evals\n- b")
    assert stripped(before) == rust("Summary.\n\n## Design\nNotes.")


def test_new_prose_follows_a_docstring_with_wide_gaps():
    after = written('"""Stores.\n\n\nMore."""\n', "python", module="m", prose="New.")
    assert harness_of(after, "python").prose == "Stores.\n\n\nMore.\n\nNew."


def test_strip_removes_every_block():
    assert stripped("/** ## Spec */\n\n" * 3 + "class A {}\n", "java") == "class A {}\n"


def test_misplaced_harness_is_not_doubled():
    text = '__version__ = "1"\n"""# Module: m\n\n## Spec\n- `a` does\n"""\n'
    with pytest.raises(HarnessError, match="block at line 2 stands below code"):
        written(text, "python", module="m")


def test_block_in_conflict_is_not_written():
    text = rust("## Spec") + "<<<<<<< HEAD\n" + rust("- a") + "=======\n" + rust("- b") + ">>>>>>> topic\n"
    with pytest.raises(HarnessError, match="resolve the merge"):
        written(text, spec=("c",))
    with pytest.raises(HarnessError, match="resolve the merge"):
        stripped(text)


@pytest.mark.parametrize("text", ["$ANSIBLE_VAULT;1.1;AES256\n6162\n", "version https://git-lfs.github.com/spec/v1\n"])
def test_file_known_by_its_first_line_is_refused(workspace, text):
    workspace.write({"vars.yml": text})
    assert "must stay first" in workspace.run("scaffold", "vars.yml", status=2).stderr
    assert workspace.read("vars.yml") == text


@pytest.mark.parametrize(("kept", "lines"), [("word " * 19 + "end", 1), ("x" * 98, 2), ("Short.", 2)])
def test_new_entry_is_as_wide_as_the_block(kept, lines):
    after = written(f'"""\n## Spec\n- {kept}\n"""\n', "python", spec=(kept, "some " * 17 + "end"))
    assert len([line for line in after.splitlines() if "some" in line]) == lines
