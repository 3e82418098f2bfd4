/** What lint observes of a contract. Nothing here reads the disk, so it works on text alone. */
import { shownPath } from "../../app/system/files.ts";
import { wordedAs } from "../../app/verdict/facts.ts";
import type { Rows } from "../../catalogs/gate/embedded.ts";
import { INSPECTED_LANGUAGES, type InspectedFile, inspectSources } from "../../profiles/inspection.ts";
import { languageNamed, languageOfFile } from "../../profiles/mod.ts";
import { listed } from "../../report/messages.ts";
import type { Contract } from "./contract.ts";
import { atKey } from "./facts.ts";
import { keyRows } from "./keys.ts";
import { sectionRows } from "./sections.ts";
import { type Declared, declaredBy } from "./signature.ts";

interface Linted {
  readonly facts: Rows;
  readonly declared?: Declared;
  readonly tests?: InspectedFile;
}

/** Without `testCode`, the tests are not looked at. */
export async function senseContract(contract: Contract, testCode: string | undefined): Promise<Linted> {
  const { file, fault, signature, budget } = contract;
  const error = wordedAs("error", listed([fault?.message, fault?.help].flatMap((each) => each ?? []), "; "));
  const head = { contrato_cabecera: [{ archivo: file, linea: fault?.span?.line ?? 1, ...error }] };
  if (fault) return { facts: head };
  const [declared, tests] = await Promise.all([
    signature === undefined ? undefined : declaredBy(signature, contract.language),
    inspectTests(contract, testCode),
  ]);
  const lines = contract.text.split("\n").map((line, at) => ({ archivo: file, linea: at + 1, texto: line.trim() }));
  const pending = lines.filter(({ texto }) => texto.includes("TODO"));
  const contrato_kdd = contract.isKdd ? [{ archivo: file, raiz: shownPath(contract.base) }] : [];
  const common = { ...head, contrato_clave: keyRows(contract), contrato_pendiente: pending, contrato_kdd };
  if (contract.kind === "group") return { facts: common, tests };
  const facts = {
    ...common,
    contrato_seccion: sectionRows(contract),
    contrato_presupuesto: Object.entries(budget).map(([clave, valor]) => ({
      ...atKey(contract, "budget", clave),
      clave,
      valor,
    })),
    ...declared && {
      contrato_firma: [{
        ...atKey(contract, "signature"),
        firma: signature!,
        analizador: declared.parser,
        error: declared.error,
        parametros: declared.parameters.length,
        limite: budget.params_max ?? -1,
      }],
    },
    ...testFacts(contract, testCode, declared?.name ?? "", tests),
  };
  return { facts, declared, tests };
}

async function inspectTests(contract: Contract, text: string | undefined): Promise<InspectedFile | undefined> {
  if (contract.tests === undefined || !text) return undefined;
  const language = languageOfFile(contract.tests) ??
    (/\.\w+$/.test(contract.tests) ? undefined : languageNamed(contract.language));
  if (!language || !INSPECTED_LANGUAGES.includes(language)) return undefined;
  return (await inspectSources([{ file: shownPath(contract.tests), language, text }]))[0];
}

function testFacts(contract: Contract, text: string | undefined, name: string, inspected?: InspectedFile): Rows {
  if (contract.tests === undefined || text === undefined) return {};
  const place = { ...atKey(contract, "tests"), pruebas: shownPath(contract.tests) };
  const mentions = name === "" ? 0 : text.split(name).length - 1;
  return {
    contrato_pruebas: [{ ...place, funcion: name, caracteres: text.trim().length, menciones: mentions }],
    ...inspected && !inspected.error &&
      { contrato_aserciones: [{ ...place, aserciones: inspected.assertions.length }] },
  };
}
