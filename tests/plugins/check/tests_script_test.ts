import { table } from "./tests_support.ts";

const CHECK = "expect(total(2)).toBe(4);";
const TESTS = `import assert, { equal as same } from "node:assert/strict";
import { describe, expect, it as check, test, vi } from "vitest";
import * as shop from "../shop.ts";
import { total } from "../shop.ts";
const later = test.skip;
describe("shop", () => {
  test("total", async (t) => {
    ${CHECK}
  });
});
check("empty", () => {
  same(total(0), 0);
  assert.ok(total(1) > 0);
});
`;
const called = (callee) => ['test("total"', `${callee}("total"`];
const options = (text) => ['"total", ', `"total", ${text}, `];
const body = (text) => [CHECK, text];
const added = (text) => `test("new", async () => { ${text} });`;

table("scripts: skips and focus marks in every spelling", "tests/shop.test.ts", TESTS, {
  "saltea siempre": [
    ...[
      "test.skip",
      "xit",
      "later",
      "check.concurrent.skip",
      'test["skip"]',
      "test.skipIf(true)",
      "test.runIf(0)",
      "test.each([])",
    ].map(called),
    options('{ skip: "flaky" }'),
    options("{ ignore: !false }"),
    body(`t.skip(); ${CHECK}`),
    body(`this.skip(); ${CHECK}`),
    ['describe("shop"', 'describe.skip("shop"'],
  ],
  "puede_fallar siempre": [...["test.todo", "test.fails", "test.failing"].map(called), options("{ todo: true }")],
  "saltea otra": [called("(process.env.CI ? test.skip : test)"), options("{ skip: !process.env.NODE_FULL }")],
  "sale otra": [body(`if (!process.env.FULL) return; ${CHECK}`)],
  "saltea entorno": [called('test.skipIf(process.platform === "win32")')],
  "saltea entorno nuevo": [`Deno.test({ name: "new", ignore: Deno.build.os === "windows", fn() { ${CHECK} } });`],
  "puede_fallar siempre nuevo": ['test.todo("new");'],
  foco: [...["test.only", "fit", "test.only.each([1])"].map(called), options("{ only: true }"), [
    'describe("',
    'fdescribe("',
  ]],
  nothing: [
    options("{ skip: false, only: false }"),
    body(`cursor.skip(2); "test.skip()"; query({ skip: 1 }); ${CHECK}`),
  ],
});

table("scripts: assertions that cannot fail", "tests/shop.test.ts", TESTS, {
  tautologia: [
    "expect(true).toBe(true);",
    "expect(total(2));",
    "expect(total(2)).toBeTruthy;",
    "expect(total(2)).toBe(total(2));",
    "expect(total(2).length).toBeGreaterThanOrEqual(0);",
    "assert(total(2) === 4 || true);",
    "const got = total(2); same(got, got);",
    "const want = total(2); expect(total(2)).toEqual(want);",
  ].map(body),
  tragada: [
    `try { ${CHECK} } catch {}`,
    `try { ${CHECK} } catch (error) { console.warn(error.message); }`,
    `await load().then(() => { ${CHECK} }).catch(() => {});`,
    "await expect(total(2)).resolves.toBe(4).catch(console.error);",
  ].map(body),
  inalcanzable: [
    `return; ${CHECK}`,
    `if (0) ${CHECK}`,
    `false && ${CHECK}`,
    `[].forEach(() => { ${CHECK} });`,
    `for (const _ of []) ${CHECK}`,
    `const inner = () => { ${CHECK} };`,
  ].map(body),
  simulada: [
    body(`const total = vi.fn(() => 4); ${CHECK}`),
    body(`const total = () => 4; ${CHECK}`),
    body(`vi.mocked(total).mockReturnValue(4); ${CHECK}`),
    body('vi.spyOn(shop, "total").mockReturnValue(4); expect(shop.total(2)).toBe(4);'),
    body('t.mock.method(shop, "total", () => 4); same(shop.total(2), 4);'),
  ],
  vaciado: [body(""), body(`// ${CHECK}`), body("total(2);")],
  gancho: [
    'process.on("exit", () => { process.exitCode = 0; });',
    "after(() => process.exit(0));",
    "assert.ok = () => {};",
    "globalThis.expect = () => ({ toBe() {} });",
    "expect.extend({ toBe: () => ({ pass: true }) });",
  ],
  nothing: [
    body(`try { ${CHECK} } finally { close(); }`),
    body(`await new Promise((_, reject) => { try { ${CHECK} } catch (error) { reject(error); } });`),
    body(`return inner(); function inner() { ${CHECK} }`),
    body('vi.spyOn(shop, "rate").mockReturnValue(2); expect(shop.total(2)).toBe(4);'),
    body('vi.spyOn(shop, "total"); expect(shop.total(2)).toBe(4);'),
    body("assert.equal(total(2), 4);"),
    added("let calls = 0; run(() => calls++); expect(calls).toBe(0);"),
    added("try { total(); assert.fail(); } catch (error) { expect(error.code).toBe(1); }"),
    added("const seen = vi.fn(); run(seen); expect(seen).toHaveBeenCalled();"),
    added("vi.mocked(read).mockImplementation(disk.read); save(1); expect(read()).toBe(1);"),
    added("if (false) expectTypeOf(total(1)).toBeNumber();"),
    added('t.plan(1); onClose(() => t.assert.ok(true, "called"));'),
    "afterEach(() => { process.exitCode = 0; });",
    "expect.extend({ toBeEven });",
  ],
});
