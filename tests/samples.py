"""Small modules for tests to build projects from."""

from module_harness import Project
from module_harness.languages.registry import Registry
from module_harness.syntax.reading import read_facts


def module(spec=(), evals=(), code="", contracts=(), name="m"):
    sections = {"Spec": spec, "Agentic Contracts": contracts, "Evals": evals}
    body = "".join(
        f"\n## {title}\n" + "".join(f"- {each}\n" for each in entries) for title, entries in sections.items()
    )
    return f'"""\n# Module: {name}\n{body}"""\n{code}'


def suite(*names):
    return "".join(f"def test_{name}():\n    assert True\n" for name in names)


LOAD = module(["`load(path)` reads it"], ["loads_defaults: no file → defaults"], "def load(path):\n    return path\n")
SAVE = "def save():\n    pass\n"
CLEAN = {"src/a.py": LOAD, "tests/test_a.py": suite("loads_defaults")}


def found(workspace, *arguments, **options):
    """The rule and subject of each finding of `check`."""
    report = workspace.json("check", *arguments, "--format", "json", **{"status": None, **options})
    return [(each["rule"], each["subject"]) for each in report["findings"]]


MIXED = CLEAN | {"src/a.py": LOAD + SAVE, "src/b.py": module(evals=["n [range: 1..2]", "later (aspirational)"])}


CODE = """
MAX = 8
def run(): ...
def read_all(): ...
def get_one(): ...
class Store:
    def new(self): ...
class OtherStore:
    def new(self): ...
"""


def drift(text, name="m.py"):
    return Project(cache=False).diff(name, data=text if isinstance(text, bytes) else text.encode())


def stale(*entries, code=CODE):
    return [each.name for each in drift(module(entries, code=code)).stale]


DRIFTED = CLEAN | {"src/a.py": LOAD + SAVE}


UNMENTIONED = [("unmentioned-symbol", "save")]


def messages(workspace):
    return " ".join(
        f"{each['message']} {each['help']}"
        for each in workspace.json("check", "--format", "json", status=1)["findings"]
    )


BLOCK = module(evals=["a_case"])


def listed(workspace, *arguments, **options):
    return [each["file"] for each in workspace.json("inventory", *arguments, **options)]


def since(project, revision="HEAD", **options):
    return found(project, "--since", revision, **options)


def facts(text, language):
    return read_facts(text.encode(), Registry().named(language))


DRIFTED_STORE = '''"""# Module: store

Keeps things
in one file.

## Spec
- `load()` reads the store.
- `gone()` was removed.

## Agentic Contracts
- Never writes.

## Evals
- reads: a file → its items
- fails: no file → an error
- untested: anything → nothing
"""


def load(): ...


def save(): ...
'''
TRUE_MODULE = (
    '"""# Module: true\n\n## Spec\n- `run()` runs.\n\n## Agentic Contracts\n\n## Evals\n"""\n\n\ndef run(): ...\n'
)
