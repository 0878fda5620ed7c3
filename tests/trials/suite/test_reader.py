import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.suite.reader import read_suite

CASE = '[[case]]\nid = "slow"\n'


def fault_of(workspace, text):
    workspace.write({"suite.toml": f'command = ["true"]\n{text}'})
    with pytest.raises(HarnessError) as caught:
        read_suite(workspace.root / "suite.toml", workspace.root)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('overlya = "x"', "overlya"),
        ("env = { A = 1 }", "env.A"),
        ('env = { "A=B" = "1" }', "env"),
        ('evals = ["no_path"]', "evals"),
        ('command = ["x", "{port.db}"]', "command"),
        ("command = []", "command"),
        ("command = 3", "command"),
        ("max_time = 0", "max_time"),
        ('overlay = "../x"', "overlay"),
        ('expect = { matches = "(" }', "expect.matches"),
        ('expect = { same_as = "x" }', "expect"),
        ('[[case.step]]\nrun = "x"\nfiles = { "../a" = "" }', "step[0].files"),
        ('[[case.step]]\nrun = "x"\nfiles = { a = "\\u0000" }', "step[0].files"),
        ("allow_network = true", "allow_network"),
        (CASE, "id"),
    ],
)
def test_broken_suite_names_key_and_case(workspace, text, key):
    fault = fault_of(workspace, f"{CASE}{text}\n")
    assert "case slow: " in fault
    assert f"`{key}" in fault


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no cases"),
        ("case = 1", "no cases"),
        ("[[case]]\n", "case 1: `id`"),
        ('[[case]]\nid = "a b"', "`id`"),
        ("stem = ", "not valid TOML"),
        (f"version = 2\nnew_key = 1\n{CASE}", "upgrade"),
        (f'stem = "absent"\n{CASE}', "`stem`"),
        (f'ports = ["a", "a"]\n{CASE}', "`ports`"),
        (f'result_file = "/etc/x"\n{CASE}', "`result_file`"),
        (f'generated = {{ x = ["db"] }}\n{CASE}', "`generated`"),
        (f'logs = ["**.log"]\n{CASE}', "`logs`"),
        (f'mount = ["/"]\n{CASE}', "unknown key `mount`"),
    ],
)
def test_broken_top_level_names_the_cause(workspace, text, cause):
    assert cause in fault_of(workspace, text)


@pytest.mark.parametrize("stem", ["..", "link"])
def test_stem_outside_the_project_is_refused(workspace, stem):
    (workspace.root / "link").symlink_to(workspace.root.parent)
    assert "outside the project" in fault_of(workspace, f'stem = "{stem}"\n{CASE}')
