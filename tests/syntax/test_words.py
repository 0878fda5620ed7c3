from tests.samples import drift, module, stale


def test_name_only_in_a_comment_is_stale():
    code = '# load_all was removed\ndef f():\n    """Unlike load_all."""\n    return "in_string", load_all_now\n'
    assert stale("`load_all` reads", "`in_string` is a key", code=code) == ["load_all"]


def test_syntax_error_never_makes_a_name_stale():
    assert stale("`load` reads", code='x = """\ndef f(:\n    """a"""\ndef load(): ...\n') == []


def test_many_absent_words_are_told_from_present_ones():
    gone = {f"gone{number}" for number in range(300)}
    text = module([f"`{name}()`" for name in [*gone, "used", "café"]], code="used(café)  # gone1\nnot_gone2 = 1\n")
    assert {mention.name for mention in drift(text).stale} == gone
