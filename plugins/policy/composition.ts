/** Targets that import other targets, and what tests the two together. */
import { basename, dirname, extname, join, sep } from "node:path";
import { entryAt, relativePath, shownPath } from "../../app/system/files.ts";
import type { InspectedFile, InspectedImport } from "../../profiles/inspection.ts";
import { messages } from "./messages.ts";
import type { Seen } from "./observation.ts";
import type { Audited } from "./sources.ts";

const SCRIPT_ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
const MOCKING_MODULE = /(^|[./])mock(\.ts)?$|^(sinon|pytest_mock|testdouble)$/;

export function observeComposition({ tree, contracts, inspected }: Audited): Seen {
  const functions = contracts.filter(({ kind }) => kind === "function");
  const targets = [...new Set(functions.flatMap(({ target }) => target ?? []))];
  const composers = functions.flatMap((contract) => {
    const { target = "", tests = "", path } = contract, file = inspected.get(target), lines = new Map<string, number>();
    for (const each of file?.imports.filter(({ isTypeOnly }) => !isTypeOnly) ?? []) {
      const reached = targetsReached(each, target, file!.language === "python", targets);
      for (const other of reached) if (other !== target && !lines.has(other)) lines.set(other, each.line);
    }
    const backing = {
      grupos: contracts.filter(({ children }) => children.includes(path)).length,
      hay_pruebas: entryAt(tests, true)?.isFile ?? false,
      mocks: mocksIn(inspected.get(tests)),
    };
    return lines.size > 0 ? [{ contract, target, lines, backing }] : [];
  });
  const ungated = composers.filter(({ backing }) => backing.grupos === 0).map(({ contract, lines, backing }) => ({
    contract: relativePath(tree.root, contract.path),
    composes: [...lines.keys()].map((path) => basename(path, extname(path))).sort(),
    behavior_verified: backing.hay_pruebas && backing.mocks === 0,
  }));
  return {
    facts: {
      politica_composicion: composers.flatMap(({ contract, target, lines, backing }) =>
        [...lines].map(([other, linea]) => ({
          archivo: shownPath(target),
          linea,
          contrato: contract.file,
          importa: shownPath(other),
          ...backing,
        }))
      ),
    },
    lines: ungated.filter((each) => each.behavior_verified)
      .map(({ contract, composes }) => ({ tone: "quiet", text: messages.ungrouped(contract, composes.join(", ")) })),
    json: {
      functions: functions.length,
      groups: contracts.length - functions.length,
      ungated_composition: ungated,
      behavior_unverified: ungated.filter((each) => !each.behavior_verified),
    },
  };
}

function mocksIn(tests?: InspectedFile): number {
  const imports = tests?.imports.filter(({ specifier, names }) =>
    MOCKING_MODULE.test(specifier) || (specifier === "unittest" && names.includes("mock"))
  );
  return (tests?.mocks.length ?? 0) + (imports?.length ?? 0);
}

/** What is beside the importer wins. Else the import path is unknown, and any target that ends like the module counts. */
function targetsReached(from: InspectedImport, importer: string, isPython: boolean, targets: string[]): string[] {
  if (from.origin === "computed" || (!isPython && from.origin !== "relative")) return [];
  return (isPython ? pythonModules(from) : [scriptModule(from.specifier)]).flatMap((spellings) => {
    const beside = spellings.map((each) => join(dirname(importer), each)).find((each) => entryAt(each, true)?.isFile);
    if (beside || from.specifier.startsWith(".") || from.origin === "standard") {
      return targets.filter((target) => target === beside);
    }
    return targets.filter((target) => spellings.some((each) => target.endsWith(join(sep, each))));
  });
}

/** The files that each module could be: the one named, and each name taken from it. */
function pythonModules({ specifier, names }: InspectedImport): string[][] {
  const [, dots, rest] = /^(\.*)(.*)$/.exec(specifier)!;
  const base = join("../".repeat(Math.max(0, dots.length - 1)), ...rest.split("."));
  return [base, ...names.map((name) => join(base, name))].map((path) => [`${path}.py`, join(path, "__init__.py")]);
}

function scriptModule(specifier: string): string[] {
  const path = specifier.replace(/^([@~]\/|#)/, ""), stem = path.replace(/\.[cm]?jsx?$/, "");
  return [path, ...[stem, `${path}/index`].flatMap((each) => SCRIPT_ENDINGS.map((ending) => each + ending))];
}
