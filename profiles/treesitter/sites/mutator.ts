/** Walks a compiled language's tree for its mutation sites, and puts a probe before each statement. */
import { sha256 } from "../../../app/system/hash.ts";
import type { CodeSource, Mutator } from "../../profile.ts";
import { type Edit, isDefault, LOADED, type MutableFile, type Probe, type Site, STARTED } from "../../site.ts";
import { lineCount } from "../../text.ts";
import { firstError } from "../gaps.ts";
import { loadGrammars, parse } from "../parse.ts";
import type { Change, Dialect } from "./dialect.ts";
import { changesAt } from "./operators.ts";
import { Syntax } from "./syntax.ts";

export function mutatorOf(dialect: Dialect): Mutator {
  const defining = (file: MutableFile, text: string, sink?: { path: string; label: string }): Edit[] => {
    const [first, last] = dialect.definition(probeName(text), sink);
    return [
      { start: file.definitionAt, end: file.definitionAt, text: first },
      { start: text.length, end: text.length, text: `\n${last}\n` },
    ];
  };
  return {
    async find(sources) {
      await loadGrammars(sources);
      return sources.map((source) => mutableFile(source, dialect));
    },
    reporting: (file, text, path, label) => defining(file, text, { path, label }),
    raising: (file, text) => defining(file, text),
    comment: "// oracle",
    failures: dialect.failures,
  };
}

/** The files of a package share their names, so each has a probe of its own. */
function probeName(text: string): string {
  return `oracle${sha256(text).slice(0, 8)}`;
}

function mutableFile({ language, text }: CodeSource, dialect: Dialect): MutableFile {
  const tree = parse(language, text);
  const cursor = tree.walk();
  try {
    if (!tree.rootNode.hasError) return sitesUnder(new Syntax(cursor, text), dialect);
    return { error: firstError(tree.rootNode, lineCount(text)), sites: [], probes: [], definitionAt: 0 };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function sitesUnder(root: Syntax, dialect: Dialect): MutableFile {
  const name = probeName(root.source);
  const facts = { dialect, textNames: new Set(dialect.textNames(root).map(({ text }) => text)) };
  const sites = new Map<string, Site>();
  const probes: Probe[] = [];

  const visit = (node: Syntax, outer: number, isInMessage: boolean): void => {
    if (dialect.isLeftAlone(node)) return;
    // A constant is worked out by the compiler, though control never passes its place.
    let probe = /^(const_declaration|(const|static)_item)$/.test(node.type) ? STARTED : outer;
    if (dialect.takesProbe(node)) {
      probe = LOADED + 1 + probes.length;
      probes.push({ start: node.start, end: node.start, text: dialect.probe(name, probe), number: probe });
    }
    const isLogged = isInMessage || dialect.isLog(node.type === "expression_statement" ? node.named[0] : node);
    const isMessage = (change: Change): boolean =>
      isLogged || (change.operator === "texto" && isInError(node, dialect));
    const before = probes.length;
    for (const child of node.named) visit(child, probe, isLogged);
    for (const change of changesAt(node, facts)) {
      const set = isMessage(change) ? "messages" : isDefault(change.operator) ? undefined : "all";
      const own = change.operator === "cuerpo" ? probes[before]?.number ?? probe : probe;
      sites.set(`${change.operator}:${change.anchor}`, { ...change, probe: own, set });
    }
  };
  visit(root, STARTED, false);
  return { sites: [...sites.values()], probes, definitionAt: dialect.definitionAt(root) };
}

function isInError(node: Syntax | undefined, dialect: Dialect): boolean {
  if (!node || node.type === "block") return false;
  return (/^argument(s|_list)$/.test(node.type) && dialect.isError(node.parent!)) || isInError(node.parent, dialect);
}
