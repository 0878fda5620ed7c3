import os

import pytest

from module_harness import Confirmation, HarnessError, Project
from tests.claims.samples import FILES, LIMIT, WRITES, edit, evidence_of, in_doubt


@pytest.mark.parametrize(
    ("place", "name"),
    [
        ("a.rs::Id::get", "Id.get"),
        ("a.rs::get", "Id.get"),
        ("a.rs::Id.fmt", "Id.<Display>.fmt"),
        ("a.rs:3-4", "Id.get"),
        ("a.rs", "Id"),
    ],
)
def test_each_form_of_place_is_read(cited, place, name):
    cited.write({"a.rs": "struct Id;\nimpl Id {\n    fn get() {\n    }\n}\nimpl Display for Id { fn fmt() {} }\n"})
    cited.run("confirm", "m.py:6", "--evidence", place)
    assert f"a.rs::{name}" in evidence_of(WRITES)
    assert "m.py::save" not in evidence_of(WRITES)


@pytest.mark.parametrize(
    ("place", "said"),
    [
        ("m.py::laod", "did you mean `load`"),
        ("gone.py:3", "No such file"),
        ("gone.py", "no such file"),
        ("limits.py:99", "lines 1 to 4"),
        ("limits.py:3-2", "ends before"),
        ("../outside.py", "outside the project"),
        ("link.py::A", "outside the project"),
        ("vendor/v.py", "exclude"),
        ("vendor", "exclude|is a folder"),
        (".git/config", "not a file of the project"),
        ("two.py::get", "`A.get` or `B.get`"),
        ("module-harness.toml::exclude", "by its path alone"),
    ],
)
def test_bad_place_is_refused_and_nothing_is_written(workspace, place, said):
    two = "class A:\n    def get(self): ...\nclass B:\n    def get(self): ...\n"
    workspace.write(FILES | {"two.py": two, "../outside.py": "A = 1", "vendor/v.py": ""})
    workspace.write({"module-harness.toml": 'exclude = ["vendor/"]'})
    os.symlink("../outside.py", "link.py")
    workspace.git("init", "-q")
    with pytest.raises(HarnessError, match=said):
        Project().confirm([Confirmation("m.py", WRITES), Confirmation("m.py", LIMIT, ("m.py::load", place))])
    assert not os.path.exists(".module-harness")


def test_heading_that_is_cited_is_watched(cited):
    cited.write({"paths.py": "import os\nif os.name:\n    def home(): ...\n"})
    Project().confirm([Confirmation("m.py", LIMIT, ("paths.py:2",))])
    edit(cited, "paths.py", "if ", "if not ")
    assert in_doubt() == {LIMIT: "suspect"}


def test_code_after_a_comment_is_cited_with_its_line(cited):
    cited.write({"a.php": "<?php\n# A comment.\nfunction one() {}\n/* On. */ start();\n"})
    cited.run("confirm", "m.py:6", "--evidence", "a.php:2-3")
    assert evidence_of(WRITES) == {"a.php::one"}
    cited.run("confirm", "m.py:6", "--evidence", "a.php:3-4")
    edit(cited, "a.php", "start()", "stop()")
    assert in_doubt() == {WRITES: "suspect"}
