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


@pytest.mark.parametrize("line", ["Note: a quotation", "1 + 1", "const a = 1", "db.find()", "x <- 1", "tab@1.0.0 test"])
def test_angle_before_other_text_is_no_prompt(line):
    assert steps_of(f"```\n> {line}\n```\n") == []
    assert steps_of("```\n> tab rows\n```\n") == [("tab rows", ())]
