import pytest

from module_harness.trials.manual.documents import parse_document


@pytest.mark.parametrize("prompt", ["", "$ "])
def test_commands_of_every_length_end_where_they_should(prompt):
    commands = ["echo \\\n" + "a \\\n" * length + "z" for length in range(70)]
    commands += ["cat <<END\n" + "text\n" * length + "END" for length in range(70)]
    text = "```sh\n" + "".join(f"{prompt}{each}\n" for each in commands) + "```\n"
    assert [step.command for step in parse_document("a.md", text, False).items] == commands
