import pytest

from tests.claims.samples import crowd, used_by

COMPANION = "class B {\n  companion object {\n    const val K = 1\n  }\n}\n"
EXPORTED_WHOLE = "const config = { k: 3 }\nmodule.exports = config"


@pytest.mark.parametrize(
    ("user", "code", "home", "text", "name"),
    [
        ("a.js::f", "const { K } = require('./c')\nconst f = () => K", "c.js", "exports.K = 1", "K"),
        ("a.ts::f", "import c from './c'\nconst f = () => c", "c.ts", "export default { size: 1 }", "default"),
        ("A.java::A.f", "import static p.B.k;\nclass A { int f = k; }", "p/B.java", "class B { static int k; }", "B.k"),
        ("a.c::f", "int f(void) { return RED; }", "c.h", "enum colour { RED };", "colour.RED"),
        ("a.js::f", "const s = require('./c')\nconst f = () => s.k", "c.js", EXPORTED_WHOLE, "config"),
        ("a.ts::f", "import s from '@/c'\nconst f = () => s.k", "c.ts", "const o = { k: 3 }\nexport default o", "o"),
        ("a.kt::f", "import p.B.Companion.K\nfun f() = K\n", "p/B.kt", COMPANION, "B.K"),
    ],
)
def test_constants_are_found_however_they_are_imported(workspace, user, code, home, text, name):
    path, definition = user.split("::")
    workspace.write({path: code, home: text})
    assert used_by(path, definition) == {f"{home}::{name}"}


@pytest.mark.parametrize("origin", ["../../common/src", "@acme/common"])
def test_barrel_passes_on_what_is_below_it(workspace, origin):
    crowd(workspace, ".ts")
    workspace.write(
        {
            "packages/common/src/index.ts": "export * from './limits'\n",
            "packages/common/src/limits/index.ts": "export * from './tries'\n",
            "packages/common/src/limits/tries.ts": "export const TRIES = 3\n",
            "packages/other/src/index.ts": "export const TRIES = 4\n",
            "packages/app/src/dialog/common.ts": "export const TITLE = ''\n",
            "packages/app/src/a.ts": f"import {{ TRIES }} from '{origin}'\nexport const send = () => TRIES\n",
        }
    )
    assert used_by("packages/app/src/a.ts", "send") == {"packages/common/src/limits/tries.ts::TRIES"}


@pytest.mark.parametrize(
    ("path", "home"),
    [
        ("limits::A", "src/limits.rs::A"),
        ("crate::limits::A", "src/limits.rs::A"),
        ("crate::util::error::A", "src/util/error.rs::A"),
        ("crate::TOP", "src/lib.rs::TOP"),
        ("super::A", "src/net.rs::A"),
    ],
)
def test_path_of_modules_is_followed(workspace, path, home):
    crowd(workspace, ".rs")
    workspace.write(dict.fromkeys(["src/limits.rs", "src/net.rs", "src/util/error.rs"], "pub const A: u8 = 3;\n"))
    workspace.write({"src/lib.rs": "mod limits;\nmod net;\npub const TOP: u8 = 3;\n", "src/net/error.rs": ""})
    workspace.write({"src/net/send.rs": f"use crate::limits;\npub fn send() -> u8 {{ {path} }}\n"})
    constants = {place for place in used_by("src/net/send.rs", "send") if place.rpartition(":")[2].isupper()}
    assert constants == {home}


def test_package_of_the_whole_path_beats_a_nearer_one(workspace):
    crowd(workspace, ".go")
    workspace.write(dict.fromkeys(["api/a.go", "cmd/api/a.go"], "package api\nconst Most = 3\n"))
    workspace.write({"cmd/pr/a.go": 'package pr\nimport "example.org/app/api"\nfunc F() int { return api.Most }\n'})
    assert used_by("cmd/pr/a.go", "F") == {"api/a.go::Most"}
