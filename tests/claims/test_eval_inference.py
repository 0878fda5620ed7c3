import pytest

from module_harness import Project
from tests.claims.samples import edit, in_doubt
from tests.samples import module

PYTHON = module(evals=["pays"])
SLASHES = "// # Module: m\n// ## Spec\n// ## Agentic Contracts\n// ## Evals\n// - pays\n"
HASHES = SLASHES.replace("//", "#")
FIXTURE = """import pytest
@pytest.fixture
def cents(): return 1000
@pytest.fixture
def order(cents): return [cents]
def test_pays(order): assert order
def test_other(): assert 77
"""
HELPER = "WANT = 1000\ndef check(): assert WANT\ndef test_pays(): check()\ndef test_other(): assert 77\n"
UNITTEST = """class TestM(TestCase):
    def setUp(self): self.order = 1000
    def test_pays(self): assert self.order
    def test_other(self): assert 77
"""
FAKE = "class Clock:\n    def now(self): return 1000\ndef test_pays(): pay(Clock())\ndef test_other(): assert 77\n"
AUTOUSE = "@fixture(autouse=True)\ndef fill(): put(1000)\ndef test_pays(): assert 1\ndef test_other(): assert 77\n"
INHERITED = """class Base(TestCase):
    def setUp(self): put(1000)
class TestM(Base):
    def test_pays(self): assert 1
    def test_other(self): assert 77
"""
CASES = """class MTest {
  static int[] sums() { return of(1000); }
  @ParameterizedTest @MethodSource("sums") void pays(int sum) { check(sum); }
  @Test void other() { check(77); }
}
"""
JEST = """describe("m", () => {
  beforeEach(() => { order = 1000 })
  describe("small", () => {
    it("pays", () => { expect(order) })
  })
  it("other", () => { expect(77) })
})
"""
JUNIT = """class MTest {
  @BeforeEach void fill() { put(1000); }
  @Test void pays() { check(); }
  @Test void other() { check(77); }
}
"""
RSPEC = """describe M do
  let(:order) { 1000 }
  it "pays" do
    expect(order)
  end
  it "other" do
    expect(77)
  end
end
"""


def test_eval_rests_on_the_helpers_of_its_test(workspace):
    test = "def check(x):\n    assert x == 1\n\n\ndef test_loads():\n    check(load())\n"
    workspace.write({"m.py": module(evals=["loads: x → y"]), "tests/test_m.py": test})
    Project().confirm(new=["."])
    edit(workspace, "tests/test_m.py", "assert x == 1", "pass")
    assert in_doubt() == {"loads: x → y": "suspect"}


@pytest.mark.parametrize(
    ("module_file", "block", "test_file", "tests"),
    [
        ("m.py", PYTHON, "test_m.py", FIXTURE),
        ("m.py", PYTHON, "test_m.py", HELPER),
        ("m.py", PYTHON, "test_m.py", UNITTEST),
        ("m.py", PYTHON, "test_m.py", FAKE),
        ("m.py", PYTHON, "test_m.py", AUTOUSE),
        ("m.py", PYTHON, "test_m.py", INHERITED),
        ("M.java", SLASHES, "MTest.java", CASES),
        ("m.js", SLASHES, "m.test.js", JEST),
        ("M.java", SLASHES, "MTest.java", JUNIT),
        ("m.rb", HASHES, "m_spec.rb", RSPEC),
    ],
    ids=["fixture", "helper", "unittest", "fake", "autouse", "inherited", "cases", "jest", "junit", "rspec"],
)
def test_eval_rests_on_its_set_up(workspace, module_file, block, test_file, tests):
    workspace.write({module_file: block, test_file: tests})
    Project().confirm(new=["."])
    edit(workspace, test_file, "77", "78")
    assert in_doubt() == {}
    edit(workspace, test_file, "1000", "9000")
    assert in_doubt() == {"pays": "suspect"}
