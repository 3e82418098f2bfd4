/** On what a skip depends. */
import type { Module } from "./module.ts";
import { type Outline, under } from "./outline.ts";
import { truthOf } from "./truth.ts";

/** `environment` is the platform, a version, a dependency or an option of the run. */
export type Dependence = "always" | "never" | "environment" | "other";

export interface Condition {
  readonly node: Outline;
  /** The truth that lets the skip happen. */
  readonly when: boolean;
}

const ENVIRONMENT_WORDS = new Set(
  `platform os goos goarch arch win win32 windows nt posix unix linux darwin mac macos osx bsd cygwin wasm wasi android
  target version versions implementation pypy cpython jython py python node deno bun browser browsername chromium firefox
  webkit engine runtime spec which lookpath import importerror importorskip modulenotfounderror modules require requires
  needs has have hasattr installed available supports supported support feature features missing geteuid getuid root
  getoption short gpu cuda docker network online offline miri maxsize`.split(/\s+/),
);

/** The conditions of the `if`s and handlers that it lies in, within its function. */
export function guardsOf(module: Module, node: Outline): Condition[] {
  const guards: Condition[] = [];
  let inner = node;
  for (const outer of module.ancestorsOf(node)) {
    const [first, second] = outer.parts;
    if (outer.kind === "function") break;
    if (outer.kind === "if" && inner !== first) guards.push({ node: first, when: inner === second });
    if (outer.kind === "catch") guards.push({ node: module.parentOf(outer)!, when: true });
    if (outer.kind === "other" && /case|match_arm/i.test(outer.text)) {
      guards.push({ node: module.parentOf(outer)!, when: true });
    }
    if (/^(&&|\|\|)$/.test(outer.text) && inner !== first) guards.push({ node: first, when: outer.text === "&&" });
    if (outer.kind === "block") guards.push(...earlierExits(outer, inner));
    inner = outer;
  }
  return guards;
}

/** `if ready: return` guards all that follows it. */
function earlierExits(block: Outline, statement: Outline): Condition[] {
  return block.parts.slice(0, block.parts.indexOf(statement))
    .filter(({ kind, parts }) => kind === "if" && /^(return|jump)$/.test(parts[1].parts.at(-1)?.kind ?? ""))
    .map(({ parts }) => ({ node: parts[0], when: false }));
}

/** For all of them together. */
export function dependenceOf(module: Module, conditions: readonly Condition[]): Dependence {
  const truths = conditions.map(({ node }) => truthOf(module, node));
  if (conditions.some(({ when }, i) => truths[i] === !when)) return "never";
  const open = conditions.filter((_, i) => truths[i] === undefined);
  if (open.length === 0) return "always";
  return open.some(({ node }) => asksEnvironment(module, node, 0)) ? "environment" : "other";
}

export function namesEnvironment(text: string): boolean {
  const words = text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z\d]+/);
  return [text.toLowerCase(), ...words].some((word) => ENVIRONMENT_WORDS.has(word.replace(/^(py|node)\d+$/, "$1")));
}

function asksEnvironment(module: Module, condition: Outline, depth: number): boolean {
  // A variable such as CI is for whoever runs the tests to set, and says nothing of what the machine can do.
  const isVariable = (node: Outline): boolean => /^os\.(environ|[gG]etenv|LookupEnv)|\benv\b/.test(module.pathOf(node));
  const nodes = under(condition, (node) => !isVariable(node)).filter((node) => !isVariable(node));
  return nodes.some((node) => {
    if (node.kind === "member") return namesEnvironment(node.text);
    if (node.kind === "operator" && node.text === "typeof") return true;
    if (node.kind !== "name") return node.kind === "import";
    return namesEnvironment(node.text) ||
      depth < 2 &&
        module.bindingsOf(node).some(({ by }) =>
          by.kind === "import"
            ? module.ancestorsOf(by).some(({ kind }) => kind === "try")
            : by.kind !== "name" && asksEnvironment(module, by.kind === "assign" ? by.parts[1] : by, depth + 1)
        );
  });
}
