import pytest

from tests.trials.manual.samples import (
    steps_of,
)


@pytest.mark.parametrize(
    "fence",
    ["python\nprint(1)", "tex\n% a remark", "powershell\n$ x = 1", "sh\n#!/bin/sh\nrm x", "\nls", "php\n$ a"],
)
def test_other_languages_are_not_run(fence):
    assert steps_of(f"```{fence}\n```\n") == []
