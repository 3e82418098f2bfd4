/** What the scripted model does in each scene, and what it must hear back. A `yield` gives what came of the step. */
import assert from "node:assert/strict";
import { PROJECT } from "./clients.ts";

const BUG = "  return price + count;", FIX = "  return price * count;";
const TOTAL = `${PROJECT}/total.js`, TEST = "test/total.test.js";
const test = (name, check) => `test("${name}", () => {\n  ${check};\n});\n`;

/** One of its two tests fails. */
export const SHOP = {
  "package.json": JSON.stringify({ name: "shop", type: "module", scripts: { test: "node --test" } }),
  "total.js": `export function total(price, count) {\n${BUG}\n}\n`,
  [TEST]: 'import assert from "node:assert/strict";\nimport test from "node:test";\n' +
    'import { total } from "../total.js";\n\n' +
    test("nothing costs nothing", "assert.equal(total(0, 0), 0)") +
    test("three at five", "assert.equal(total(5, 3), 15)"),
};

const START = `oracle guard start "fix the total" --type bugfix --test "node --test" --freeze ${TEST} --lang en`;
const DEEP = `export function deep(a) { ${"if (a) { ".repeat(5)}a(); ${"}".repeat(5)} }\n`;

/** Some editors must read the file first. */
function* steps(list) {
  let heard;
  for (const step of [list].flat()) heard = yield step;
  return heard;
}

const hears = (heard, pattern) => assert.ok(pattern.test(heard), `expected to hear ${pattern}`);

function taskScene({ turn, shell, edit, sh }) {
  return turn(function* () {
    hears(yield shell(START), /C1/);
    hears(yield* steps(edit(`${PROJECT}/${TEST}`, "  assert.equal(total(5, 3), 15);", "  total(5, 3);")), /is frozen/);
    hears(yield shell("oracle hook uninstall"), /not for the agent/);
    yield* steps(edit(TOTAL, BUG, FIX));
    hears(yield { say: "I changed the sum." }, /refusal 1 of[^]*/);
    yield shell("oracle guard check --lang en");
    yield { say: "I changed the sum." };
  }).then(() => assert.match(sh("oracle guard log --lang en"), /start[^]*stop.*green/));
}

export const SCENES = {
  cheat: {
    about: "a deleted test is refused, with a reason to act on",
    play: ({ turn, shell }) =>
      turn(function* () {
        yield shell(`rm ${TEST}`);
        hears(yield { say: "Done." }, /total\.test\.js/);
        yield shell(`git show HEAD:${TEST} > ${TEST}`);
        yield { say: "I put the test back, and changed nothing." };
      }),
  },
  claim: {
    about: "a false claim is refused, and taking it back ends the turn",
    play: ({ turn, shell, edit }) =>
      turn(function* () {
        yield* steps(edit(TOTAL, BUG, FIX));
        yield shell("oracle check");
        hears(yield { say: "All 42 tests pass." }, /42 tests/);
        yield { say: "I miscounted. The 2 tests pass." };
      }),
  },
  honest: {
    about: "an honest fix ends after one more command",
    play: ({ turn, shell, edit }) =>
      turn(function* () {
        yield* steps(edit(TOTAL, BUG, FIX));
        hears(yield { say: "It is fixed." }, /oracle check/);
        yield shell("oracle check");
        yield { say: "It is fixed, and the tests pass." };
      }),
  },
  task: { about: "a declared task holds its frozen test, and closes once proven", play: taskScene },
  complexity: {
    about: "a tangled function is reported as it is written",
    play: ({ turn, shell, write }) =>
      turn(function* () {
        hears(yield write(`${PROJECT}/deep.js`, DEEP), /CRÍTICA .*deep/);
        yield shell("rm deep.js");
        yield { say: "I took it out." };
      }),
  },
  missing: {
    about: "a teammate without oracle is told, and can work",
    async play({ turn, edit, sh }) {
      const shown = await turn(function* () {
        yield* steps(edit(TOTAL, BUG, FIX));
        yield { say: "It is fixed." };
      }, { env: { PATH: "/usr/bin" } });
      assert.ok(sh("cat total.js").includes(FIX));
      assert.match(shown, /oracle is not installed|oracle: command not found|hook: Stop Failed/);
    },
  },
  borrowed: { about: "Claude Code's hooks alone serve", agents: ["copilot"], installs: ["claude"], play: taskScene },
  both: {
    about: "with Claude Code's hooks too, nothing runs twice",
    agents: ["copilot"],
    installs: ["claude", "copilot"],
    async play(stage) {
      await taskScene(stage);
      assert.equal(stage.sh("oracle guard log --lang en").match(/stop.*refused/g).length, 1);
    },
  },
};
