import random
import time

import pytest

from module_harness import Confirmation, Project
from tests.claims.samples import FILES, in_doubt, open_ledger


@pytest.mark.parametrize("seed", range(3))
def test_remembered_outlines_change_no_verdict(cited, seed):
    chance = random.Random(seed)
    choices = {
        "limits.py": ["MOST = 8\n", "MOST = 2\n", "OTHER = 1\n"],
        "m.py": [FILES["m.py"], FILES["m.py"].replace("KeyError(", "OSError("), FILES["m.py"].replace("8 l", "9 l")],
    }
    for _ in range(12):
        name = chance.choice(list(choices))
        cited.write({name: chance.choice(choices[name])})
        if chance.random() < 0.4:
            Project().confirm([Confirmation("m.py", text) for text in list(in_doubt())[:1]])
        # Only a file that is older than a tick of the clock is remembered.
        time.sleep(0.06)
        assert Project().check() == Project().check() == Project(cache=False).check()
        with open_ledger() as ledger:
            in_full = [standing for standing in ledger.standings("m.py") if standing.state != "confirmed"]
        assert in_doubt() == {standing.entry.text: standing.state for standing in in_full}
