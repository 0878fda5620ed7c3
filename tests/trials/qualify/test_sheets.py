import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.sheets import read_sheet, write_sheet
from tests.trials.qualify.studies import read_csv


@pytest.mark.parametrize("delimiter", [";", ",", "\t"])
def test_sheet_saved_by_excel_reads_the_same(plan, tmp_path, score, delimiter):
    plan.ratings["n0"]["rating"] = 3.5
    clean = score(plan.save(tmp_path))
    for name in ("expert.csv", "ratings.csv"):
        rows = read_csv(tmp_path / name)
        header = ["", *(f" {key.replace('_', ' ').title()}" for key in rows[0]), "My notes", ""]
        body = [["", *(cell.upper().replace(".", ",") for cell in row.values()), "a, b;\nc"] for row in rows]
        empty = [""] * len(header)
        table = [['Review, "final"; week 3', *empty[1:]], empty, header, *body[5:], empty, [], *body[:5], empty]
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(table)
        (tmp_path / name).write_bytes(f"sep={delimiter}\r\n{text.getvalue()}".encode("utf-8-sig"))
    assert score(tmp_path) == clean


@pytest.mark.parametrize(
    ("encode", "expected"),
    [
        (lambda text: text.encode("utf-16"), "save it as `CSV UTF-8`"),
        (lambda text: text.replace("zone", "zoné").encode("cp1252"), "save it as `CSV UTF-8`"),
        (lambda text: text.partition("\n")[2].encode(), "no header row"),
        (lambda text: b"", "no header row"),
    ],
)
def test_unreadable_sheet_names_the_cause(workspace, folder, score, encode, expected):
    workspace.write({"expert.csv": encode(workspace.read("expert.csv"))})
    with pytest.raises(HarnessError, match=f"expert.csv: .*{expected}"):
        score(folder)


CELLS = st.text("=+-@,;\t\r\n \"'a＝é", max_size=12)


@given(CELLS, st.sampled_from(",;"))
def test_cells_cannot_become_formulas(cell, delimiter):
    text = write_sheet(["case", "text"], [{"case": "a", "text": cell}], delimiter).decode("utf-8-sig")
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
            assert not any(piece.lstrip().startswith(tuple("=+-@＝")) for piece in row), text


@given(CELLS, st.sampled_from(",;"))
def test_sheet_text_survives_a_round_trip(tmp_path_factory, cell, delimiter):
    row = {"case": "a", "fixture_hash": cell.strip()}
    path = tmp_path_factory.mktemp("sheet") / "sheet.csv"
    path.write_bytes(write_sheet(list(row), [row], delimiter))
    assert [found for _, found in read_sheet(path, list(row), [])] == [row]
