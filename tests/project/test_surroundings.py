from tests.quoting import refuted


def test_library_type_is_not_its_namesake(tmp_path):
    files = {"app/a.py": "from requests.models import Response\n", "app/models.py": "class Response: ...\n"}
    assert refuted(tmp_path, files, ["Gives `Response.json()`."]) == []
    files["app/a.py"] = "from app.models import Response\n"
    assert len(refuted(tmp_path, files, ["Gives `Response.json()`."])) == 1
