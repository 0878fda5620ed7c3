import pytest

from tests.claims.samples import named_by

CART = """class Cart:
    model: str = ""

    def total(self):
        return 1


def check_out():
    return 2
"""


@pytest.mark.parametrize(
    ("span", "named"),
    [
        ("check_out", {"shop/cart.py::check_out"}),
        ("total()", {"shop/cart.py::Cart.total"}),
        ("Cart.model", {"shop/cart.py::Cart.model"}),
        ("Cart.inherited", {"shop/cart.py::Cart"}),
        ("shop.cart.check_out", {"shop/cart.py::check_out"}),
        ("shop/cart.py::Cart.total", {"shop/cart.py", "shop/cart.py::Cart.total"}),
        ("cart.py:9", {"shop/cart.py", "shop/cart.py::check_out"}),
        ("cart.py:99", {"shop/cart.py"}),
        ("requests.check_out", None),
    ],
)
def test_names_are_found_anywhere_in_the_project(workspace, span, named):
    workspace.write({"shop/cart.py": CART})
    assert named_by(workspace, f"See `{span}`.") == named


def test_namesakes_are_told_apart_by_the_passage(workspace):
    workspace.write({f"{folder}/job.py": "def run(): ...\n" for folder in "abcde"})
    workspace.commit()
    assert named_by(workspace, "Call `run()`.") is None
    assert named_by(workspace, "Call `run()` of `b/job.py`.") == {"b/job.py", "b/job.py::run"}
    assert named_by(workspace, "Call `run()`.", "c/AGENTS.md") == {"c/job.py::run"}


def test_common_words_name_no_fields(workspace):
    workspace.write({"cart.py": CART, "run.py": "def main(): ...\n", "test_cart.py": "def client(): ...\n"})
    assert named_by(workspace, "Pass `model` to the `client`, on `main`.") is None
    assert named_by(workspace, "See `main()`.") == {"run.py::main"}
