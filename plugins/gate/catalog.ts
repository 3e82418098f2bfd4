/** The gate's measures under the names that contracts' users know: lint's `tc-*` rules, and the stages. */
import type { CatalogFiles } from "../../app/verdict/facts.ts";
import { EMBEDDED } from "../../catalogs/gate/embedded.ts";

function measuresWhere(isWanted: (path: string) => boolean): CatalogFiles {
  return Object.fromEntries(Object.entries(EMBEDDED).filter(([path]) => isWanted(path)));
}

/** A measure in `avisos/` warns, and fails nothing. */
export const WARNINGS = measuresWhere((path) => path.includes("/avisos/"));
export const MEASURES = measuresWhere((path) => !path.includes("/avisos/"));

/** These say who may change the others, so no project shadows or replaces them. */
export const FIXED_MEASURES = ["gate.contrato_firmado", "gate.terminos_firmados", "gate.ajustes_aprobados"];

/** Each lint measure's rule, then the fields that explain a witness. */
export const RULES: Readonly<Record<string, readonly string[]>> = {
  "gate.cabecera_legible": ["tc-required", "error"],
  "gate.claves_obligatorias": ["tc-required", "clave"],
  "gate.claves_bien_tipadas": ["tc-schema", "clave", "tipo", "esperado"],
  "gate.intencion_atomica": ["tc-intent-atomic", "valor"],
  "gate.objetivo_unico": ["tc-target-atomic", "valor"],
  "gate.issue_bien_escrito": ["tc-issue-ref", "valor"],
  "gate.grupo_con_hijos": ["tc-group-children", "clave"],
  "gate.firma_valida": ["tc-signature-valid", "firma", "error", "parametros", "limite"],
  "gate.presupuesto_sensato": ["tc-budget-sane", "clave", "valor"],
  "gate.pruebas_presentes": ["tc-tests-frozen", "pruebas", "caracteres", "funcion", "menciones"],
  "gate.pruebas_con_aserciones": ["tc-tests-assert", "pruebas"],
  "gate.secciones_en_orden": ["tc-sections", "seccion", "presente"],
  "gate.ejemplos_suficientes": ["tc-sections", "ejemplos"],
  "gate.regla_de_parada": ["tc-stop-rule", "seccion"],
  "gate.andamio_completado": ["tc-scaffold", "texto"],
  "gate.firma_con_analizador": ["tc-signature-generic", "firma"],
  "gate.pocos_parametros": ["tc-budget-sane", "clave", "valor"],
  "gate.presupuesto_completo": ["tc-budget-missing", "clave"],
  "gate.sin_algoritmo": ["tc-no-algorithm", "seccion"],
  "gate.dependencias_declaradas": ["tc-deps-declared", "clave"],
  "gate.issue_exigido": ["tc-issue-ref", "clave"],
  "gate.huella_exigida": ["tc-approval-unused", "clave"],
  "gate.comando_sin_shell": ["tc-no-shell", "valor"],
};

/** A wrong type under one of these keys has a rule of its own. */
export const RULE_OF_KEY: Readonly<Record<string, string>> = {
  test_command: "tc-test-command",
  language: "tc-language",
  issue: "tc-issue-ref",
  target: "tc-target-atomic",
  children: "tc-group-children",
  integration_test_command: "tc-integration-command",
  conforms_to: "tc-group-specs",
  produces: "tc-group-specs",
};

export type Verdict = "PASS" | "FAIL" | "INVALID";
type Stage = readonly [name: string, verdict: Verdict, ...measures: string[]];

/** While one of these fails, the contract's command is not run. */
export const OPENING_STAGES: readonly Stage[] = [
  ["contract", "INVALID", ...Object.keys(RULES), "gate.chequeos_posibles"],
  ["test-approval", "INVALID", "gate.pruebas_aprobadas"],
  ["contract-signature", "INVALID", ...FIXED_MEASURES],
  ["integration-contract", "INVALID", "gate.hijos_presentes"],
];

/** In the order in which they name the verdict. In a group, `gate1-tests` is called `integration-tests`. */
export const STAGES: readonly Stage[] = [
  ...OPENING_STAGES,
  ["integration-children", "FAIL", "gate.hijos_pasan"],
  ["integration-spec", "FAIL", "gate.specs_legibles"],
  ["gate1-tests", "INVALID", "gate.fuentes_legibles", "gate.comando_ejecutable"],
  ["gate1-tests", "FAIL", "gate.pruebas_pasan", "gate.corrio_alguna_prueba", "gate.congelados_intactos"],
  ["gate3-annotations", "FAIL", "gate.anotaciones_definidas"],
  ["gate-signature", "FAIL", "gate.firma_implementada"],
  ["gate-purity", "FAIL", "gate.funcion_pura"],
  ["gate-mutdef", "FAIL", "gate.sin_defaults_mutables"],
  ["gate-bareexcept", "FAIL", "gate.sin_capturas_ciegas"],
  ["gate-assert", "FAIL", "gate.sin_assert"],
  ["gate-nonecmp", "FAIL", "gate.sin_igualdad_con_nulo"],
  ["gate-deps", "FAIL", "gate.dependencias_permitidas"],
  ["gate2-complexity", "INVALID", "gate.funcion_sin_ambiguedad"],
  ["gate2-complexity", "FAIL", "gate.funcion_presente", "gate.dentro_del_presupuesto"],
  ["contract-softened", "FAIL", "gate.presupuesto_no_sube_con_el_codigo"],
  ["contract-deleted", "FAIL", "gate.contratos_conservados"],
  ["trusted-keys", "FAIL", "gate.claves_conservadas"],
];

const CODE_FIELDS: Readonly<Record<string, readonly string[]>> = {
  "gate.pruebas_pasan": ["comando", "fin", "codigo"],
  "gate.comando_ejecutable": ["comando", "salida"],
  "gate.corrio_alguna_prueba": ["comando", "pruebas"],
  "gate.hijos_presentes": ["hijo"],
  "gate.hijos_pasan": ["hijo", "veredicto", "etapa"],
};

/** What text shows of each measure's witnesses. */
export const SHOWN_FIELDS = {
  ...Object.fromEntries(Object.entries(RULES).map(([id, [, ...fields]]) => [id, fields])),
  ...CODE_FIELDS,
};

/** The stages that `gate attest` can excuse: those whose measure looks for an exception. */
export function excusableStages(): string[] {
  return Object.values(MEASURES).flatMap((text) => /e\.etapa == "([\w-]+)"/.exec(text)?.[1] ?? []).sort();
}
