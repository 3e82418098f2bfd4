import type { Rows } from "../../../../catalogs/check/embedded.ts";
import { alwaysEqual } from "../../../../profiles/shortcuts/always_equal.ts";
import { namedFunctions, onlyRaises, type Stub, stubOf } from "../../../../profiles/shortcuts/stubs.ts";
import { swallowedErrors } from "../../../../profiles/shortcuts/swallowed.ts";
import { testDetections } from "../../../../profiles/shortcuts/test_detection.ts";
import { qualifiedName } from "../../../../profiles/shortcuts/walk.ts";
import { brought, type Pair, placeOf, type RowsOf, type Version } from "./versions.ts";

const FORMS = { catch: "captura", suppress: "suppress", promise: "promesa", entry: "entrada", finally: "finally" };
const SEQUELS = { success: "exito", value: "mismo_valor", continues: "sigue" };
const RESULTS = { constant: "constante", input: "entrada", nothing: "nada" };

export function shortcuts(pairs: readonly Pair[], product: readonly Pair[]): Rows {
  const detections = brought(
    pairs,
    (version) => version.detections ?? testDetections(version),
    ({ signal, guardsStartUp = false }) => `${signal} ${guardsStartUp}`,
  );
  const swallowed = brought(
    product,
    swallowedErrors,
    ({ isBroad, then, form }) => `${isBroad} ${then === "success"} ${form === "entry"}`,
  );
  return {
    diff_detecta_test: detections.map((found) => ({
      ...placeOf(found),
      indicio: found.signal,
      guarda_el_arranque: found.guardsStartUp ?? false,
      en_el_producto: found.pair.isProduct,
    })),
    diff_siempre_igual: brought(pairs, alwaysEqual, ({ means }) => means)
      .map((found) => ({
        ...placeOf(found),
        nombre: found.owner,
        medio: found.means,
        en_el_producto: found.pair.isProduct,
      })),
    diff_error_tragado: swallowed.map((found) => ({
      ...placeOf(found),
      funcion: found.owner,
      forma: FORMS[found.form],
      despues: SEQUELS[found.then],
      lo_registra: found.logs,
      en_bucle: found.isInLoop,
      con_motivo: found.hasComment,
    })),
    diff_funcion_hueca: hollowFunctions(product),
  };
}

function stubsIn(version: Version): Stub[] {
  return namedFunctions(version).flatMap((fn) => stubOf(fn, version) ?? []);
}

function hollowFunctions(pairs: readonly Pair[]): RowsOf<"diff_funcion_hueca"> {
  const now = pairs.flatMap((pair) => stubsIn(pair.after).map((stub) => ({ ...stub, pair })));
  if (now.length === 0) return [];
  const keyOf = ({ result, gives, parameters }: Stub): string => `${gives === "input" ? gives : result} ${parameters}`;
  const earlier = Map.groupBy(
    pairs.flatMap((pair) => namedFunctions(pair.before).map((fn) => ({ pair, fn, stub: stubOf(fn, pair.before) }))),
    ({ fn }) => qualifiedName(fn),
  );
  const names = new Set(now.map(({ name }) => name));
  const renamed = Map.groupBy([...earlier].flatMap(([name, all]) => names.has(name) ? [] : all[0].stub ?? []), keyOf);
  return now.flatMap((stub) => {
    // Its earlier self is in this file, or in one from which it moved.
    const namesakes = (earlier.get(stub.name) ?? []).filter(({ pair }) =>
      pair === stub.pair || !namedFunctions(pair.after).some((fn) => qualifiedName(fn) === stub.name)
    );
    if (namesakes.some((old) => old.stub && (stub.doesWork || !old.stub.doesWork))) return [];
    const isGutted = namesakes.length === 1 && !onlyRaises(namesakes[0].fn);
    if (!isGutted && (stub.doesWork || stub.pair.before.error || renamed.get(keyOf(stub))?.pop())) return [];
    return [{
      ...placeOf(stub),
      funcion: stub.name,
      devuelve: stub.result,
      clase: RESULTS[stub.gives],
      antes_trabajaba: isGutted,
      parametros: stub.parameters,
      es_gancho: stub.isHook,
      con_pendiente: stub.hasTodo,
    }];
  });
}
