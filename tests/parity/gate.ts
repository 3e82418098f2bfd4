/** ccdd-gate and Oracle on the same contracts: the verdict, stage and exit code of the gate, and the rules of lint. */
import { CASES } from "../plugins/gate/cases.ts";
import { budget, contract, PYTHON } from "../plugins/gate/contracts.ts";
import { Folder, inParallel, run } from "../support/command.ts";
import { entryAt } from "../../app/system/files.ts";
import { original, sampled } from "./original.ts";

const PACKAGE = "ccdd-gate==0.1.0";
/** Warnings that only one of the two gives: ours, and theirs for a language whose signatures we do parse. */
const UNSHARED = ["tc-budget-missing", "tc-approval-unused", "tc-no-shell", "tc-signature-generic"];
const env = { PYTHONDONTWRITEBYTECODE: "1" };

/** Functions of a random shape under a random budget. Nothing is owed but agreement. */
function randomCases(seed) {
  const below = (bound) => (seed = (seed * 48271 + 11) % 2147483647) % bound;
  const blocks = ["if a and b:", "for _ in [a]:", "if b or a:", "if a:"];
  return Array.from({ length: 12 }, (_, i) => {
    const lines = Array.from({ length: below(4) }, (_, depth) => `${" ".repeat(depth + 1)}${blocks[below(4)]}\n`);
    const text = `def add(a, b):\n${lines.join("")}${" ".repeat(lines.length + 1)}return a + b\n`;
    return [`random ${i}`, {
      "add.py": text,
      "task.md": contract({ budget: budget(2 + below(5), 1 + below(3), 2, 3 + below(4)) }),
    }];
  });
}

function outcome({ code, stdout }) {
  if (!stdout.startsWith("{")) return "a crash";
  const { verdict, stage } = JSON.parse(stdout);
  return ["PASS", "FAIL", "INVALID"][code] === verdict ? `${verdict} ${stage}` : `${verdict} with exit ${code}`;
}

function rules({ code, stdout }) {
  if (!stdout.startsWith("{")) return "a crash";
  const found = JSON.parse(stdout).findings.filter(({ rule }) => !UNSHARED.includes(rule));
  return `exit ${code}: ${[...new Set(found.map(({ level, rule }) => `${level} ${rule}`))].sort().join(", ")}`;
}

export async function compareGate(seed) {
  if (!entryAt(original("ccdd-gate"))) {
    const { code, output } = await run([original("pip"), "install", "--quiet", PACKAGE]);
    if (code !== 0) throw new Error(`Could not install ${PACKAGE}:\n${output}`);
  }
  const counts = { contracts: 0, same: 0, "decided by the spec": 0, "different on purpose": 0, "same lint rules": 0 };
  const differences = [], stages = new Set();
  await inParallel([CASES, randomCases(seed)].flatMap(sampled), async ([name, files, owed, reason]) => {
    using mine = new Folder({ ...PYTHON, ...files }), other = new Folder({ ...PYTHON, ...files });
    const theirs = (program) => run([original(program), "task.md"], { cwd: other.path, env });
    const lint = [rules(await mine.oracle("gate lint task.md --json")), rules(await theirs("ccdd-lint"))];
    const gate = [outcome(await mine.oracle("gate run task.md --json")), outcome(await theirs("ccdd-gate"))];
    const isSame = gate[0] === gate[1], isSameLint = lint[0] === lint[1];
    counts.contracts++;
    if (isSameLint) counts["same lint rules"]++;
    if (isSame) stages.add(gate[0].split(" ")[1]);
    if (isSame || reason) {
      counts[isSame ? "same" : reason === "spec" ? "decided by the spec" : "different on purpose"]++;
    }
    if (isSame === Boolean(reason) || gate[0] !== (owed ?? gate[0])) {
      differences.push(`${name}: ours ${gate[0]}, theirs ${gate[1]}, owed ${owed}${reason ? " and a difference" : ""}`);
    }
    if (!isSameLint && !reason) differences.push(`${name}, lint: ours ${lint[0]}; theirs ${lint[1]}`);
  });
  return { counts: { ...counts, "stages reached by both": stages.size }, differences };
}
