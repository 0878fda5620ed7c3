import pytest

from tests.claims.samples import open_ledger

PROJECTS = {
    "python": {
        "app/use.py": "from ..lib.sizes import MOST as M\ndef use(): return M",
        "lib/sizes.py": "MOST = 1",
        "lib/other.py": "MOST = 2",
    },
    "python module": {
        "app/use.py": "from lib import sizes\ndef use(): return sizes.MOST",
        "lib/sizes.py": "MOST = 1",
        "x/sizes.py": "MOST = 2",
    },
    "typescript": {
        "app/use.ts": "import { MOST } from '../lib/sizes.js'\nexport function use() { return MOST }",
        "lib/sizes.ts": "export const MOST = 1",
        "app/sizes.ts": "export const MOST = 2",
    },
    "rust": {
        "app/use.rs": "use crate::lib::sizes::MOST;\nfn r#use() -> u8 { MOST }",
        "lib/sizes.rs": "pub const MOST: u8 = 1;",
        "app/b.rs": "const MOST: u8 = 2;",
    },
    "go": {
        "app/use.go": 'package app\nimport "example.com/m/lib"\nfunc use() int { return lib.MOST }',
        "lib/sizes.go": "package lib\nconst MOST = 1",
        "app/b.go": "package app\nconst MOST = 2",
    },
    "java": {
        "app/use.java": "import lib.sizes;\nclass use { int f() { return sizes.MOST; } }",
        "lib/sizes.java": "public class sizes { public static final int MOST = 1; }",
        "x/sizes.java": "public class sizes { public static final int MOST = 2; }",
    },
    "kotlin": {
        "app/use.kt": "import lib.MOST\nfun use() = MOST",
        "lib/sizes.kt": "const val MOST = 1",
        "x/b.kt": "const val MOST = 2",
    },
}


@pytest.mark.parametrize("language", PROJECTS)
def test_imports_lead_to_their_files(workspace, language):
    user, home, _ = PROJECTS[language]
    workspace.write({name: text + "\n" for name, text in PROJECTS[language].items()})
    with open_ledger() as ledger:
        used = [found for unit in ledger.codebase.file(user).units.values() for found in ledger.resolver.used_by(unit)]
    assert [unit.ref.file for unit in used if unit.short_name == "MOST"] == [home]
