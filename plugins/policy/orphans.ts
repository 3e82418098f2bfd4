/** Code that is no contract's target, in the languages that the contracts use. */
import { shownPath } from "../../app/system/files.ts";
import { isTestFile } from "../../app/test_files.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { Seen } from "./observation.ts";
import { type Audited, inspectFiles } from "./sources.ts";

const SUPPORT = /(^|\/)__init__\.py$|\.(pyi|d\.[cm]?ts|config\.[cm]?[jt]s)$/;

function familyOf(path: string): string | undefined {
  return languageOfFile(path)?.replace(/^(tsx|javascript)$/, "typescript");
}

export async function observeOrphans({ tree, contracts }: Audited): Promise<Seen> {
  const targets = contracts.flatMap(({ target }) => target ?? []), tests = new Set(contracts.map((it) => it.tests));
  const families = new Set(targets.length > 0 ? targets.flatMap((path) => familyOf(path) ?? []) : ["python"]);
  const modules = tree.matching(["**"]).filter((file) => families.has(familyOf(file)!)).map((file) => {
    const path = tree.pathOf(file), contratos = targets.filter((target) => target === path).length;
    const papel = tests.has(path) || isTestFile(file) ? "prueba" : SUPPORT.test(file) ? "soporte" : "codigo";
    return { file, path, contratos, papel };
  });
  const loose = modules.filter(({ papel, contratos }) => papel === "codigo" && contratos === 0);
  (await inspectFiles(loose.map(({ path }) => path))).forEach(({ isPureData }, at) => {
    if (isPureData) loose[at].papel = "datos";
  });
  return {
    facts: {
      politica_modulo: modules.map(({ path, papel, contratos }) => ({ archivo: shownPath(path), papel, contratos })),
    },
    json: {
      py_files: modules.filter(({ papel }) => papel === "codigo" || papel === "datos").length,
      contracts: targets.length,
      orphans: loose.filter(({ papel }) => papel === "codigo").map(({ file }) => file),
    },
  };
}
