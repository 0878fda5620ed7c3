import textwrap

import pytest

from tests.trials.manual.samples import SESSION, steps_of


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
