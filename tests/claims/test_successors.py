from tests.claims.samples import WRITES, edit, evidence_of


def cite(workspace, files, place):
    workspace.write(files)
    workspace.run("confirm", "m.py:6", "--evidence", place)


def test_method_of_a_renamed_class_is_followed(cited):
    methods = "".join(f"    def list_{number}(self): return self.get('/{number}', page=1)\n" for number in range(30))
    cite(cited, {"api.py": f"class Client:\n{methods}"}, "api.py::Client.list_29")
    cited.commit()
    edit(cited, "api.py", "class Client", "class Api")
    cited.run("confirm", "m.py:6")
    assert evidence_of(WRITES) == {"api.py::Api.list_29", "m.py::save"}


def test_older_namesake_is_no_successor(cited):
    helper = "def _may_retry(tries):\n    return tries < 3\n"
    cite(cited, {"pay.py": helper, "mail.py": helper.replace("3", "5")}, "pay.py::_may_retry")
    cited.commit()
    cited.write({"pay.py": ""})
    cited.run("confirm", "m.py:6")
    assert evidence_of(WRITES) == {"m.py::save"}


def test_constant_of_the_same_value_is_no_successor(cited):
    cite(cited, {"net.py": "TRIES = 3\nINDENT = 3\n"}, "net.py::TRIES")
    cited.write({"net.py": "INDENT = 3\n"})
    cited.run("confirm", "m.py:6")
    assert evidence_of(WRITES) == {"m.py::save"}
