import pytest

from module_harness.evals.names import words


@pytest.mark.parametrize(
    "name", ["parses_urls_2", "TestParsesURLs2", "it should parses %s URLs 2", "test_parsesUrls_2", "parses-urls 2"]
)
def test_names_split_into_words(name):
    assert words(name) == ("parses", "urls", "2")


def test_words_need_not_be_english():
    assert words("TestÉmettreÀTous") == words("émettre_à_tous") == ("émettre", "à", "tous")
