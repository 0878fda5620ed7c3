import pytest

from module_harness.languages.registry import Registry
from module_harness.project.titles import module_title

MANIFESTS = {"shop/Cargo.toml": '[package]\nname = "cart-core"\n', "shop/package.json": '{"name": "@acme/cart"}'}


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("shop/src/lib.rs", "cart-core"),
        ("shop/src/main.rs", "cart-core"),
        ("shop/src/index.ts", "@acme/cart"),
        ("shop/index.js", "@acme/cart"),
        ("shop/src/tax/mod.rs", "tax"),
        ("shop/src/lib/index.ts", "lib"),
        ("shop/src/tax.rs", "tax"),
    ],
)
def test_top_index_file_is_named_after_its_package(workspace, path, title):
    workspace.write({**MANIFESTS, path: "\n"})
    workspace.run("scaffold", path)
    assert f"# Module: {title}\n" in workspace.read(path)


@pytest.mark.parametrize("manifest", [None, "{", "[]", '{"name": 1}', b"\xff"])
def test_package_without_a_readable_manifest_is_named_after_its_folder(workspace, manifest):
    if manifest is not None:
        workspace.write({"shop/package.json": manifest})
    assert module_title("shop/src/index.ts", Registry().for_path("index.ts")) == "shop"
