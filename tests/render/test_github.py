from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from module_harness.render import github
from tests.render.samples import FINDING, errors, report_of


@given(st.text("%,:\r\n a0A", min_size=1), st.text())
def test_annotation_escapes_its_properties(path, message):
    text = github.render(report_of(replace(FINDING, file=path, message=f"{message}\n::error::own")), ".")
    assert [found for found, _ in errors("github", text)] == [path]
    assert sum(line.lstrip().startswith("::") for line in text.splitlines()) == 1
