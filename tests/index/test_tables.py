from module_harness.index.store import Store
from module_harness.index.tables import Tables


def test_table_is_read_by_folder(tmp_path):
    tables = Tables(Store(str(tmp_path / "store")), "project")
    for path in ("src/a.py", "src/b.py", "src/gone.py", "lib/c.py"):
        tables.named("sizes", int).set(path, len(path))
    tables.save({"src/a.py", "src/b.py", "lib/c.py"})
    tables.store.save()
    table = Tables(Store(str(tmp_path / "store")), "project").named("sizes", int)
    assert table.rows(["src/a.py"]) == {"src/a.py": 8, "src/b.py": 8}
    table.load_all()
    assert table.rows([])["lib/c.py"] == 8
