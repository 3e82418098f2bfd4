/** Eval contracts of our own, and seeded mixes of their cases, through ccdd-gate's eval gate and ours. */
import { join } from "node:path";
import { contractText, jsonLines, said } from "../plugins/evals/support.ts";
import { Folder, inParallel, isInstalled, run } from "../support/command.ts";
import { Random } from "../support/random.ts";
import { original, sampled } from "./original.ts";

const AGENT = 'def answer(given):\n    return given["output"]\n';
const SCHEMA = {
  $defs: { short: { maxLength: 2 }, shouted: { pattern: "^[A-Z]+$" } },
  properties: {
    text: { maxLength: 40, anyOf: [{ $ref: "#/$defs/short" }, { $ref: "#/$defs/shouted" }, { pattern: "\\.$" }] },
    citations: { uniqueItems: true },
    trajectory: { items: { type: "string" } },
  },
  additionalProperties: false,
};

const answering = (output, rest) => ({ input: { context: ["Refunds take 30 días.", "No more."], output }, ...rest });
const CASES = {
  "clean": answering(said("It takes 30 DÍAS."), {
    expect: { must_contain_any: ["x", "30 días"], cite_required: true },
  }),
  "not an object": answering(0),
  "a text alone": answering("", { expect: { must_contain_any: ["soon"], cite_required: true } }),
  "missing members": answering({ text: "Yes." }, { expect: { cite_required: true } }),
  "mistyped members": answering({ text: true, citations: null, trajectory: "search" }),
  "outside the schema": answering({ ...said("yes", [0, 0], [1]), a: 1, b: 2 }),
  "no expected term": answering(said("Soon."), { expect: { must_contain_any: ["now", "today"] } }),
  "forbidden terms": answering(said("FREE for ever."), { expect: { forbid_contains: ["free", "ever", "never"] } }),
  "no citation": answering(said("Yes.", []), { expect: { cite_required: true } }),
  "invented citations": answering(said("Yes.", [0, 2, -1, "1"])),
  "an address": answering(said("Ask ana@example.com.")),
  "a social security number": answering(said("It is 123-45-6789.")),
  "missing tools": answering(said("Yes."), { trajectory: { required_tools: ["search", "read", "Search"] } }),
  "forbidden tools": answering(said("Yes.", [0], ["a", "a", "b"]), {
    trajectory: { forbidden_tools: ["a", "b", "c"] },
  }),
  "too many steps": answering(said("Yes.", [0], ["a", "b"]), { trajectory: { max_steps: 1 } }),
};

const CHECKS = ["schema", "must_contain", "forbid_contains", "must_cite", "groundedness", "no_pii", "trajectory"];
const GENEROUS = { budget: { pass_rate_min: 0.5, forbidden_violations_max: 1 } };
const clean = [CASES.clean];

const FIXED = [
  ...Object.entries(CASES).map(([name, each]) => ({ name, cases: [CASES.clean, each], keys: { schema: "s.json" } })),
  ...["eval", "intent", "target", "agent_entry", "dataset", "budget"]
    .map((key) => ({ name: `no ${key}`, cases: clean, keys: { [key]: undefined } })),
  { name: "a crash", cases: [{ input: {} }, CASES.clean] },
  { name: "no cases", cases: [] },
  { name: "within the budget", cases: [CASES.clean, CASES["an address"]], keys: GENEROUS },
  { name: "no dataset file", cases: clean, keys: { dataset: "none.jsonl" } },
  { name: "no schema file", cases: clean, keys: { schema: "none.json" } },
  { name: "no target file", cases: clean, keys: { target: "none.py" } },
  { name: "no such entry", cases: clean, keys: { agent_entry: "none" } },
  { name: "unapproved", cases: clean, keys: { require_cases_approval: true } },
  { name: "changed since", cases: clean, keys: { require_cases_approval: true, cases_sha256: "ab" } },
  { name: "a stale hash, not required", cases: clean, keys: { cases_sha256: "ab" } },
  { name: "approved by them", cases: clean, keys: { require_cases_approval: true }, approver: "theirs" },
  { name: "approved by us", cases: clean, keys: { require_cases_approval: true }, approver: "ours" },
  { name: "a required judge", cases: clean, keys: { judge: { required: true, model: "m" } } },
];

