/** Loaded before each test file of `node --test`, which takes a file that exits early for one that passed. */
const process = require("node:process");
const { isMainThread } = require("node:worker_threads");

if (process.env.NODE_TEST_CONTEXT && isMainThread) {
  const { emit } = require("./lines.cjs");
  // What the tests fork is not a test file.
  const at = process.execArgv.findIndex((word) => word.includes(__filename));
  if (at >= 0) process.execArgv.splice(...process.execArgv[at] === __filename ? [at - 1, 2] : [at, 1]);
  // The reporter learns from this line which file the next tests belong to, wherever they were declared.
  process.stdout.write("oracle: next file\n");
  const exit = process.exit;
  process.exit = function (...args) {
    const caller = String(new Error().stack).split("\n")[2] ?? "";
    if (!caller.includes("node:internal")) emit({ event: "cut" });
    return exit.apply(this, args);
  };
}
