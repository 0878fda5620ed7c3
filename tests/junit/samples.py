import subprocess
import sys
from xml.sax.saxutils import quoteattr

from module_harness.project.facade import Project

FAILED, SKIPPED = "<failure/>", "<skipped/>"


def block(mark, *evals):
    lines = ["# Module: cart", "", "## Evals", *(f"- {entry}" for entry in evals)]
    return '"""\n' + "\n".join(lines) + '\n"""\n' if not mark else "".join(f"{mark} {line}\n" for line in lines)


def case(classname, name, body="", **more):
    fields = {"classname": classname, "name": name, **more}
    return f"<testcase {' '.join(f'{key}={quoteattr(value)}' for key, value in fields.items())}>{body}</testcase>"


def report(*cases):
    return f"<testsuites><testsuite>{''.join(cases)}</testsuite></testsuites>"


def statuses(workspace, *cases):
    workspace.write({"r.xml": report(*cases)})
    return [result.status for result in Project(workspace.root).verify(["r.xml"]).evals]


def run_pytest(workspace):
    command = [sys.executable, "-m", "pytest", "--junitxml=r.xml", "--import-mode=importlib", "-p", "no:cacheprovider"]
    subprocess.run(command, cwd=workspace.root, capture_output=True, env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})


JS_BLOCK = "/**\n" + block(" *", "adds_up") + " */\n"


PYTHON = {"cart.py": block("", "adds_up"), "tests/test_cart.py": "def test_adds_up(): ...\n"}


JS = {"src/cart.js": JS_BLOCK, "src/cart.test.js": "describe('Cart', () => { it('adds up', () => {}) })\n"}
