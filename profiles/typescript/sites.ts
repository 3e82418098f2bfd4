/** Walks a syntax tree for its mutation sites, and puts a probe before each statement and arrow body. */
import type { Node, Program } from "@babel/types";
import type { CodeSource, Mutator } from "../profile.ts";
import { type Edit, FORCED_FAILURE, LOADED, type MutableFile, type Probe, type Site, STARTED } from "../site.ts";
import { changesAt } from "./sites_operators.ts";
import { widerChangesAt } from "./sites_wider.ts";
import { childrenOf, parseProgram } from "./syntax.ts";

const PROBE = "_oracleProbe";
const NEVER_RUNS =
  /^(TS(Type(?!Assertion)|Interface|Declare|LiteralType|IndexSignature)|Type|Declare|Interface|Opaque|Import(?!Expression))/;
const MAIN_GUARD = /^(import\.meta\.main|require\.main\s*===?\s*module)\b/;

export const TYPESCRIPT_MUTATOR: Mutator = {
  find: (sources) => Promise.resolve(sources.map(mutableFile)),
  // The tests may have no permission to write, and the probe may run before any import has.
  reporting: (file, text, sink, label) =>
    defining(
      file,
      text,
      `if (${PROBE}[n]) return; ${PROBE}[n] = true; const g = globalThis, line = ${
        JSON.stringify(label)
      } + n + "\\n", ` +
        `sink = ${JSON.stringify(sink)}; try { if (g.Deno) g.Deno.writeTextFileSync(sink, line, { append: true }); ` +
        `else (g.process.getBuiltinModule || require)("fs").appendFileSync(sink, line); } catch { g.console.error(line); }`,
    ),
  raising: (file, text) => defining(file, text, `throw new globalThis.Error("${FORCED_FAILURE}");`),
  comment: "// oracle",
};

/** Type checks are off in the mutated file, so that it is the tests that get to notice a mutant. */
function defining({ definitionAt }: MutableFile, text: string, body: string): Edit[] {
  // Jest reads its settings from a block comment, and only if that is the first thing in the file.
  const top = /^(#!.*\r?\n)?(\s*\/\*[^]*?\*\/)?/.exec(text)![0].length;
  return [
    { start: top, end: top, text: "// @ts-nocheck\n" },
    { start: definitionAt, end: definitionAt, text: `\nfunction ${PROBE}(n) { ${body} }\n` },
  ];
}

function neverRuns(node: Node): boolean {
  return NEVER_RUNS.test(node.type) || Boolean("declare" in node && node.declare);
}

function mutableFile(source: CodeSource): MutableFile {
  const { program, error } = parseProgram(source), { text } = source;
  if (error) return { error, sites: [], probes: [], definitionAt: 0 };
  const sites: Site[] = [], probes: Probe[] = [];
  const insert = (at: number, text: string, number: number): number =>
    probes.push({ start: at, end: at, text, number });
  const guard = program.body.find((node) =>
    node.type === "IfStatement" && MAIN_GUARD.test(text.slice(node.test.start!))
  );
  const wider = new Map<string, Site>();
  const ancestors: Node[] = [program];
  let latest = LOADED;

  const visit = (node: Node, parent: Node, outer: number): void => {
    if (neverRuns(node)) return;
    if (parent === guard && "test" in parent && node === parent.test) return;
    const wrapping = wrappingOf(node, parent), probe = wrapping ? ++latest : outer;
    if (node === guard) insert(node.start!, `${PROBE}(${LOADED});`, LOADED);
    if (wrapping) insert(node.start!, `${wrapping[0]}${PROBE}(${probe})${wrapping[1]}`, probe);
    for (const change of changesAt(node, parent, source)) sites.push({ ...change, probe });
    // A body runs only if its first statement does, and that takes the next probe.
    const isProbedBody = node.type === "BlockStatement" && node.body.length > 0 && wrappingOf(node.body[0], node);
    for (const change of widerChangesAt(node, ancestors, source)) {
      // In `if (a ? b : c)` two conditions start at one place.
      const anchor = wider.has(`${change.operator}:${change.anchor}`) ? change.end : change.anchor;
      wider.set(`${change.operator}:${anchor}`, { ...change, anchor, probe: isProbedBody ? latest + 1 : probe });
    }
    ancestors.push(node);
    for (const child of childrenOf(node).sort((a, b) => a.start! - b.start!)) visit(child, node, probe);
    ancestors.pop();
    if (wrapping?.[2]) insert(node.end!, wrapping[2], probe);
  };
  insert(startOf(program, text), `;${PROBE}(${STARTED});`, STARTED);
  for (const statement of program.body) visit(statement, program, STARTED);
  if (!guard) insert(text.length, `\n;${PROBE}(${LOADED});`, LOADED);
  return { sites: [...sites, ...wider.values()], probes, definitionAt: text.length };
}

/** After the directives and the leading imports, which comments above them may be about. */
function startOf({ body, directives }: Program, text: string): number {
  const imports = body.findIndex((node) => node.type !== "ImportDeclaration");
  const before = [...directives, ...imports < 0 ? body : body.slice(0, imports)].at(-1);
  return before?.end ?? body[0]?.start ?? text.length;
}

/** What goes before the probe's call, after it, and after `node`; nothing for a node that takes no probe. */
export function wrappingOf(node: Node, parent: Node): readonly [string, string, string] | undefined {
  if (node.type === "BlockStatement") return undefined;
  if (parent.type === "ArrowFunctionExpression") return node === parent.body ? ["(", ", ", ")"] : undefined;
  // A declared function is hoisted, and may be called though control never passes its place.
  if (!/Statement$|^VariableDeclaration$/.test(node.type)) return undefined;
  if (["Program", "BlockStatement", "SwitchCase", "StaticBlock"].includes(parent.type)) return ["", ";", ""];
  const isBranch = /^(If|For|ForIn|ForOf|While|DoWhile)Statement$/.test(parent.type);
  return isBranch && node.type !== "VariableDeclaration" ? ["{", ";", "}"] : undefined;
}