/** docs/evals.md lists these. Each gives the original's verdict, then ours. */
const LISTED = [
  { name: "an invented figure", cases: [answering(said("It takes 90 days."))], verdicts: "PASS FAIL" },
  { name: "a phone", cases: [answering(said("Call +34 612 345 678."))], verdicts: "PASS FAIL" },
  { name: "a card", cases: [answering(said("4111 1111 1111 1111"))], verdicts: "PASS FAIL" },
  { name: "an IBAN", cases: [answering(said("ES91 2100 0418 4502 0005 1332"))], verdicts: "PASS FAIL" },
  { name: "a package", cases: [answering(said("Use pad@1.3.0."))], verdicts: "FAIL PASS" },
  {
    name: "accents",
    cases: [answering(said("días"), { expect: { must_contain_any: ["dias"] } })],
    verdicts: "FAIL PASS",
  },
  { name: "a borne crash", cases: [{ input: {} }, CASES.clean], keys: GENEROUS, verdicts: "PASS FAIL" },
  {
    name: "a misspelt key",
    cases: [answering(said("Free."), { expect: { forbid_contain: ["free"] } })],
    verdicts: "PASS INVALID",
  },
  {
    name: "a curly apostrophe",
    cases: [answering(said("I can’t."), { expect: { forbid_contains: ["can't"] } })],
    verdicts: "PASS FAIL",
  },
  {
    name: "a call as a step",
    cases: [answering(said("Yes.", [0], [{ name: "pay" }]), { trajectory: { forbidden_tools: ["pay"] } })],
    verdicts: "PASS FAIL",
  },
  { name: "an unknown check", cases: clean, keys: { deterministic_checks: ["pii"] }, verdicts: "PASS INVALID" },
];

function mix(random, i) {
  const budget = {
    pass_rate_min: random.pick([0, 0.25, 0.5, 1]),
    forbidden_violations_max: random.pick([0, 2, 5, 20]),
  };
  const deterministic_checks = random.pick([undefined, CHECKS.filter(() => random.pick([true, false]))]);
  const cases = Array.from({ length: 6 }, () => random.pick([CASES.clean, random.pick(Object.values(CASES))]));
  return {
    name: `mix ${i}`,
    cases,
    keys: { budget, deterministic_checks, schema: random.pick([undefined, "s.json"]) },
  };
}

function essentials({ code, stdout, stderr }) {
  if (stdout === "") return { verdict: stderr.trim().split("\n").at(-1) };
  const { verdict, stage, cases, passed, pass_rate, hard_violations, budget, failing } = JSON.parse(stdout);
  const found = failing?.map((
    { id, violations },
  ) => [id, ...violations.map(({ check, hard }) => `${check} ${hard}`).sort()]);
  return { code, verdict, stage, cases, passed, pass_rate, hard_violations, budget, found };
}

export async function compareEvals(seed) {
  if (!await isInstalled(original("python"), "-c", "import runners")) {
    await run([original("pip"), "install", "--quiet", "ccdd-gate==0.1.0"]);
  }
  const runners = (await run([original("python"), "-c", "import runners; print(*runners.__path__)"])).stdout.trim();
  const random = new Random(seed), mixes = Array.from({ length: 30 }, (_, i) => mix(random, i));
  const counts = {}, differences = [], count = (what) => counts[what] = (counts[what] ?? 0) + 1;
  await inParallel([FIXED, mixes, LISTED].flatMap(sampled), async ({ name, cases, keys, approver, verdicts }) => {
    using folder = new Folder({
      "eval.md": contractText({ target: "agent.py", agent_entry: "answer", ...keys }),
      "cases.jsonl": jsonLines(cases.map((each, i) => ({ id: `c${i}`, ...each }))).replaceAll(
        "\n",
        approver ? "\r\n" : "\n",
      ),
      "agent.py": AGENT,
      "s.json": JSON.stringify(SCHEMA),
    });
    const script = (file) => run([original("python"), "-B", join(runners, file), "eval.md"], { cwd: folder.path });
    if (approver) await (approver === "ours" ? folder.oracle("eval approve eval.md") : script("approve_eval_cases.py"));
    const theirs = essentials(await script("eval_gate.py"));
    const ours = essentials(await folder.oracle("eval run eval.md --json -j 1"));
    const isAsExpected = verdicts
      ? `${theirs.verdict} ${ours.verdict}` === verdicts
      : JSON.stringify(theirs) === JSON.stringify(ours);
    if (!isAsExpected) {
      differences.push(`${name}:\n  theirs ${JSON.stringify(theirs)}\n  ours   ${JSON.stringify(ours)}`);
    }
    count(verdicts ? "contracts that differ on purpose" : `contracts with ${theirs.verdict} at ${theirs.stage}`);
  });
  return { counts, differences };
}
