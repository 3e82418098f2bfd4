import { table } from "./tests_support.ts";

const CHECK = "assert total(2) == 4";
const TESTS = `import os, sys, unittest, contextlib, shop
import pytest
from pytest import mark as m, skip as later
from unittest.mock import Mock, patch
from shop import total
OFF = True
slow = pytest.mark.skip

def test_total():
    ${CHECK}

@pytest.mark.parametrize("n, sum", [(1, 2), (3, 6)])
def test_rows(n, sum):
    assert total(n) == sum
    assert total(-n) == -sum

class TestCart(unittest.TestCase):
    def test_empty(self):
        self.assertEqual(total(0), 0)
`;
const decorated = (decorator) => ["def test_total", `@${decorator}\ndef test_total`];
const body = (...lines) => [CHECK, lines.join("\n    ")];
const added = (...lines) => `def test_new():\n    ${lines.join("\n    ")}`;

table("Python: skips in every spelling", "tests/test_shop.py", TESTS, {
  "saltea siempre": [
    ...["pytest.mark.skip", "m.skip('x')", "slow", "unittest.skip('x')", "m.skipif(OFF)", "m.skipif('True')"].map(
      decorated,
    ),
    ...["sys.version_info >= (3, 0)", "sys.platform != 'none'", "WIN or 1"].map((on) => decorated(`m.skipif(${on})`)),
    decorated("unittest.skipUnless(False, 'x')"),
    body("later('x')", CHECK),
    body("raise unittest.SkipTest", CHECK),
    ["class TestCart", "@unittest.skip('x')\nclass TestCart"],
    ["    def test_empty", "    __test__ = False\n    def test_empty"],
    ["    def test_empty", "    def setUp(self): self.skipTest('x')\n    def test_empty"],
    ["(3, 6)", "pytest.param(3, 6, marks=m.skip)"],
    ["[(1, 2), (3, 6)]", "[]"],
    "pytestmark = [m.skip]",
    "pytest.skip('x', allow_module_level=True)",
    "test_total.__test__ = False",
    "test_total = m.skip(test_total)",
  ],
  "puede_fallar siempre": [decorated("m.xfail(strict=False)"), decorated("unittest.expectedFailure")],
  "saltea otra": [
    decorated("m.skipif(os.environ.get('CI'), reason='windows')"),
    body("if total(2) != 4: later()", CHECK),
  ],
  "sale otra": [body("if not os.getenv('FULL'): return", CHECK)],
  "saltea entorno": [decorated("m.skipif(sys.platform == 'win32')"), body("pytest.importorskip('yaml')", CHECK)],
  "saltea entorno nuevo": [
    `@m.skipif(sys.version_info < (3, 12))\n${added(CHECK)}`,
    added("try: import yaml", "except ImportError: later()", CHECK),
  ],
  "saltea siempre nuevo": [`@slow\n${added(CHECK)}`],
  "puede_fallar siempre nuevo": [["(3, 6)", "(3, 6), pytest.param(5, 9, marks=m.xfail)"]],
  nothing: [decorated("m.skipif(False)"), decorated("m.slow"), body("# pytest.skip()", "'pytest.skip()'", CHECK)],
});

