from module_harness.markup.inline import is_placeholder, relative_links


def test_todo_as_a_topic_is_not_a_placeholder():
    assert all(map(is_placeholder, ["TODO", "`scan`: TODO", "`scan` — TODO: describe"]))
    assert not any(map(is_placeholder, ["`scan` finds TODO comments", "`TODO_MARK` is the word", "TODOS are listed"]))


def test_only_relative_links_are_followed():
    text = "[a](docs/a.md#top) [b](<my notes.md>) [c](https://x.test/c) [d](#d) [e](crate::E) [f](F) `[g](g.md)`"
    assert relative_links(text) == ["docs/a.md#top", "my notes.md"]
