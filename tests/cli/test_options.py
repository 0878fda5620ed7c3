from tests.index.samples import cache_files
from tests.samples import CLEAN


def test_no_cache_writes_nothing(workspace):
    workspace.write(CLEAN)
    workspace.run("check", "--no-cache")
    assert not cache_files()
    workspace.run("check")
    assert cache_files()
