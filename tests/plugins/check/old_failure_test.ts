import assert from "node:assert/strict";
import { causeOf } from "../../../plugins/check/runs/old_failure.ts";

const CLAIM = "assert fee(3) == 6";
const WRONG = "assert 9 == 6";
const CRASH = "ZeroDivisionError: division by zero";

Deno.test("an old failure is laid to the code, or to the test's set-up", () => {
  const rows = [
    ["assertion", WRONG, CLAIM, ""],
    ["assertion", WRONG, CLAIM, "assert fee(3) == 9  # on sys.platform"],
    ["assertion", WRONG, CLAIM, 'os.environ["A"] = "b"\nassert fee(3) == 9'],
    ["assertion", WRONG, CLAIM, "assert fee(3) != 6"],
    ["assertion", "Error: expect(received).toBe(expected)", "expect(fee(3)).toBe(six)", "expect(fee(3)).toBe(nine)"],
    ["assertion", "AssertionError: expected 'cannot find it' to be 'ok'", CLAIM, ""],
    ["assertion", "fee_test.go:9: got 9, want 6", "want := 6", "want := 9"],
    ["exception", CRASH, CLAIM, ""],
    ["exception", CRASH, CLAIM, "assert fee(1) == 6"],
    ["exception", CRASH, CLAIM, `with pytest.raises(ZeroDivisionError):\n${CLAIM}`],
    ["exception", CRASH, "", "return"],
    ["setup", "TypeError: 'dict_keys' object is not subscriptable", "assert a.keys()[0]", "assert list(a)[0]"],
    ["setup", WRONG, "", 'monkeypatch.setenv("TZ", "UTC")'],
    ["setup", WRONG, "", "@pytest.mark.skipif(sys.version_info >= (3, 11), reason='changed')"],
    ["setup", "ModuleNotFoundError: No module named 'mock'", CLAIM, ""],
    ["setup", "AttributeError: module 'collections' has no attribute 'Mapping'", CLAIM, ""],
    ["setup", "TypeError: exceptions must be derived from Warning, not <class 'NoneType'>", CLAIM, ""],
    ["setup", "assert 128 == 0", 'assert call(["git", "describe"]) == 0', ""],
  ];
  for (const [cause, message, before, after] of rows) {
    const test = { name: "fee", outcome: "failed", message };
    const hunks = [{ removed: before.split("\n"), added: after.split("\n") }];
    assert.equal(causeOf(test, test, { source: before, hunks, passesNow: after !== "" }), cause, `${message} ${after}`);
  }
});
