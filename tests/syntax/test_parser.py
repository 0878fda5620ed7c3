import pytest

from tests.samples import CLEAN, LOAD, facts, found, module


def test_syntax_error_is_a_warning(workspace):
    workspace.write(CLEAN | {"src/a.py": LOAD + "def broken(:\n"})
    done = workspace.run("diff", "src/a.py", "--json")
    assert '"load"' in done.stdout
    assert "src/a.py:14: syntax error" in done.stderr
    assert ("unreadable-file", "") not in found(workspace)


# Whether recovery ends depends on the length of each stretch that it skips.
ENDLESS_KOTLIN = """{A
L
#xxxxxx.xxxx)
        xxxxxxxxx.xxxxx()
      }
      xxxx.xxxxxx.xxxxx()
      xxxxxxxxxxx.xxxx
    }
    xxxxxxxxxxxx(xxxxxxxxxxxx, xxxxxxxx.xxx())
    xxxxxxxxxxxx(xxxxxxxxxxxx, xxxxxxxxxx.xxx())
  }

  @xxxx
  xxx xxxxxxxxxxx() {
    xxxxxxxxxxxxxxxx()
    xxx xxxx = xxxx(3)
    xxxx.xxxx.xxxxxxx().xxxxxxx(1000, xxxxxxxx.xxxxxxxxxxxx)
    xxxx.xxxx.w(xxxx(xxxxxx().xxxxxxxxx("xxx"), 3{-L)
    v"""


def indented(levels):
    return "".join(" " * level + "if x:\n" for level in range(levels)) + " " * levels + 'f"{x}"\n'


def test_parser_that_never_ends_costs_one_line(workspace):
    workspace.write({**CLEAN, "A.kt": "// # Module: A\n// ## Spec\n" + ENDLESS_KOTLIN})
    done = workspace.run("inventory", status=None)
    assert "A.kt: parsing took too long" in done.stderr
    assert "loads_defaults" in done.stdout


@pytest.mark.parametrize(
    ("code", "cause"),
    [(indented(600), "indentation nests more than 400 deep"), ("(" * 50_000, "stray brackets")],
    ids=["indentation", "brackets"],
)
def test_tangled_text_is_refused(workspace, code, cause):
    workspace.write({"m.py": module(code=code)})
    (line,) = workspace.run("diff", "m.py", status=2).stderr.splitlines()
    assert line.startswith("error: m.py: ")
    assert cause in line


def test_wide_indentation_is_not_deep():
    assert [symbol.name for symbol in facts("def f():\n" + (" " * 500 + "pass\n") * 500, "python").symbols] == ["f"]


def test_long_names_and_text_are_read_whole():
    name = "test_" + "é" * 20_000
    assert [test.name for test in facts(f"def {name}(): pass\n", "python").tests] == [name]


def test_declaration_cut_before_its_name_is_no_symbol():
    found = facts("public func a() {}\npublic static let", "swift")
    assert [symbol.name for symbol in found.symbols] == ["a"]
