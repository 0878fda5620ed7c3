import pytest

from tests.servers.clients import editor_in


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editor")
    with editor_in(folder, env={"MODULE_HARNESS_CACHE_DIR": str(folder / "cache")}) as editor:
        yield editor


@pytest.fixture
def editor(server):
    yield server
    server.close_all()