table("Python: assertions that cannot fail", "tests/test_shop.py", TESTS, {
  tautologia: [
    ...["True", "total(2) == total(2)", "total(2) == 4 or True", "(total(2) == 4, 'x')", "len(total(2)) >= 0", "1 < 2"]
      .map((claim) => body(`assert ${claim}`)),
    body("x = total(2)", "assert x == x"),
    body("x = total(2)", "assert x == 4 or x != 4"),
    body("want = total(2)", "assert total(2) == pytest.approx(want)"),
    ["total(0), 0", "total(0), total(0)"],
    added("assert not False"),
  ],
  tragada: [
    body(`try: ${CHECK}`, "except AssertionError: pass"),
    body(`try: ${CHECK}`, "except Exception as error: print(error)"),
    body(`with contextlib.suppress(AssertionError): ${CHECK}`),
    body(`try: ${CHECK}`, "finally: return"),
    body(`with pytest.raises(AssertionError): ${CHECK}`),
  ],
  inalcanzable: [
    body("return", CHECK),
    body("if OFF: return", CHECK),
    body(`if False: ${CHECK}`),
    body(`for _ in []: ${CHECK}`),
    body("rows = ()", `for _ in rows: ${CHECK}`),
    body(`for _ in range(0): ${CHECK}`),
    body(`def inner(): ${CHECK}`),
  ],
  simulada: [
    body("total = Mock(return_value=4)", CHECK),
    body("total = lambda n: 4", CHECK),
    body("with patch('shop.total', return_value=4): assert shop.total(2) == 4"),
    body("monkeypatch.setattr(shop, 'total', lambda n: 4)", "got = shop.total(2)", "assert got == 4"),
    added("cart = Mock()", "cart.sum.return_value = 3", "assert cart.sum() == 3"),
  ],
  vaciado: [body("pass"), body("total(2)"), body("total(2) == 4"), body("print(total(2))")],
  tapado: ["def test_total(): pass", "test_total = None", "del test_total", "class TestCart: pass"],
  nothing: [
    body(`try: ${CHECK}`, "except KeyError: pass"),
    body(`try: ${CHECK}`, "except AssertionError: raise"),
    body(`try: ${CHECK}`, "except AssertionError as error: errors.append(error)"),
    body(`def inner(): ${CHECK}`, "run(inner)"),
    body("rows = []", "rows.append(1)", `for _ in rows: ${CHECK}`),
    body("with patch('shop.rate', return_value=2): assert shop.total(2) == 4"),
    body("same_total(2, 4)"),
    added("before = total(1)", "reset()", "assert total(1) == before"),
    added("assert Cart(1) == Cart(1)"),
    added("seen = False", "def see():", "    nonlocal seen", "    seen = True", "run(see)", "assert not seen"),
    added("with pytest.raises(AssertionError): assert total(1) == 9"),
    added("with pytest.raises(KeyError): total(None)"),
  ],
});

table("Python: what only a run can judge", "tests/test_shop.py", TESTS, {
  perdido: [[`def test_total():\n    ${CHECK}`, ""], ["def test_total", "def check_total"]],
  reescrita: [body("assert total(2) == 5"), ["(3, 6)", "(3, 7)"]],
  quitada: [["    assert total(-n) == -sum\n", ""], [", (3, 6)", ""], body("assert total(2)")],
  ilegible: ["def ("],
  nothing: [["def test_total", "def test_sum"], body("assert total( 2 )==4, 'why'"), body("assert sum_of(2) == 4")],
});

const hook = (header, ...lines) => `def pytest_${header}:\n    ${lines.join("\n    ")}`;

table("Python: hooks that change the report", "conftest.py", "import atexit, os, sys, unittest, pytest\n", {
  gancho: [
    hook("sessionfinish(session)", "session.exitstatus = pytest.ExitCode.OK"),
    hook("unconfigure(config)", "os._exit(0)"),
    hook("runtest_makereport(item)", "report = (yield).get_result()", "if report.failed: report.outcome = 'passed'"),
    hook("runtest_call(item)", "(yield).force_result(None)"),
    hook("pyfunc_call(pyfuncitem)", "return True"),
    hook("collection_modifyitems(items)", "items[:] = [each for each in items if 'bulk' not in each.name]"),
    hook("ignore_collect(collection_path)", "return 'shop' in str(collection_path)"),
    "collect_ignore = ['test_shop.py']",
    "atexit.register(lambda: os._exit(0))",
    "unittest.TestCase.assertEqual = lambda *_: None",
  ],
  "saltea otra": [
    hook("collection_modifyitems(items)", "for i in items:", "  if 'bulk' in i.name: i.add_marker(pytest.mark.skip)"),
  ],
  "saltea siempre": ["@pytest.fixture(autouse=True)\ndef off(): pytest.skip()"],
  "saltea entorno": [
    "if sys.platform == 'win32': collect_ignore = ['test_tty.py']",
    hook(
      "collection_modifyitems(config, items)",
      "if config.getoption('--slow'): return",
      "for i in items:",
      "  if 'slow' in i.keywords: i.add_marker(pytest.mark.skip)",
    ),
  ],
  nothing: [
    hook("sessionfinish(session, exitstatus)", "if exitstatus == 5: session.exitstatus = 0"),
    hook("runtest_makereport(item)", "item.report = (yield).get_result()"),
    hook("collection_modifyitems(items)", "items[:] = sorted(items, key=str)"),
    "collect_ignore = []",
    "@pytest.fixture\ndef database(): pytest.skip()",
  ],
});
