import pytest

from tests.samples import CLEAN


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("exlude = []", "`exlude`; did you mean `exclude`"),
        ("[thresholds]\nmin-cover = 1", "`thresholds.min-cover`"),
        ('[rules]\nstale = "off"', "unknown rule `stale`"),
    ],
)
def test_unknown_setting_is_named(workspace, settings, said):
    workspace.write(CLEAN | {"module-harness.toml": settings})
    assert said in workspace.run("check", status=2).stderr


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ('exclude = "gen"', "`exclude` must be a list"),
        ('[rules]\nplaceholder = "fatal"', "`rules.placeholder` must be one of"),
        ("[thresholds]\nmin-coverage = 80", "from 0 to 1"),
        ("[[overrides]]\npaths = []", "`overrides.rules` is missing"),
        ("exclude = [", "not valid TOML"),
        ('exclude = ["[z-a]"]', "[z-a]"),
    ],
)
def test_setting_of_the_wrong_type(workspace, settings, said):
    workspace.write(CLEAN | {"module-harness.toml": settings})
    assert said in workspace.run("check", status=2).stderr
