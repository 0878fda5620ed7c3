import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.trials.manual.samples import console, contained, parse, steps_of


def test_shell_fence_needs_no_prompt():
    text = "```bash\n# first\nfor a in b; do\n  c\ndone\n\nd  # it's fine\n```\n\n```sh\ne\n```\nOutput:\n\n    f\n"
    assert steps_of(text) == [("for a in b; do\n  c\ndone", ()), ("d  # it's fine", ()), ("e", ("f",))]


def test_output_that_looks_like_input_stays_output():
    assert steps_of("```\n$ npm test\n> build\n% Total\n[1]\n$ echo it's\n$ echo that's\n```") == [
        ("npm test", ("> build", "% Total", "[1]")),
        ("echo it's", ()),
        ("echo that's", ()),
    ]


def test_directives_override_the_defaults():
    text = (
        "<!-- harness: skip (needs a printer) -->\n```sh\na\n```\n"
        "<!-- harness: run -->\n```sh\nsudo b\n```\n"
        "<!-- harness: exit=2 | eval=m.py::x -->\n<!-- harness: eval=m.py::y -->\n```sh\nc\nd\n```\n"
        "<!-- harness: file=run.txt -->\n```sh\ne\n```\n"
        "```sh\nf\n```\n"
    )
    *steps, file, last = parse(text).items
    assert [(bool(step.skip), step.exit, len(step.evals)) for step in (*steps, last)] == [
        (True, None, 0),
        (False, None, 0),
        (False, (0, 2), 2),
        (False, (2,), 2),
        (False, None, 0),
    ]
    assert (file.name, file.content) == ("run.txt", "e\n")


@given(st.lists(st.sampled_from([*"\n\\'\"`(){}|;#<> ", "$(", "<<", "a", "if ", "fi", "$ ", "> "])).map("".join))
def test_any_text_gives_steps_at_their_lines(text):
    for step in parse(f"~~~sh\n{text}\n~~~\n").steps:
        assert step.command.split("\n")[0] in text.split("\n")[step.line - 2]


@contained
def test_fixture_outside_the_folder_is_not_written(workspace, tmp_path):
    names = ["../x.txt", f"{tmp_path}/x.txt", "~/x.txt", "link/new/x.txt"]
    (tmp_path / "host").mkdir()
    (workspace.root / "link").symlink_to(tmp_path / "host")
    fixtures = "".join(f'```text title="{name}"\nx\n```\n' for name in names)
    workspace.write({"m.md": fixtures + console("$ ! test -e ../x.txt -o -e ~/x.txt")})
    assert workspace.run("manual", "m.md", "--no-sandbox").stderr.count("outside the folder") == 4
    assert os.listdir(tmp_path / "host") == []
    assert not (tmp_path / "x.txt").exists()


@pytest.mark.parametrize("sign", [">", "❯"])
def test_angle_and_chevron_are_prompts(sign):
    text = f"```sh\n{sign} echo a | tr a b\nb\n\n{sign} tab \\\n  c\n$ 5\n```\n"
    assert steps_of(text) == [("echo a | tr a b", ("b",)), ("tab \\\n  c", ("$ 5",))]
    assert steps_of("```sh\nnpm test\n```\nOutput:\n```\n> tab@1 test\n```\n") == [("npm test", ("> tab@1 test",))]


@pytest.mark.parametrize(
    ("between", "info", "expected"),
    [
        ("", "text", ("shown",)),
        ("\n", "", ("shown",)),
        ("", "json", ("shown",)),
        ("This prints:\n", "python", ("shown",)),
        ("", "python", ()),
        ("", 'text title="Notes"', ()),
        ("Something else:\n", "text", ()),
        ("---\n", "text", ()),
        ("<!-- harness: skip -->\n", "text", ()),
    ],
)
def test_fence_straight_after_a_command_is_its_output(between, info, expected):
    assert steps_of(f"```sh\ntab\n```\n{between}```{info}\nshown\n```\n") == [("tab", expected)]


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        ("m.rst", "Run::\n\n    tab\n    tab again\n", [3]),
        ("m.rst", ".. harness: skip\n\nRun::\n\n    tab\n", []),
        ("m.rst", "Run::\n\n    tab\n\n::\n\n    ls\n", [3, 7]),
        ("m.rst", "Try::\n\n    >>> 1\n", []),
        ("m.md", "Run:\n\n    tab rows\n", [3]),
        ("m.md", "Data:\n\n    a,b\n\nCode:\n\n    import tab\n", []),
    ],
)
def test_block_without_a_prompt_is_listed_as_skipped(path, text, lines):
    assert [(step.line, "no prompt" in step.skip) for step in parse(text, path).steps] == [(n, True) for n in lines]


def test_skipped_step_that_names_an_eval_is_a_warning():
    (warning,) = parse("<!-- harness: eval=m.py::x -->\n```sh\ndocker run tab\n```\n").warnings
    assert warning.startswith("m.md:3: this step tests an eval, but is skipped")


@pytest.mark.parametrize("prompt", ["", "$ "])
def test_commands_of_every_length_end_where_they_should(prompt):
    commands = ["echo \\\n" + "a \\\n" * length + "z" for length in range(70)]
    commands += ["cat <<END\n" + "text\n" * length + "END" for length in range(70)]
    text = "```sh\n" + "".join(f"{prompt}{command}\n" for command in commands) + "```\n"
    assert [step.command for step in parse(text).items] == commands
