import re

import pytest

from tests.trials.manual.samples import console, contained, statuses, write_program


@contained
def test_saved_variants_give_the_same_result(workspace):
    clean = "`d.txt`\n\n```\nx\n```\n\n" + console("$ tr -d ' ' \\\n  < d.txt\nx\n$ cat <<E\ny\nE\ny\n$ echo a\nb")
    variants = [clean, f"\ufeff{clean}", *(clean.replace("\n", end) for end in ("\r\n", "\r", "  \n"))]
    workspace.write({f"{number}.md": text for number, text in enumerate(variants)})
    documents = workspace.json("manual", ".", "--json", status=1)["documents"]
    results = [[(step["line"], step["status"]) for step in document["steps"]] for document in documents]
    assert results == [[(8, "pass"), (11, "pass"), (15, "fail")]] * len(variants)


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), ("$ é".encode("utf-16"), "not UTF-8"), (b"a\0b", "NUL")]
)
def test_unreadable_manual_is_one_line(workspace, content, cause):
    workspace.write({"m.md": content} if content else {})
    assert re.fullmatch(f"error: m.md: .*{cause}.*\n", workspace.run("manual", "m.md", status=2).stderr)


@contained
def test_tutorial_pages_share_their_state(workspace):
    first = console("$ mkdir d; cd d; echo 1 > a.txt; A=2\n$ echo new\nold")
    pages = {"z.md": first, "b.md": console("$ ../tab a.txt; echo $A\n1\n2"), "c.md": console("$ true")}
    workspace.write(
        pages | {"module-harness.toml": 'manuals = [{ pages = ["z.md", "b.md", "c.md"], share-state = true }]'}
    )
    write_program(workspace, 'cat "$@"')
    report = workspace.json("manual", "b.md", "--json", "--update", status=1)
    assert [(page["path"], page["status"]) for page in report["documents"]] == [("z.md", "fail"), ("b.md", "pass")]
    assert {probe["reason"]: probe["status"] for probe in report["documents"][1]["probes"]}["changed_input"] == "pass"
    assert workspace.read("z.md") == first
    assert statuses(workspace.json("manual", "--json", "--update", "--emit-suite", "suite.toml")) == ["pass"] * 3
    workspace.run("run", "suite.toml")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("", "list some under `manuals`"),
        ('manuals = ["gone.md"]', "matches no file"),
        ('manuals = ["m.md", "!m.md"]', "leave no file"),
        ('manuals = [{ pages = ["m.md"], fixtures = "gone" }]', "not a folder"),
        ('manuals = [{ pages = ["m.t"], setup = "true" }]', "cram file"),
        ('manuals = [{ page = "m.md" }]', "did you mean `pages`"),
    ],
)
def test_mistaken_listing_is_one_line(workspace, settings, cause):
    workspace.write({"m.md": console("$ true"), "m.t": "  $ true\n", "module-harness.toml": settings})
    assert re.fullmatch(f"error: .*{cause}.*\n", workspace.run("manual", status=2).stderr)
