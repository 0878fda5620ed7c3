from module_harness.render.json import to_json


def test_text_stays_unescaped():
    assert to_json({"a": ["→"]}) == '{\n  "a": [\n    "→"\n  ]\n}'
