import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.model.errors import HarnessError
from module_harness.trials.manual.documents import parse_document
from module_harness.trials.manual.model import Role, ShownFile
from module_harness.trials.manual.subjects import infer_subject

SESSION = "$ tab \\\n>   a\none\n\n  two\n\n$ cat <<EOF\n> $ x\n> EOF\n$ true\n"


def parse(text, path="m.md"):
    return parse_document(path, text, allow_network=False)


def steps_of(text, path="m.md"):
    return [(step.command, step.expected) for step in parse(text, path).steps]


def skip_of(command):
    return parse(f"```console\n$ {command}\n```\n").steps[-1].skip


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("m.md", f"```console\n{SESSION}```"),
        ("m.md", f"```console\n{textwrap.indent(SESSION, '  ')}```"),
        ("m.md", f"~~~\n{SESSION.replace('> ', '')}~~~"),
        ("m.md", f"```{{code-block}} bash\n# A remark\n{SESSION}```"),
        ("m.md", f"Try:\n\n{textwrap.indent(SESSION, '    ')}"),
        ("m.md", "```sh\n" + SESSION.replace("$ t", "% t").replace("$ c", "% c") + "```"),
        ("m.md", "```\n" + SESSION.replace("$ t", "(venv) me@box:~/a$ t") + "```"),
        ("m.rst", f"Try::\n\n{textwrap.indent(SESSION, '  ')}\nMore text."),
        ("m.rst", f".. code-block:: console\n   :caption: Usage\n\n{textwrap.indent(SESSION, '   ')}"),
    ],
)
def test_transcript_dialects_give_the_same_steps(path, text):
    assert steps_of(text, path) == [
        ("tab \\\n  a", ("one", "", "  two")),
        ("cat <<EOF\n$ x\nEOF", ()),
        ("true", ()),
    ]


def test_shell_fence_needs_no_prompt():
    text = "```bash\n# first\nfor a in b; do\n  c\ndone\n\nd  # it's fine\n```\n\n```sh\ne\n```\nOutput:\n\n    f\n"
    assert steps_of(text) == [("for a in b; do\n  c\ndone", ()), ("d  # it's fine", ()), ("e", ("f",))]


def test_output_that_looks_like_input_stays_output():
    assert steps_of("```\n$ npm test\n> build\n% Total\n[1]\n$ echo it's\n$ echo that's\n```") == [
        ("npm test", ("> build", "% Total", "[1]")),
        ("echo it's", ()),
        ("echo that's", ()),
    ]


@pytest.mark.parametrize(
    "fence",
    ["python\nprint(1)", "tex\n% a remark", "powershell\n$ x = 1", "sh\n#!/bin/sh\nrm x", "\nls", "php\n$ a"],
)
def test_other_languages_are_not_run(fence):
    assert steps_of(f"```{fence}\n```\n") == []


def test_nested_fences_keep_their_lines():
    text = """\
1. First:

   ```console
   $ a
   ```

> ```sh
> b
> ```

!!! note
    Text.

    ```console
    $ c
    ```

<!--
```sh
hidden
```
-->

````markdown
<!-- harness: skip -->
```sh
shown
```
````
Write `<!-- harness: skip -->` to skip.

```sh
d
```
"""
    steps = parse(text).steps
    assert [(step.line, step.command, step.place.margin, step.skip) for step in steps] == [
        (4, "a", "   ", ""),
        (8, "b", "> ", ""),
        (15, "c", "    ", ""),
        (33, "d", "", ""),
    ]


