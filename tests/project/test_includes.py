from module_harness import Project
from module_harness.project.includes import with_declared_access
from module_harness.syntax.reading import read_facts
from module_harness.workspace.workspace import load_workspace

HEADER = """
#include "sink.h"
namespace shop {
class Store : public io::Sink<int>, private Base {
 public:
  void get();
  void flush();
  void close() override;
 protected:
  void hook();
 private:
  void put();
};
}
"""
SINK = "struct Root { virtual void flush(); };\ntemplate <class T> class Sink : Root { public: void get(); };\n"
SOURCE = """
#include <shop/store.h>
void shop::Store::get() {}
void Store::close() {}
void Store::hook() {}
void Store::put() {}
"""


def levels(workspace, path):
    data = workspace.read(path).encode()
    project = load_workspace(".")
    facts = read_facts(data, project.language(path, data))
    settled = with_declared_access(project, path, data, facts, read_facts, {})
    return {symbol.name.rpartition(".")[2]: symbol.visibility for symbol in settled.facts.symbols}


def test_method_takes_its_access_from_the_header(workspace):
    workspace.write({"include/shop/store.h": HEADER, "src/io/store.cc": SOURCE})
    expected = {"get": "public", "close": "private", "hook": "protected", "put": "private"}
    assert levels(workspace, "src/io/store.cc") == expected


def test_unmarked_override_is_not_public(workspace):
    workspace.write({"store.h": HEADER, "sink.h": SINK})
    found = levels(workspace, "store.h")
    assert (found["flush"], found["get"]) == ("private", "public")


def test_method_of_an_unknown_class_stays_public(workspace):
    source = '#include "a.h"\n#include "gone.h"\n#include "../../up.h"\nvoid Store::put() {}\n'
    headers = {"a.h": '#include "b.h"\n#include "c.h"\n', "b.h": '#include "a.h"\n', "c.h": b"class Store {\0"}
    workspace.write({"store.cc": source, **headers})
    assert levels(workspace, "store.cc") == {"put": "public"}


def test_scaffold_leaves_out_private_methods(workspace):
    workspace.write({"shop/store.h": HEADER, "store.cc": SOURCE})
    workspace.run("scaffold", "store.cc")
    assert workspace.read("store.cc").count("TODO") == 1


def test_check_follows_a_change_to_the_header(workspace):
    block = "// # Module: store\n// ## Spec\n// - `get` gets\n// ## Contracts\n// ## Evals\n"
    workspace.write({"shop/store.h": HEADER, "store.cc": block + SOURCE})
    workspace.run("check")
    assert "put" not in workspace.run("diff", "store.cc").stdout
    workspace.write({"shop/store.h": HEADER.replace("private:", "public:")})
    assert "`Store.put`" in workspace.run("check", status=1).stdout
    workspace.write({"shop/store.h": ""})
    assert "`Store.hook`" in workspace.run("check", status=1).stdout
    workspace.write({"shop/store.h": HEADER})
    workspace.run("check")


def test_since_sees_a_header_that_changed(workspace):
    block = "// # Module: store\n// ## Spec\n// - `get` gets\n// ## Contracts\n// ## Evals\n"
    workspace.write({"shop/store.h": HEADER, "store.cc": block + SOURCE})
    workspace.commit()
    workspace.write({"shop/store.h": HEADER.replace("private:", "public:")})
    for _ in range(2):
        assert "`Store.put`" in workspace.run("check", "--since", "HEAD", status=1).stdout
        workspace.run("check", "--staged")


def test_confined_scan_reads_no_header_through_a_link(workspace):
    block = "// # Module: store\n// ## Spec\n// - `get` gets\n// ## Contracts\n// ## Evals\n"
    workspace.write({"../outside/store.h": HEADER, "store.cc": block + SOURCE})
    (workspace.root / "shop").symlink_to("../outside")
    for confined in (False, True, False):
        project = Project(confined=confined)
        assert ("Store.put" in [finding.subject for finding in project.check().findings]) == confined
        assert ("Store.put" in project.context(["store.cc"])[0].unmentioned) == confined
        assert ("Store.put" in [symbol.name for symbol in project.diff("store.cc").symbols]) == confined
        assert (b"`Store.put" in project.scaffold(["store.cc"])[0].after) == confined


def test_method_beside_a_using_declaration_is_an_overload(workspace):
    header = '#include "sink.h"\nstruct Store : Root { using Root::flush; void flush(int); };\n'
    workspace.write({"store.h": header, "sink.h": SINK})
    assert levels(workspace, "store.h")["flush"] == "public"


def test_namespace_is_no_part_of_a_methods_name(workspace):
    workspace.write({"shop/store.h": HEADER, "store.cc": SOURCE})
    assert [symbol.name for symbol in Project().diff("store.cc").symbols] == ["Store.get"]


def test_constant_takes_its_visibility_from_its_header(workspace):
    source = '#include "store.h"\nconst int limit = 8;\nconst char *const name = "";\nconst int own = 1;\n'
    workspace.write({"store.h": "extern const int limit;\nextern const char *const name;\n", "store.cc": source})
    assert levels(workspace, "store.cc") == {"limit": "public", "name": "public", "own": "private"}
