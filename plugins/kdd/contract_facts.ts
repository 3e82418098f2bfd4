/** What KDD asks of a task contract before anything runs: keys, paths, seal, budget, perimeter and sections. */
import { dirname, resolve } from "node:path";
import type { FrontMatter } from "../../app/contracts/front_matter.ts";
import { kddRootOf, patternCovering, rootsAbove, sealOf } from "../../app/contracts/kdd.ts";
import { entryAt, relativePath } from "../../app/system/files.ts";
import type { Relations, Rows } from "../../catalogs/kdd/embedded.ts";
import { sectionsOf } from "../docs/mod.ts";
import { headRow, keyRows, type KnowledgeNode, shapeOf, written } from "./node.ts";

const KEYS = "type task intent target signature test_command budget tests touch_only deps_allowed forbids".split(" ");
const SECTIONS = ["Intent", "Interface", "Invariants", "Examples", "Do / Don't", "Tests", "Constraints"];

interface Contract extends KnowledgeNode {
  readonly matter: FrontMatter;
  readonly format: "kdd" | "ccdd";
  /** Where its paths start. */
  readonly root: string;
}

export function contractFacts(nodes: readonly KnowledgeNode[]): Rows {
  const contracts = nodes.flatMap((node) => node.matter ? [contractOf(node, node.matter)] : []);
  return {
    kdd_contrato: [
      ...nodes.filter(({ matter }) => !matter).map((node) => ({ ...headRow(node), formato: "" })),
      ...contracts.map((contract) => ({ ...headRow(contract), formato: contract.format })),
    ],
    kdd_termino: contracts.flatMap((each) => keyRows(each, KEYS).map((row) => ({ ...row, formato: each.format }))),
    kdd_ruta: contracts.flatMap(pathRows),
    kdd_sello: contracts.map(sealRow),
    kdd_tope: contracts.flatMap(capRows),
    kdd_perimetro: contracts.flatMap(perimeterRows),
    kdd_seccion: contracts.flatMap(sectionRows),
  };
}

/** ccdd-gate's repository keeps an older kind of contract: no `touch_only`, and paths from the contract's folder. */
function contractOf(node: KnowledgeNode, matter: FrontMatter): Contract {
  const { data } = matter;
  const folder = dirname(node.path);
  const root = kddRootOf(data, node.path);
  const isOlder = !root && !("touch_only" in data) && isFile(resolve(folder, written(data.tests)));
  if (isOlder) return { ...node, matter, format: "ccdd", root: folder };
  return { ...node, matter, format: "kdd", root: root ?? rootsAbove(folder).at(0) ?? folder };
}

function isFile(path: string): boolean {
  return entryAt(path, true)?.isFile === true;
}

function atKey({ file, matter }: Contract, ...keys: string[]): { archivo: string; linea: number } {
  return { archivo: file, linea: matter.lineOf(...keys) };
}

function pathRows(contract: Contract): Relations["kdd_ruta"][] {
  return ["target", "tests"].flatMap((key) => {
    const path = written(contract.matter.data[key] ?? "");
    const row = { ...atKey(contract, key), clave: key, ruta: path, es_archivo: isFile(resolve(contract.root, path)) };
    return path === "" ? [] : [row];
  });
}

function sealRow(contract: Contract): Relations["kdd_sello"] {
  const { data } = contract.matter;
  const tests = resolve(contract.root, written(data.tests));
  return {
    ...atKey(contract, "tests_sha256"),
    formato: contract.format,
    sello: written(data.tests_sha256 ?? ""),
    actual: isFile(tests) ? sealOf(tests) : "",
  };
}

function capRows(contract: Contract): Relations["kdd_tope"][] {
  const { budget } = contract.matter.data;
  const caps = shapeOf(budget) === "mapa" ? Object.entries(budget!) : [];
  return caps.map(([key, cap]) => ({ ...atKey(contract, "budget", key), clave: key, valor: written(cap) }));
}

function perimeterRows(contract: Contract): Relations["kdd_perimetro"][] {
  const { root, matter: { data } } = contract;
  if (shapeOf(data.touch_only) !== "lista") return [];
  const [target, tests] = [data.target, data.tests]
    .map((path) => shapeOf(path) === "texto" ? relativePath(root, resolve(root, written(path))) : "");
  const patterns = data.touch_only as string[];
  return [{
    ...atKey(contract, "touch_only"),
    objetivo: target,
    pruebas: tests,
    patron_del_objetivo: target && patternCovering(target, patterns),
    patron_de_las_pruebas: tests && patternCovering(tests, patterns),
  }];
}

function sectionRows({ file, matter: { body, bodyLine } }: Contract): Relations["kdd_seccion"][] {
  const sections = sectionsOf({ file, text: body }, 2);
  return SECTIONS.map((name) => {
    // Editors curl the apostrophe.
    const found = sections.find(({ title }) => title.replace("’", "'") === name);
    const text = found?.text ?? "";
    return {
      archivo: file,
      linea: bodyLine + (found?.line ?? 1) - 1,
      seccion: name,
      presente: found !== undefined,
      items: text.match(/^[ \t]*-[ \t]/gm)?.length ?? 0,
      texto: text.trim(),
    };
  });
}
