/** The keys of a contract's front matter, each beside what the format expects of it. */
import type { Relations } from "../../catalogs/gate/embedded.ts";
import { BUDGET_KEYS, BUDGET_METRICS, type Contract } from "./contract.ts";
import { atKey } from "./facts.ts";

/** By type; `!` marks a required key. One of type `libre` may hold anything. */
const COMMON = { texto: "task! intent! issue test_cwd tests_sha256", booleano: "require_issue require_test_approval" };
const KEYS = {
  function: [COMMON, {
    texto: "target! signature! tests! test_command! language",
    mapa: "budget!",
    entero: `target_line ${BUDGET_KEYS.map((key) => `budget.${key}`).join(" ")}`,
    lista: "deps_allowed frozen_files",
    booleano: "enforce_deps pure forbid_mutable_defaults forbid_bare_except forbid_assert forbid_none_eq",
    libre: "forbids type",
  }],
  group: [COMMON, {
    texto: "integration_test_command! integration_tests",
    lista: "children! conforms_to produces frozen_files",
  }],
};
const OF_KDD = { lista: "touch_only!" };
const BLANK_IS_ABSENT = ["test_cwd", "tests_sha256", "integration_tests"];

export function keyRows(contract: Contract): Relations["contrato_clave"][] {
  const isAsked = (key: string): boolean =>
    !key.startsWith("budget.") || typeOf(contract.data.budget ?? undefined) === "mapa";
  const expectations = [...KEYS[contract.kind], ...contract.isKdd ? [OF_KDD, { ausente: unknownCaps(contract) }] : []];
  return expectations.flatMap(Object.entries).flatMap(([expected, keys]: string[]) =>
    keys.split(" ").filter(Boolean).filter(isAsked).map((written) => {
      const key = written.replace("!", "");
      const path = key.split(".");
      const value = path.reduce<unknown>((holder, name) => Object(holder)[name], contract.data) ?? undefined;
      const type = value === "" && BLANK_IS_ABSENT.includes(key) ? "ausente" : typeOf(value);
      return {
        ...atKey(contract, ...path),
        clave: key,
        tipo: type,
        esperado: expected === "libre" ? type : expected,
        obligatoria: written.endsWith("!"),
        valor: typeof value === "string" ? value.trim() : JSON.stringify(value) ?? "",
      };
    })
  );
}

/** KDD lets a budget leave out any cap, so a misspelt one would go unnoticed. */
function unknownCaps({ data }: Contract): string {
  const keys = typeOf(data.budget ?? undefined) === "mapa" ? Object.keys(data.budget!) : [];
  return keys.filter((key) => !Object.hasOwn(BUDGET_METRICS, key)).map((key) => `budget.${key}`).join(" ");
}

function typeOf(value: unknown): string {
  if (typeof value === "string") return value.trim() === "" ? "en_blanco" : "texto";
  if (typeof value === "number") return Number.isInteger(value) ? "entero" : "decimal";
  if (Array.isArray(value)) return value.every((item) => typeOf(item) === "texto") ? "lista" : "lista_mixta";
  return value === undefined ? "ausente" : typeof value === "boolean" ? "booleano" : "mapa";
}
