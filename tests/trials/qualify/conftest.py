import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.scoring import score_study
from module_harness.trials.qualify.study import read_study
from tests.trials.qualify.studies import Plan


@pytest.fixture
def plan():
    return Plan()


@pytest.fixture
def folder(workspace):
    """A saved study that passes."""
    return Plan().save(workspace.root)


@pytest.fixture
def score():
    return lambda folder, **options: score_study(read_study(folder), **options)[0]


@pytest.fixture
def blamed():
    """Each blocking check, with the cases behind it."""
    return lambda verdict: {blocker.check: {case.id for case in blocker.cases} for blocker in verdict.blockers}


@pytest.fixture
def refusal(folder, score):
    """The message that one edit of a file draws."""

    def edit(name, old, new):
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new, 1))
        with pytest.raises(HarnessError) as caught:
            score(folder)
        return str(caught.value)

    return edit
