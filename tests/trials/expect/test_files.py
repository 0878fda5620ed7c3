import json

from module_harness.trials.expect.files import read_file, write_fixture


def test_fixture_text_stays_text(case_folder):
    content = json.dumps("it's $(touch x) `y` %s \\n") + "\nfound\né"
    with case_folder.shell() as shell:
        shell.run("false")
        assert write_fixture(shell, "-d/a b's.txt", content).status == 0
        assert (read_file(shell, "-d/a b's.txt").text, read_file(shell, "x")) == (content, None)
        assert shell.run("echo $?").stdout == b"1\n"
