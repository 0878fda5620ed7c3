import pytest

from module_harness.trials.manual.subjects import infer_subject
from tests.trials.manual.samples import parse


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
