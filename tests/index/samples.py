import os
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from module_harness.syntax import reading, source
from tests.samples import SAVE, module, suite

NAMES = ["loads", "loads_all", "drains_in_order", "drains_in_order_twice", "fails_on_error"]


FILES = ["a.py", "b.py", "src/a.py", "test_a.py", "tests/test_a.py", "tests/test_b.py", "tests/test_e2e.py"]


def cache_files():
    return list(Path(os.environ["MODULE_HARNESS_CACHE_DIR"]).iterdir())


def answers(project):
    return project.coverage(suggest=True), project.check(), project.inventory()


def random_file(chance):
    evals, tests = (chance.sample(NAMES, chance.randrange(3)) for _ in range(2))
    return chance.choice([module(["`save`"], evals, SAVE * chance.randrange(2) + suite(*tests)), suite(*tests), "\0"])


@contextmanager
def parsed_texts():
    """The texts that are parsed meanwhile, in this process."""
    texts = []
    real_parse = source.parse

    def parse(text, language):
        texts.append(text.decode())
        return real_parse(text, language)

    reading._source.cache_clear()
    with patch.object(source, "parse", parse):
        yield texts
