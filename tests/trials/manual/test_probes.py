from tests.trials.manual.samples import (
    FAULTS,
    TAB,
    USE,
    contained,
    findings,
    manual,
    write_program,
)


@contained
def test_each_probe_catches_its_fault(workspace):
    write_program(workspace, TAB)
    workspace.write({f"{fault}.md": manual(f"export FAULT={fault}\n{USE}") for fault in ("none", *FAULTS)})
    documents = {each["path"]: each for each in workspace.json("manual", ".", "--json")["documents"]}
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
