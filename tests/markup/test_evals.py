import pytest

from module_harness import HarnessEval
from tests.markup.blocks import harness_of, rust


def eval_of(entry):
    (read,) = harness_of(rust(f"## Evals\n- {entry}")).evals
    return read


@pytest.mark.parametrize("name", ["io::load", "`io::load`", "**io::load**", "**`io::load`**"])
@pytest.mark.parametrize("separator", [": ", " - ", " -- ", " — ", " – "])
def test_eval_forms_are_read(name, separator):
    assert eval_of(f"{name}{separator}no file: [] → defaults") == HarnessEval("io::load", "no file: [] → defaults")


@pytest.mark.parametrize(
    "entry",
    [
        "reloads (aspirational): on change",
        "(aspirational) reloads: on change",
        "*(aspirational)* `reloads`: on change",
        "reloads _(Aspirational)_ — on change",
        "reloads: on change (aspirational)",
    ],
)
def test_aspirational_is_a_flag(entry):
    assert eval_of(entry) == HarnessEval("reloads", "on change", aspirational=True)


@pytest.mark.parametrize("entry", ["__a_case__: x", "a_case:\xa0x", "a_case\xa0-\xa0x", "a_case\xa0:\tx"])
def test_bold_underscores_and_odd_spaces_are_markup(entry):
    read = eval_of(entry)
    assert (read.name, read.description) == ("a_case", "x")
