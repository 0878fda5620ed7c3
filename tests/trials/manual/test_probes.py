import pytest

from tests.trials.manual.samples import FAULTS, TAB, USE, contained, findings, manual, write_program


@contained
def test_each_probe_catches_its_fault(workspace):
    write_program(workspace, TAB)
    workspace.write({f"{fault}.md": manual(f"export FAULT={fault}\n{USE}") for fault in ("none", *FAULTS)})
    documents = {page["path"]: page for page in workspace.json("manual", ".", "--json")["documents"]}
    assert {probe["reason"] for probe in documents["none.md"]["probes"]} == set(FAULTS)
    assert {path: findings(document) for path, document in documents.items()} == {
        "none.md": {},
        **{f"{fault}.md": {fault: "warn"} for fault in FAULTS},
    }


@contained
def test_filter_need_not_give_help_without_arguments(workspace):
    write_program(workspace, 'wc -l "$@"')
    workspace.write({"m.md": manual("./tab d.csv")})
    [document] = workspace.json("manual", "m.md", "--json")["documents"]
    assert [probe["status"] for probe in document["probes"] if probe["reason"] == "no_arguments"] == ["pass"]


WITH_A_DEFAULT_SUBCOMMAND = """
case "$*" in
    --help) echo 'Commands: query* tables';;
    *--help) echo 'Usage: tab query FILE [--csv]';;
    *--no-such-option) exit 2;;
    *) echo rows;;
esac
"""


@contained
def test_default_subcommand_documents_its_options(workspace):
    write_program(workspace, WITH_A_DEFAULT_SUBCOMMAND)
    workspace.write({"m.md": manual("./tab a.db --csv\n./tab --csv a.db 1\n./tab a.db --hidden")})
    [document] = workspace.json("manual", "m.md", "--json")["documents"]
    found = [probe["status"] for probe in document["probes"] if probe["reason"] == "documented_options"]
    assert found == ["pass", "pass", "warn"]


@contained
@pytest.mark.parametrize("arguments", ["'select 1 -- note'", "-- --for-another-program"])
def test_only_a_bare_double_dash_ends_the_options(workspace, arguments):
    write_program(workspace, "for word; do case $word in --) break;; --no*) exit 2;; esac; done; echo usage")
    workspace.write({"m.md": manual(f"./tab {arguments}")})
    [document] = workspace.json("manual", "m.md", "--json")["documents"]
    assert "unknown_option" in [probe["reason"] for probe in document["probes"]]
    assert findings(document) == {}
