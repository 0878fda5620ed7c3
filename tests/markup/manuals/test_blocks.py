import pytest

from module_harness.model.errors import HarnessError
from tests.trials.manual.samples import (
    parse,
)


@pytest.mark.parametrize("directive", ["skpi", "exit=two", "eval=name_only"])
def test_unknown_directive_names_its_line(directive):
    with pytest.raises(HarnessError, match=f"m.md:3: `{directive}`"):
        parse(f"Text.\n\n<!-- harness: {directive} -->\n```sh\na\n```\n")
