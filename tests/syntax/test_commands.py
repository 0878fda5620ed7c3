import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.syntax.commands import first_command, simple_commands, without_heredocs


@pytest.mark.parametrize(
    "command",
    [
        "echo 'a\nb' \"c\n$(echo ')')\" $'it\\'s'",
        "a &&\n\n  b |\n c",
        "a | # why\n b",
        "if a; then\n  echo fi\nfi",
        "for a in b\ndo c\ndone",
        "case $a in\n  b) c;;\n  (d) e;;\nesac",
        "f() {\n  echo ${a#b} }\n}",
        "function f {\n  a\n}",
        "(\n  a # it's\n)",
        "a=(\n 1\n)",
        "echo $((1 << 2)) if {",
        "echo a # b \\",
        "echo '<a>\n<b>'",
        'echo "<a>\n<b>"',
        "echo '<<A' \"<<B\" <<<C",
        "[[ a &&\n b ]]",
        "cat <<-'A' <<B | while read a; do\n\tit's\n\tA\n\"\nB\n:; done",
        "cat <<A; echo b\n$(\nA",
        "cat <<A >f &\nx\nA",
        'cat > f << "A B"\nA\nA B',
        "cat <<\\A\nit's\nA",
        "a=$(cat <<A\n)\nA\n)",
        'git commit -m "$(cat <<\'A\'\nit"s\nA\n)"',
        "for a in b; do\n cat <<A\ndone\nA\ndone",
        "echo ${text:$start:$length} 'a\nb'",
        "echo é 'ü\n→'",
    ],
)
def test_command_ends_where_bash_ends_it(command):
    lines = command.split("\n")
    accepted = []
    for count in range(1, len(lines) + 1):
        check = subprocess.run(["bash", "-n"], input="\n".join(lines[:count]), text=True, capture_output=True)
        accepted.append(not check.returncode and not check.stderr)
    assert accepted.index(True) == len(lines) - 1
    assert first_command([*lines, "\\next", "and 'more"]) == lines


@pytest.mark.parametrize(
    "command",
    [
        "tab <file>",
        "tab 'a' <file>  # b",
        "tab <file> \\\n  --key <key>",
        "tab <a> |\n sort",
        "a )",
        "echo it's",
        "a <<E",
    ],
)
def test_broken_command_swallows_no_other(command):
    assert first_command([*command.split("\n"), "next", "last"]) == command.split("\n")


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("A=1 a 'b c' <in d 2>&1", [(["a", "b c", "d"], [("<", "in"), ("2>&", "1")])]),
        ("a | b \\\n  c > d", [(["a"], []), (["b", "c"], [(">", "d")])]),
        ("cat <<E x && time b\nsudo c\nE", [(["cat", "x"], [("<<", "E")]), (["b"], [])]),
        ('export A="$(b c)"', [(["export", "A=$(b c)"], []), (["b", "c"], [])]),
        ("if a; then b {} \\; <<<c; fi # d", [(["a"], []), (["b", "{}", ";"], [("<<<", "c")])]),
    ],
)
def test_words_and_redirections_are_told_apart(text, commands):
    assert [(command.argv, list(command.redirections)) for command in simple_commands(text)] == commands


def test_whole_pipeline_is_in_the_background():
    assert [command.in_background for command in simple_commands("a | b >c & d")] == [True, True, False]


def test_body_of_a_heredoc_is_left_out():
    assert without_heredocs("cat <<E | tab\n<file>\nE").split() == ["cat", "<", "E", "|", "tab"]


@given(st.lists(st.sampled_from([*"\n\\'\"`(){}|;#<>&é ", "$(", "<<", "a", "if ", "fi", "$ ", "> "])).map("".join))
def test_any_text_can_be_scanned(text):
    lines = text.split("\n")
    command = first_command(lines)
    assert command == lines[: max(len(command), 1)]
    for simple in simple_commands(text):
        assert all(word in f"{text}\n" for word in simple.words if "<" not in word)
