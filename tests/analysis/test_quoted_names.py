import pytest

from module_harness.analysis.quoted_names import from_its_name
from tests.quoting import false_ones, refuted


@pytest.mark.parametrize(
    ("span", "kept"),
    [
        ("public static Optional<T> get(String key)", "get(String key)"),
        ("suspend fun <T> get(key: String)", "get(key: String)"),
        ("pub(crate) fn get(key: &str)", "get(key: &str)"),
        ("LIB_API(int) get(char *key)", "get(char *key)"),
        ("const char *get(int key)", "get(int key)"),
        ("func (s *Store[K]) Get(key K)", "Store.Get(key K)"),
        ("static final int MAX = 8", "MAX = 8"),
        ("#define MAX 8", "MAX 8"),
    ],
)
def test_declaration_may_be_quoted_whole(span, kept):
    assert from_its_name(span) == kept


@pytest.mark.parametrize("span", ["return get(a)", "with Pool(n) as p", "SELECT COUNT(*)", "make PORT=80", "git gc"])
def test_statement_is_no_declaration(span):
    assert from_its_name(span) == span


RUBY = "class A\n  def valid(a, b); end\n  def valid?(a); end\n  def save!(force: false); end\nend\n"
ELIXIR = "defmodule A do\n  def valid(a, b), do: 1\n  def valid?(a), do: 1\n  def save!(force), do: 1\nend\n"


@pytest.mark.parametrize("files", [{"a.rb": RUBY}, {"a.ex": ELIXIR}], ids=["ruby", "elixir"])
def test_ending_is_part_of_a_name(tmp_path, files):
    false = ["valid?(a, b)", "valid!(a)", "save", "A.save?"]
    assert false_ones(tmp_path, files, ["valid?(a)", "valid(a, b)", "A.save!", *false]) == false


def test_finding_has_the_whole_name(tmp_path):
    (finding,) = refuted(tmp_path, {"a.rb": RUBY}, ["`A#empty?` says."])
    assert finding.subject == "A.empty?"


def test_wrapped_member_is_judged(tmp_path):
    entry = "It gives `Err(Kind::Busy)` or `Err(Kind::Gone(why))`."
    findings = refuted(tmp_path, {"m.rs": "pub enum Kind { Busy }\n"}, [entry])
    assert [finding.subject for finding in findings] == ["Kind.Gone"]