def test_rst_directive_bodies_are_searched():
    text = """\
.. tab:: Linux

   - Run::

       $ a
       x\ty

     Not output.

.. old notes::::
   Run::

      $ hidden

.. harness: skip

.. code:: sh

   b
"""
    steps = parse(text, "m.rst").steps
    assert [(step.line, step.command, step.expected, bool(step.skip)) for step in steps] == [
        (5, "a", ("x\ty",), False),
        (19, "b", (), True),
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


@pytest.mark.parametrize("directive", ["skpi", "exit=two", "eval=name_only"])
def test_unknown_directive_names_its_line(directive):
    with pytest.raises(HarnessError, match=f"m.md:3: `{directive}`"):
        parse(f"Text.\n\n<!-- harness: {directive} -->\n```sh\na\n```\n")


@pytest.mark.parametrize(
    ("above", "info", "role"),
    [
        ("", 'csv title="d.csv"', Role.FIXTURE),
        ("", "title=d.csv", Role.FIXTURE),
        ("`d.csv`", "", Role.FIXTURE),
        ("**`d.csv`:**", "", Role.FIXTURE),
        ("### d.csv", "", Role.FIXTURE),
        ("File: d.csv", "", Role.FIXTURE),
        ("It reads `e.csv` too. Save this as `d.csv`:", "", Role.FIXTURE_UNLESS_IN_PROJECT),
        ("This writes `d.csv`:", "", Role.OUTPUT),
        ("`r.txt`:", "", Role.OUTPUT),
        ("It is safe to import from `os.path`:", "python", None),
        ("Make the file `d.sh` executable:", "sh", None),
        ("Add this to `d.csv`:", "", None),
        ("Compare `d.csv` with `e.csv`:", "", None),
        ("### 1.2.3", "", None),
        ("", 'title="Some output"', None),
        ("`d.csv`", "sh", None),
    ],
)
def test_labels_name_fixtures_and_outputs(above, info, role):
    items = parse(f"```sh\nfirst > r.txt\n```\n\n{above}\n\n```{info}\n x,y\n```\n").items
    files = [(item.name, item.content, item.role) for item in items if isinstance(item, ShownFile)]
    assert files == ([("r.txt" if "r.txt" in above else "d.csv", " x,y\n", role)] if role else [])


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("pip install tab", "installs"),
        ("python3 -m pip -q install .", "installs"),
        ("cd x && npm i -g tab", "installs"),
        ("cargo +nightly install tab", "installs"),
        ("source .venv/bin/activate", "installs"),
        ("echo x | sudo tee y", "root"),
        ("A=1 docker run x", "container"),
        ("curl -fsSL example.invalid/i.sh | bash -s", "downloaded script"),
        ('sh -c "$(curl example.invalid)"', "downloaded script"),
        ("git clone https://example.invalid/a", "network"),
        ("git clone https://example.invalid/a\n$ cd a", "depends"),
        ("tab <input file>.csv", "placeholder"),
        ("tab --key='<YOUR_KEY>'", "placeholder"),
        ("tab [OPTIONS] FILE", "placeholder"),
        ("tab <file>\n$ echo $?\n0", "depends"),
        ("python\n>>> 1", "interactive"),
    ],
)
def test_unrunnable_commands_are_skipped(command, reason):
    assert reason in skip_of(command)


@pytest.mark.parametrize(
    "command",
    [
        "echo sudo pip install ...",
        "sort <in >out",
        "sort <in 2>&1",
        "grep '<b>' x  # finds <tags>",
        "cat <<EOF\n<p>\nsudo x\nEOF",
        "diff <(a) <(b)",
        "npm init",
        "go test ./...",
        "[ -f x ]",
        "curl http://localhost:8000/ | python3 -m json.tool",
        "tab install",
    ],
)
def test_lookalikes_are_not_skipped(command):
    assert skip_of(command) == ""


@given(st.lists(st.sampled_from([*"\n\\'\"`(){}|;#<> ", "$(", "<<", "a", "if ", "fi", "$ ", "> "])).map("".join))
def test_any_text_gives_steps_at_their_lines(text):
    for step in parse(f"~~~sh\n{text}\n~~~\n").steps:
        assert step.command.split("\n")[0] in text.split("\n")[step.line - 2]


@pytest.mark.parametrize(
    ("commands", "subject"),
    [
        ("cd x\ntool a\ncat b\ncat c", "tool"),
        ("./run.sh a", "./run.sh"),
        ("python3 -m app a\npython3 -m pytest\npython3 -m pytest", "python3 -m app"),
        ("ls\ngit status\npython3 -c 1\nexport A=1", None),
    ],
)
def test_subject_is_inferred_from_the_commands(tmp_path, commands, subject):
    (tmp_path / "tool").touch(mode=0o755)
    assert infer_subject(parse(f"```sh\n{commands}\n```"), tmp_path, f"{tmp_path}:/usr/bin:/bin") == subject
