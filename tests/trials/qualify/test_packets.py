import shutil

from tests.trials.qualify.studies import fill_in, read_csv, write_csv


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_baseline_reveals_nothing_of_the_agent(workspace, folder):
    write_csv(folder / "expert.csv", read_csv(folder / "expert.csv")[1:])
    workspace.run("qualify", "packets")
    shutil.rmtree(folder / "recorded")
    workspace.run("qualify", "packets")
    assert sorted(path.name for path in (folder / "packets").iterdir()) == ["baseline-1", "baseline-2"]
    exported = contents(folder / "packets/baseline-1")
    assert exported == contents(folder / "packets/baseline-2")
    assert not any(word in b"".join(exported.values()) for word in (b"Because", b"adversarial", b"gate-chief"))
    assert [row["case"] for row in read_csv(folder / "packets/baseline-1/expert.csv") if not row["route"]] == ["n0"]


def test_filled_packets_lead_to_a_verdict(workspace, plan, folder, score):
    for name in ("expert.csv", "ratings.csv"):
        (folder / name).unlink()
    assert fill_in(workspace, lambda row: plan.labels[row["case"]])["stage"] == "baseline"
    assert score(folder).verdict == "incomplete"
    packet = fill_in(workspace, lambda row: {"rating": 4, "citations_verified": row["agent_citations"].count("(")})
    assert (packet["stage"], packet["to_fill"], score(folder).verdict) == ("ratings", 22, "pass")
    assert not {"route", "evidence"} & set(read_csv(packet["sheet"])[0])
    assert (fill_in(workspace, lambda row: {})["to_fill"], score(folder).verdict) == (0, "pass")


def test_export_never_overwrites_a_filled_sheet(workspace, folder):
    sheet = workspace.json("qualify", "packets", "--blank", "--semicolons", "--json")["sheet"]
    assert workspace.read(sheet).startswith("\ufeffcase;fixture;")
    workspace.write({sheet: "an afternoon's work"})
    assert workspace.json("qualify", "packets", "--blank", "--json")["to_fill"] == 22
    assert workspace.read(sheet) == "an afternoon's work"
