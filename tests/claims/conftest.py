import pytest

from tests.claims.samples import track_page


@pytest.fixture
def tracked(workspace):
    """A project with no git and no block, whose `AGENTS.md` has two entries on record."""
    return track_page(workspace)
