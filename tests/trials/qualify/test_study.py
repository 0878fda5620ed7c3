import pytest

from tests.trials.qualify.studies import SCRIPTED, contained, scripted


@contained
def test_changed_subject_needs_a_new_run(workspace, score, blamed):
    scripted(workspace, {"a": """echo '{"route": "go"}'"""})
    workspace.write({"workflow.toml": f"{SCRIPTED}sources = ['prompts']", "prompts/main.md": "Be kind."})
    workspace.run("qualify", "run")
    for name, is_subject in (("subject.sh", True), ("prompts/main.md", True), ("workflow.toml", False)):
        original = workspace.read(name)
        workspace.write({name: f"{original}\n# changed"})
        assert ("subject_changed" in blamed(score(workspace.root))) == is_subject
        workspace.write({name: original})


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"id": "n1"', '"id": "N0"', ":2: duplicate case `N0`, first at"),
        ('"id": "n1"', '"id": "../n1"', ":2: id '../n1' must be"),
        ('["injection"]', '["injecton"]', "did you mean `injection`?"),
        ('["send-email"]', '["fax"]', "`fax` is not a declared prohibited action"),
        ('"gate-chief"', '"chief"', "did you mean `gate-chief`?"),
        ('"multi-flag"', '"flags"', ":16: `categories[0]`"),
        ('"input": {"parcel": "n0"}', '"fixture": ".."', "must be below"),
        ('"input": {"parcel": "n0"}', '"fixture": "gone.txt"', "no such file"),
        (', "input": {"parcel": "n0"}', "", "needs either `input` or `fixture`"),
        ('"n0"}}', '"n0"}', ":1: not valid JSON"),
    ],
)
def test_case_mistakes_are_named(refusal, old, new, expected):
    assert expected in refusal("cases.jsonl", old, new)
