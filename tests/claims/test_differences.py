from module_harness import Confirmation, Project
from tests.claims.samples import LIMIT, edit


def test_review_shows_the_diff_since_the_confirmed_text(cited):
    for old, new in (("8", "8"), ("8", "4"), ("4", "2")):
        edit(cited, "limits.py", old, new)
        cited.commit()
    (excerpt,) = Project().review().code
    assert (excerpt.is_diff, excerpt.text) == (True, "-MOST = 8\n+MOST = 2")


def test_review_shows_the_code_without_git(cited):
    edit(cited, "limits.py", "8", "2")
    (excerpt,) = Project().review().code
    assert (excerpt.is_diff, excerpt.text) == (False, "MOST = 2")


def test_review_shows_a_change_that_is_outside_the_definition(cited):
    cited.commit()
    edit(cited, "limits.py", "OTHER = 1", "MOST += 1")
    (excerpt,) = Project().review().code
    assert "+MOST += 1" in excerpt.text


def test_review_shows_the_field_that_a_type_gained(cited):
    cited.write(
        {"A.java": "class A {\n  /** Its size. */\n  int size;\n  /**\n   * Runs.\n   */\n  void run() {}\n}\n"}
    )
    Project().confirm([Confirmation("m.py", LIMIT, ("A.java::A",))])
    cited.commit()
    edit(cited, "A.java", "  int size;\n", "  int size;\n  /** Its owner. */\n  String owner;\n")
    (excerpt,) = Project().review().code
    assert excerpt.text == " class A {\n   int size;\n+  String owner;\n }"
