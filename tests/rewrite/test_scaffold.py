from module_harness import Project
from tests.markup.blocks import harness_of

CODE = "def load(): ...\n"
TEST = "def test_loads_the_defaults(): ...\n"


def test_scaffold_is_not_documentation(workspace):
    workspace.write({"store.py": CODE})
    workspace.run("scaffold", "store.py")
    assert "placeholder" in workspace.run("check", status=1).stdout
    assert Project(cache=False).coverage().drift_score == 1


def test_scaffold_names_evals_after_tests(workspace):
    workspace.write({"store.py": CODE, "tests/test_store.py": TEST})
    workspace.run("scaffold", "store.py")
    (covered,) = Project(cache=False).coverage().modules[0].evals
    assert (covered.name, covered.test.rule) == ("loads_the_defaults", "exact")


def test_scaffold_adds_only_what_is_missing(workspace):
    block = '"""# Module: kept\n\n## Spec\n- `load`\n  loads\n{}\n## Evals\n- loads_the_defaults: so\n{}"""\n'
    code = CODE + "def save(): ...\n"
    workspace.write({"store.py": block.format("", "") + code, "test_store.py": TEST + "def test_saves_all(): ...\n"})
    workspace.run("scaffold", "store.py")
    assert workspace.read("store.py") == block.format("- `save`: TODO\n", "- saves_all\n") + code
    workspace.run("scaffold", "store.py", "--check")


def test_scaffold_gives_a_skipped_test_no_eval(workspace):
    tests = "def test_loads(): ...\n@pytest.mark.skip\ndef test_saves(): ...\n"
    workspace.write({"store.py": CODE, "test_store.py": tests})
    workspace.run("scaffold", "store.py")
    assert '## Evals\n- loads\n"' in workspace.read("store.py")


def test_scaffold_of_a_folder_skips_tests(workspace):
    skipped = {"test_store.py": TEST, "__init__.py": "", "api_pb2.py": CODE, "ci.yaml": "a: 1\n"}
    workspace.write({"store.py": CODE, **skipped})
    assert workspace.run("scaffold", ".").stdout == "Wrote store.py\n"
    assert {name: workspace.read(name) for name in skipped} == skipped


def test_one_bad_file_does_not_stop_the_rest(workspace):
    workspace.write({"a.py": CODE, "b.py": b"\0\1", "c.py": CODE})
    (complaint,) = workspace.run("scaffold", ".", status=2).stderr.splitlines()
    assert "b.py: binary" in complaint
    assert [harness_of(workspace.read(name), "python").module for name in ("a.py", "c.py")] == ["a", "c"]


def test_scaffold_keeps_the_spelling_of_tests(workspace):
    names = {
        "md5": "md5",
        "test_sha256_of_5xx": "sha256_of_5xx",
        "TestHTTP2Writer": "http2_writer",
        "testReturns404ForURLs": "returns_404_for_urls",
        "should read up to 256 KiB": "read_up_to_256_KiB",
        "shouldRetry: doesn't loop": "should_retry_doesnt_loop",
        "adds %s to a list": "adds_to_a_list",
    }
    tests = "".join(f'test("{title}", () => {{}});\n' for title in names)
    workspace.write({"store.js": "export const a = 1;\n", "store.test.js": tests})
    workspace.run("scaffold", "store.js")
    evals = Project(cache=False).coverage().modules[0].evals
    assert [(row.name, row.test.rule) for row in evals] == [(name, "exact") for name in names.values()]


def test_every_scaffolded_name_counts_as_mentioned(workspace):
    workspace.write({"a.scala": "object / { def unapply = 1; def :: = 2 }\nobject +: { object In { def of = 3 } }\n"})
    workspace.run("scaffold", "a.scala")
    workspace.run("scaffold", "a.scala", "--check")
    workspace.write({"a.scala": workspace.read("a.scala").replace("TODO", "does")})
    workspace.run("check")


def test_placeholder_may_use_another_name_of_its_symbol(workspace):
    block = "// # Module: m\n// ## Spec\n// - `Sink.zip()`: TODO\n// ## Agentic Contracts\n// ## Evals\n"
    workspace.write({"m.kt": block + "\nfun Sink.zip() {}\n"})
    workspace.run("scaffold", "m.kt", "--check")
    assert [finding.rule for finding in Project().check().findings] == ["placeholder"]
