from tests.samples import found, module

CODE = "MAX = 9\ndef load(path, mode='rb'): ...\ndef write_all(rows): ...\n"


def test_fix_mends_defaults_values_and_renames(workspace):
    spec = ['`load(path, mode="r")` reads.', "`MAX = 8` is the limit.", "`save(rows)` writes."]
    workspace.write({"m.py": module(spec, code=CODE)})
    workspace.run("check", "--fix")
    mended = ["`load(path, mode='rb')` reads.", "`MAX = 9` is the limit.", "`write_all(rows)` writes."]
    assert workspace.read("m.py") == module(mended, code=CODE)


def test_what_takes_judgement_is_not_fixed(workspace):
    text = module(["`load(mode, path)` reads.", "`MAX` limits.", "`close()` ends."], code=CODE)
    workspace.write({"m.py": text})
    workspace.run("check", "--fix", status=1)
    assert workspace.read("m.py") == text


def test_fixed_entry_is_unreviewed(workspace):
    workspace.write({"m.py": module(["`load(mode=1)` reads."], code="def load(mode=1): ...\n")})
    workspace.run("confirm", "--new", ".")
    workspace.write({"m.py": workspace.read("m.py").replace("def load(mode=1)", "def load(mode=2)")})
    workspace.run("check", "--fix", status=1)
    assert [rule for rule, _ in found(workspace)] == ["unreviewed-entry"]
