/** Writes all the mutants of a file into it at once, each behind a switch. Every line stays where it was. */
import type { Node, Program } from "@babel/types";
import type { CodeSource } from "../../../../profiles/profile.ts";
import { type Edit, LOADED, STARTED } from "../../../../profiles/site.ts";
import { wrappingOf } from "../../../../profiles/typescript/sites.ts";
import { childrenOf, parseProgram } from "../../../../profiles/typescript/syntax.ts";
import { LOOP } from "../../../../profiles/typescript/sites_wider.ts";
import type { Mutant, Target } from "../../targets.ts";
import { type HolderKind, holderKind } from "./holders.ts";
import { onOneLine } from "./one_line.ts";

export interface Instrumented {
  readonly bytes: Uint8Array;
  /** The others could not be put behind a switch. */
  readonly switched: readonly Mutant[];
  /** By the number of a site's probe: a switch that is never on, and is passed where that probe would be. */
  readonly marks: ReadonlyMap<number, number>;
}

/** One mutant's version of the node that holds it. */
interface Choice {
  readonly mutant: Mutant;
  readonly node: Node;
  readonly kind: HolderKind;
  readonly copy: string;
}

const BOARD = "_oracleBoard";

/** `numbers` has each mutant's switch. A process with no switchboard that loads the file adds its path to `strays`. */
export function instrument(target: Target, numbers: ReadonlyMap<Mutant, number>, strays: string): Instrumented {
  const source = { file: target.path, language: target.language, text: target.source.text };
  const program = parseProgram(source).program!;
  const mutants = [...numbers.keys()].filter((mutant) => mutant.target.path === target.path);
  const probed = mutants.filter(({ site }) => site.probe > LOADED);
  const marks = new Map(probed.map((mutant) => [mutant.site.probe, numbers.size + numbers.get(mutant)!]));
  // The first edit of a probe is the one before its statement.
  const starts = new Map(target.found.probes.toReversed().map(({ number, start }) => [number, start]));
  const marksAt = new Map([...marks].map(([probe, mark]) => [starts.get(probe)!, mark]));
  const bytesWith = (choices: readonly Choice[]): Uint8Array =>
    target.source.edited(withFrame(target, switches(program, choices, numbers, marksAt), strays));
  // One copy that does not parse would take the whole file with it.
  const parsing = (choices: readonly Choice[]): readonly Choice[] => {
    if (choices.length === 0) return choices;
    if (!parseProgram({ ...source, text: new TextDecoder().decode(bytesWith(choices)) }).error) return choices;
    const half = choices.length >> 1;
    return half === 0 ? [] : [...parsing(choices.slice(0, half)), ...parsing(choices.slice(half))];
  };
  const choices = parsing(mutants.flatMap((mutant) => choiceFor(mutant, program, source) ?? []));
  return { bytes: bytesWith(choices), switched: choices.map(({ mutant }) => mutant), marks };
}

/** At the smallest node round the edit that can hold a copy. */
function choiceFor(mutant: Mutant, program: Program, source: CodeSource): Choice | undefined {
  const { start, end, text } = mutant.site;
  // An insertion at a node's edge may belong to what is outside it.
  const margin = start === end ? 1 : 0;
  const holdsEdit = (node: Node): boolean => node.start! + margin <= start && end <= node.end! - margin;
  const path: Node[] = [];
  for (let node: Node | undefined = program; node; node = childrenOf(node).find(holdsEdit)) path.push(node);
  for (let node = path.pop(); node; node = path.pop()) {
    const kind = holderKind(node, path);
    const edited = source.text.slice(node.start!, start) + text + source.text.slice(end, node.end!);
    if (!kind || (kind === "expression" && edited.trim() === "")) continue;
    const copy = onOneLine({ ...source, text: kind === "expression" ? `(${edited});` : `{${edited}}` });
    if (copy === undefined) return undefined;
    return { mutant, node, kind, copy: kind === "expression" ? copy.slice(0, -1) : copy };
  }
  return undefined;
}

/** Insertions alone, in the order in which they nest. Each turn of a loop is counted, so that an endless one is cut. */
function switches(
  program: Program,
  choices: readonly Choice[],
  numbers: ReadonlyMap<Mutant, number>,
  marksAt: ReadonlyMap<number, number>,
): Edit[] {
  const byNode = Map.groupBy(choices, ({ node }) => node);
  const edits: Edit[] = [];
  const visit = (node: Node, parent: Node): void => {
    const here = byNode.get(node) ?? [];
    const isOn = ({ mutant }: Choice): string => `${BOARD}().on(${numbers.get(mutant)})`;
    const wrappings: (readonly [string, string])[] = [];
    const probing = marksAt.has(node.start!) && wrappingOf(node, parent);
    if (probing) wrappings.push([`${probing[0]}${BOARD}().on(${marksAt.get(node.start!)})${probing[1]}`, probing[2]]);
    if (LOOP.test(parent.type) && "body" in parent && parent.body === node) {
      wrappings.push([`{${BOARD}().step();`, "}"]);
    }
    if (here[0]?.kind === "expression") {
      wrappings.push([`(${here.map((choice) => `${isOn(choice)} ? ${choice.copy} : `).join("")}(`, "))"]);
    } else if (here.length > 0) {
      wrappings.push([`{${here.map((choice) => `if (${isOn(choice)}) ${choice.copy} else `).join("")}{`, "}}"]);
    }
    for (const [text] of wrappings) edits.push(insertion(node.start!, text));
    for (const child of childrenOf(node).sort((a, b) => a.start! - b.start!)) visit(child, node);
    for (const [, text] of wrappings.toReversed()) edits.push(insertion(node.end!, text));
  };
  visit(program, program);
  return edits;
}

/** Adds the marks round the module's loading, and the way to the switchboard, which is hoisted. */
function withFrame({ path, source, found }: Target, edits: readonly Edit[], strays: string): Edit[] {
  const startsAt = found.probes.find(({ number }) => number === STARTED)!.start;
  const loadedAt = found.probes.find(({ number }) => number === LOADED)!.start;
  const name = JSON.stringify(path);
  const definition = `
var ${BOARD}Found;
function ${BOARD}() { return ${BOARD}Found || (${BOARD}Found = globalThis.__oracleBoard || ${BOARD}Missing()); }
function ${BOARD}Missing() {
  (globalThis.process.getBuiltinModule || require)("fs").appendFileSync(${JSON.stringify(strays)}, ${name} + "\\n");
  return { on() { return false; }, step() {}, loading() {}, loaded() {} };
}
`;
  const loaded = `;${BOARD}().loaded(${name});`;
  const end = source.text.length;
  return [
    insertion(startsAt, `;${BOARD}().loading(${name});`),
    ...loadedAt < end ? [insertion(loadedAt, loaded)] : [],
    ...edits,
    insertion(end, `\n${loaded}${definition}`),
  ];
}

function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}
