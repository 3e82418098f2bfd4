import assert from "node:assert/strict";
import { isTestFile, mayBeTestFile } from "../../app/test_files.ts";

function assertAll(paths, expected) {
  for (const path of paths.trim().split(/\s+/)) {
    assert.deepEqual([isTestFile(path), mayBeTestFile(path)], expected, path);
  }
}

Deno.test("each language's convention names a test", () => {
  assertAll(
    `test_cart.py shop/cart_test.py shop/tests.py conftest.py tests/data/orders.json
    cart.test.ts cart.spec.jsx cart_test.ts test.js src/__tests__/cart.js src/__mocks__/fs.js
    cart_test.go shop/testdata/in.txt tests/cart.rs src/cart/tests.rs
    src/test/java/Helper.java CartTest.java CartTests.kt Shop.UnitTests/Cart.cs CartTests.cs Tests/Shop/Cart.swift
    cart_spec.rb spec/support/login.rb CartTest.php cart_test.cc`,
    [true, true],
  );
});

Deno.test("a name that products use too is watched as a test, and exempted from nothing", () => {
  assertAll(
    `spec/openapi.py specs/cart.js hitTest.ts load-test.js test-utils.ts run_tests.py cart.specs.ts
    unit_tests/cart.py Test_cart.py test_data/cart.py
    tests_calc.py run_tests_all.sh my_test_cases.py spec_a.py spec.py a.spec.e2e.ts TEST_A.PY`,
    [false, true],
  );
});

Deno.test("a word that only contains test or spec names no test", () => {
  assertAll(
    `latest.py contest/rules.py Contest.java attest.go testing.py testimony.ts inspect.py spec.md special/cart.rb
    src/cart.ts`,
    [false, false],
  );
});
