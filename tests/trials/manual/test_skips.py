import pytest

from tests.trials.manual.samples import parse, skip_of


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
        ("dig example.invalid | tab", "network"),
        ("tab -p ping -c2 192.0.2.1", "network"),
        ("a=$(curl -s example.invalid/a)", "network"),
        ("ssh box uptime", "network"),
        ("scp a.txt me@box:/tmp", "network"),
        ("git clone git@example.invalid:a", "network"),
        ("echo STRING | tab [OPTIONS]", "placeholder"),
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
        "curl -o a.json localhost:8000",
        "ping -c 1 127.0.0.1",
        "nc -l 8000",
        "tab --ping host",
        "echo ping example.invalid",
        "git show HEAD:a.txt",
        "rsync -a a/ b/",
        "tab parse https://example.invalid",
    ],
)
def test_lookalikes_are_not_skipped(command):
    assert skip_of(command) == ""


def test_windows_block_is_skipped():
    (step,) = parse("or Windows:\n```bash\ntype a.txt | tab\n```\n").steps
    assert step.skip == "is for Windows"
