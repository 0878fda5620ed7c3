from module_harness.claims.units import Ref
from tests.claims.samples import crowd, open_ledger, used_by


def test_names_resolve_to_the_nearest_definition(workspace):
    user = (
        "from pkg import Base, far\ndef near(): ...\nclass A(Base):\n    def f(self): near(); far(); self.inherited()\n"
    )
    workspace.write(
        {"a.py": user, "b.py": "def near(): ...\ndef far(): ...\n", "pkg/__init__.py": "from .impl import Base, far\n"}
    )
    workspace.write({"pkg/impl.py": "def far(): ...\nclass Base:\n    def inherited(self): ...\n"})
    assert used_by("a.py", "A.f") == {"a.py::near", "pkg/impl.py::far", "pkg/impl.py::Base.inherited"}
    workspace.write({"p/a.go": "package p\nfunc (r *R) A() { r.b(); c() }\n", "q/c.go": "package q\nfunc c() {}\n"})
    workspace.write({"p/b.go": "package p\ntype R struct{}\nfunc (r *R) b() {}\nfunc c() {}\n"})
    assert used_by("p/a.go", "R.A") == {"p/b.go::R", "p/b.go::R.b", "p/b.go::c"}


def test_outside_names_resolve_to_nothing(workspace):
    user = "import os\nfrom json import loads\ndef f(): loads(open(os.getcwd()))\n"
    workspace.write({"a.py": user, "b.py": "def loads(): ...\ndef getcwd(): ...\ndef open(): ...\n"})
    assert used_by("a.py", "f") == set()


def test_name_of_an_enclosing_scope_is_found_in_another_file(workspace):
    workspace.write(
        {
            "lib/map.rb": "module Web\n  class Map\n    def call(env)\n      env[PATH]\n    end\n  end\nend\n",
            "lib/constants.rb": "module Web\n  PATH = 'path'\nend\n",
            "lib/shell.rb": "module Shell\n  PATH = '/bin'\nend\n",
        }
    )
    with open_ledger() as ledger:
        used = ledger.resolver.used_by(ledger.codebase.unit(Ref("lib/map.rb", "Web.Map.call")))
    assert [unit.ref for unit in used] == [Ref("lib/constants.rb", "Web.PATH")]


def test_bare_name_finds_an_inherited_member(workspace):
    workspace.write(
        {
            "Disk.java": "class Disk extends Store { int room() { return MOST; } }",
            "Store.java": "class Store { static final int MOST = 8; }",
        }
    )
    with open_ledger() as ledger:
        used = ledger.resolver.used_by(ledger.codebase.unit(Ref("Disk.java", "Disk.room")))
    assert [unit.ref for unit in used] == [Ref("Store.java", "Store.MOST")]


def test_member_that_every_list_has_is_not_sought_elsewhere(workspace):
    workspace.write(
        {
            "use.js": "export function use(thing) { return thing.length + thing.readTimeout; }",
            "response.js": "export class Response { length = 0; readTimeout = 5; }",
        }
    )
    with open_ledger() as ledger:
        used = ledger.resolver.used_by(ledger.codebase.unit(Ref("use.js", "use")))
    assert [unit.ref.name for unit in used] == ["Response.readTimeout"]


def test_extension_function_is_found_behind_any_receiver(workspace):
    use = """import text.squeeze
fun use() = next().blank() + next().squeeze() + next().toHost() + next().pad()
fun Char.blank() = 1
"""
    workspace.write(
        {
            "app/Use.kt": use,
            "app/Hosts.kt": "fun Char.toHost() = 2\nfun pad() = 3\n",
            "text/Squeeze.kt": "fun Char.squeeze() = 4\n",
        }
    )
    assert used_by("app/Use.kt", "use") == {"app/Use.kt::blank", "text/Squeeze.kt::squeeze", "app/Hosts.kt::toHost"}


def test_extension_inside_a_type_is_found_behind_a_librarys_type(workspace):
    code = """import kotlin.time.Duration
class Rules {
  fun age(limit: Duration) = limit.seconds()
  private fun Duration.seconds() = 1
}
"""
    workspace.write({"Rules.kt": code})
    assert used_by("Rules.kt", "Rules.age") == {"Rules.kt::Rules.seconds"}


def test_nested_type_has_only_its_own_members(workspace):
    workspace.write(
        {
            "Form.java": "class Form { static class Builder { int names; } }\n",
            "Cache.java": "class Cache { static class Builder { int maxAge; } }\n",
        }
    )
    with open_ledger() as ledger:
        members = ledger.resolver.members(ledger.codebase.unit(Ref("Form.java", "Form.Builder")))
    assert [unit.ref.name for unit in members] == ["Form.Builder.names"]


def test_import_of_one_name_does_not_bring_in_its_package(workspace):
    workspace.write(
        {
            "http/Form.kt": "import http.internal.escape\nfun write() = escape(next().code)\n",
            "http/Response.kt": "class Response {\n  val code = 200\n}\n",
            "http/internal/Escapes.kt": "fun escape(sign: Int) = sign\n",
        }
    )
    assert used_by("http/Form.kt", "write") == {"http/internal/Escapes.kt::escape"}


def test_release_number_is_no_evidence(workspace):
    code = "from about import __version__\nVERSION = 2\ndef stamp():\n    return __version__, VERSION\n"
    workspace.write({"store.py": code, "about.py": '__version__ = "1.0.1"\n'})
    with open_ledger() as ledger:
        used = ledger.resolver.used_by(ledger.codebase.unit(Ref("store.py", "stamp")))
    assert [unit.ref.name for unit in used] == ["VERSION"]


def test_member_of_an_unrelated_type_is_no_evidence(workspace):
    user = "from carts import load\nclass Config:\n    def f(self): return load().total, load().status, self.port\n"
    others = "class Job:\n    status = 1\n    total = 2\nclass Config:\n    port = 3\n"
    workspace.write({"a.py": user, "carts.py": "def load(): ...\nclass Cart:\n    total = 0\n", "jobs.py": others})
    assert used_by("a.py", "Config.f") == {"carts.py::load", "carts.py::Cart.total"}


def test_member_of_a_value_is_sought_in_its_type(workspace):
    crowd(workspace, ".py")
    workspace.write({"core/config.py": "class Settings:\n    tries: int = 3\nsettings = Settings()\n"})
    workspace.write({"api/a.py": "from core.config import settings\ndef f(): return settings.tries\n"})
    assert used_by("api/a.py", "f") == {"core/config.py::settings", "core/config.py::Settings.tries"}


def test_call_is_no_field_of_another_file(workspace):
    workspace.write({"A.java": "class A { int f() { return next().intValue(); } }"})
    workspace.write({"Bag.java": "class Bag { private int intValue; }"})
    assert used_by("A.java", "A.f") == set()
