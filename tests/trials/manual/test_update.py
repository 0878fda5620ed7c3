import os

from tests.trials.manual.samples import console, contained


@contained
def test_update_changes_only_stale_lines(workspace):
    pages = {
        "a.md": "\ufeff> ```\r\n> $ printf '1s\\nnew\\n\\nend'\r\n> [..]s  \r\n> {}\r\n> ```\r\n",
        "b.rst": "Run::\n\n\t$ printf 'new\\n\\nend'\n\t{}\n\t$ echo unshown\n\nText.\n",
        "c.md": "```sh\necho new\n```\n\nOutput:\n\n    {}",
    }
    workspace.write({name: text.format("old") for name, text in pages.items()})
    os.chmod("c.md", 0o600)
    assert "3 updated" in workspace.run("manual", *pages, "--update").stdout
    new = {"a.md": "new\r\n>\r\n> end", "b.rst": "new\n\n\tend", "c.md": "new"}
    assert {name: workspace.read(name) for name in pages} == {name: pages[name].format(new[name]) for name in pages}
    assert os.stat("c.md").st_mode & 0o777 == 0o600
    workspace.run("manual", *pages)


@contained
def test_update_refuses_output_that_breaks_the_page(workspace):
    text = console("$ echo '```'\nold\n$ echo '$ rm x'\nold\n$ echo new\n{}")
    workspace.write({"m.md": text.format("old")})
    assert workspace.run("manual", "m.md", "--update", status=1).stderr.count("not updated") == 2
    assert workspace.read("m.md") == text.format("new")


@contained
def test_update_refuses_output_that_reads_as_a_broken_directive(workspace):
    text = console("$ cat printed\nold\n$ echo new\n{}")
    workspace.write({"m.md": text.format("old"), "printed": "```\n<!-- harness: nope -->\n```\n"})
    assert "m.md:2: not updated" in workspace.run("manual", "m.md", "--update", status=1).stderr
    assert workspace.read("m.md") == text.format("new")
