/** What every host shares, inside the user's runner: the switchboard, and the loop that answers requests. */
import process from "node:process";
import { setImmediate } from "node:timers";
import { inspect } from "node:util";
import { Globals } from "./globals.mjs";

// Tests may replace the globals with fakes.
const now = performance.now.bind(performance);
const { parse, stringify } = JSON;
const nextTurn = setImmediate;
const PREFIX = "@oracle-host:";
const CLOCK_EVERY = 1024;
const SHOWN = { depth: 6, breakLength: Infinity };
const NONE = -1;
/** A subtest's index is its test's, plus its place over this. */
export const SUBTESTS = 1 << 20;

/** One run of one file of tests. `protocol.ts` describes the request and the reply. */
class Run {
  tests = [];
  hasFailed = false;
  trouble = "";
  isUnloaded = false;
  hasOwnGlobals = false;
  steps = 0;
  wasHit = false;
  isCut = false;
  loadHits = new Map();
  hookHits = new Map();
  /** Where hits are counted now. */
  hits = this.hookHits;
  loading = new Set();
  loaded = new Set();
  began = now();

  constructor(request) {
    this.request = request;
    this.file = request.file;
    this.only = request.only && new Set(request.only.map(Math.floor));
  }

  /** Tests are numbered in the order in which the file declares them. */
  wants(index) {
    return !this.hasFailed && (!this.only || this.only.has(index));
  }

  beginTest() {
    this.hits = new Map();
    this.testBegan = now();
  }

  endTest(index, titles, outcome, error) {
    this.report({ index, titles, outcome, ...this.leaveTest() }, error);
  }

  /** What the test reached, for a runner that tells its outcome later. */
  leaveTest() {
    const hits = [...this.hits];
    this.hits = this.hookHits;
    return { hits, seconds: (now() - this.testBegan) / 1000 };
  }

  report(test, error) {
    const isFailure = test.outcome === "failed";
    this.tests.push({ ...test, message: isFailure ? messageOf(error) : "" });
    if (isFailure) this.stop();
  }

  /** After a failure, unless all the tests are wanted. */
  stop() {
    this.hasFailed = this.only !== undefined;
  }

  /** Something went wrong outside any test. */
  troubled(error) {
    this.trouble ||= messageOf(error) || "?";
  }

  reply() {
    const { tests, trouble, isUnloaded, steps, wasHit, isCut } = this;
    const seconds = (now() - this.began) / 1000;
    const hits = { loadHits: [...this.loadHits], hookHits: [...this.hookHits] };
    return { tests, trouble, isUnloaded, steps, wasHit, isCut, seconds, loaded: [...this.loaded], ...hits };
  }
}

function messageOf(error) {
  if (typeof error?.message !== "string") return typeof error === "string" ? error : inspect(error);
  const text = `${error.name ?? "Error"}: ${error.message}`;
  if (error.expected === error.actual) return text;
  // Vitest has already printed the values of an error that has a `diff`.
  const show = (value) => error.diff && typeof value === "string" ? value : inspect(value, SHOWN);
  return `${text}\nexpected: ${show(error.expected)}\nactual: ${show(error.actual)}`;
}

let run = new Run({});
let active = NONE;
let isCounting = false;

/** Instrumented code calls it. */
export const board = {
  on(number) {
    if (number === active) {
      run.wasHit = true;
      board.step();
      return true;
    }
    if (isCounting) {
      const hits = run.loading.size > 0 ? run.loadHits : run.hits;
      hits.set(number, (hits.get(number) ?? 0) + 1);
      run.steps++;
    }
    return false;
  },
  step() {
    const steps = ++run.steps;
    if (active === NONE) return;
    if (steps % CLOCK_EVERY === 0) {
      const { steps: most, seconds, bytes } = run.request.limits;
      if (bytes && process.memoryUsage.rss() > bytes) run.troubled("too much memory");
      run.isCut ||= steps > most || now() - run.began > seconds * 1000;
    }
    // At every step from then on, since the loop may catch it.
    if (run.isCut || run.trouble) throw new Error("oracle: run cut short");
  },
  loading(path) {
    run.loading.add(path);
    run.loaded.add(path);
  },
  loaded(path) {
    run.loading.delete(path);
  },
};
globalThis.__oracleBoard = board;

/** Answers each line of `input` by `await runFile(run)`, until the input ends. */
export async function serve(runFile, input = process.stdin, write = process.stdout.write.bind(process.stdout)) {
  // The tests may have left a line unfinished.
  const send = (reply) => write(`\n${PREFIX}${stringify(reply)}\n`);
  const atStart = new Globals();
  send({});
  let pending = "";
  for await (const text of input.setEncoding("utf8")) {
    pending += text;
    if (!pending.endsWith("\n")) continue;
    run = new Run(parse(pending));
    pending = "";
    active = run.request.mutant ?? NONE;
    isCounting = !run.only;
    const restoreEnvironment = savedEnvironment();
    const left = run.request.startsClean ? new Globals() : undefined;
    if (left && !atStart.restore()) run.troubled("a global cannot be put back");
    else await runFile(run).catch((error) => run.troubled(error));
    // An installed package sets its own only once.
    left?.restore();
    restoreEnvironment();
    // A rejection that nothing handles is only reported on the next turn.
    await new Promise((resolve) => nextTurn(resolve));
    active = NONE;
    const isWorthALook = run.request.mutant !== undefined && !run.hasFailed && !run.hasOwnGlobals && !left;
    send({ ...run.reply(), hasLeftovers: isWorthALook && atStart.haveChanged() });
  }
}

function savedEnvironment() {
  if (globalThis.Deno && Deno.permissions.querySync({ name: "env" }).state !== "granted") return () => {};
  const saved = { ...process.env };
  return () => {
    for (const name in process.env) if (!(name in saved)) delete process.env[name];
    Object.assign(process.env, saved);
  };
}

/** For a runner that outlives an error which nothing caught. */
export function watchUncaught() {
  for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, (error) => run.troubled(error));
}
