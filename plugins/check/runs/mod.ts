/** What is learnt by running the change's code. All of it runs in copies. */
import type { Context } from "../../../app/plugin/plugin.ts";
import { hasFailed } from "../../../app/test_runs/model.ts";
import type { Rows } from "../../../catalogs/check/embedded.ts";
import type { ReadChange } from "../change.ts";
import { isMadeElsewhere } from "../generated.ts";
import { words } from "../messages.ts";
import { cross, type Crossed, passing } from "./cross.ts";
import { mutantRows } from "./mutants.ts";
import { newTestRows } from "./regression.ts";
import { isOfSuite, isProduct, RUNNER_LANGUAGES } from "./sources.ts";
import { Workshop } from "./workshop.ts";

export interface RunSettings {
  readonly test?: string;
  readonly budget?: number;
  readonly jobs?: number;
}

const NOTHING: Rows = {
  diff_suite: [],
  diff_fallo: [],
  diff_sin_juicio: [],
  diff_presupuesto: [],
  diff_test_roto: [],
  diff_fallo_acallado: [],
  diff_test_nuevo: [],
  diff_mutante: [],
  diff_funcion_nueva: [],
};

export async function runChange(
  change: ReadChange,
  settings: RunSettings,
  { progress, signal }: Context,
): Promise<Rows[]> {
  const { test, budget, jobs = navigator.hardwareConcurrency } = settings;
  // Asking for the signal makes an interrupt wait for our cleaning up, so it comes before any file is made.
  signal.throwIfAborted();
  using shop = await Workshop.open(change, test);
  const pairs = await shop.suites();
  const all: Crossed[] = [];
  for (const pair of pairs) {
    progress.status(words.running(pair.now.runner, pair.now.folder));
    all.push(await cross(shop, pair, jobs));
  }
  const found = [NOTHING, ...all.map((each) => isSpare(each, all) ? spareRows(each) : each.rows)];
  const passed = all.flatMap(({ now }) => passing(now)).length;
  const status = (done: number, of: number): void => progress.status(words.mutating(done, of));
  const withTests = all.filter(({ now }) => passing(now).length > 0);
  for (const family of Map.groupBy(withTests, ({ pair }) => RUNNER_LANGUAGES[pair.now.runner].join()).values()) {
    const newTests = await newTestRows(shop, family);
    const hasIdleTests = newTests.some(({ tests_que_notan_el_cambio }) => tests_que_notan_el_cambio === 0);
    const mutated = await mutantRows(shop, family, { jobs, budget, status, hasIdleTests });
    const survivors = (mutated.diff_mutante ?? []).filter(({ en_linea_cambiada, ahora }) =>
      en_linea_cambiada && (ahora === "survived" || ahora === "unreached")
    );
    found.push(
      ...withoutUnproven(mutated, family, shop),
      { diff_test_nuevo: newTests.map((row) => ({ ...row, sobrevivientes: survivors.length })) },
    );
  }
  const outside = shop.sources.filter((file) =>
    file.after !== undefined &&
    (isMadeElsewhere(file) || !isProduct(file.path) || !pairs.some((pair) => isOfSuite(file.path, pair.now)))
  );
  return [...found, {
    diff_corrida: [{ suites: pairs.length, pasaron: passed }],
    diff_sin_mirar: outside.map(({ path }) => ({
      archivo: path,
      motivo: "no se mutó: es generado, no es código del producto, o ninguna suite lo abarca",
      motivo_en: "not mutated: it is generated, it is not the product's code, or no suite takes it in",
    })),
  }];
}

/** A step of a test script that selects no test, as on the base, beside another step of that runner that does. */
function isSpare({ pair, now, oldTests, rows }: Crossed, all: readonly Crossed[]): boolean {
  const isEmpty = [now, oldTests].every(({ ending, tests }) => ending === "reported" && tests.length === 0);
  const isKin = (other: Crossed): boolean =>
    other.pair.now.runner === pair.now.runner && other.pair.now.folder === pair.now.folder;
  return isEmpty && rows.diff_suite?.[0].pasaron_antes === 0 &&
    all.some((other) => isKin(other) && passing(other.now).length > 0);
}

function spareRows({ rows }: Crossed): Rows {
  return {
    diff_sin_mirar: rows.diff_suite?.map(({ archivo, comando }) => ({
      archivo,
      motivo: `«${comando}» no elige ningún test, y en la base tampoco`,
      motivo_en: `\`${comando}\` selects no test, and none on the base`,
    })),
  };
}

/** A changed file of tests that does not load may be the one that holds the new code. */
function withoutUnproven(mutated: Rows, family: readonly Crossed[], shop: Workshop): Rows[] {
  const unloaded = family.flatMap(({ now }) => now.tests).find((test) =>
    test.name === "" && hasFailed(test) && shop.tests.some(({ path }) => path === test.file)
  );
  if (!unloaded || !mutated.diff_funcion_nueva?.length) return [mutated];
  return [{ ...mutated, diff_funcion_nueva: [] }, {
    diff_sin_mirar: [{
      archivo: unloaded.file,
      motivo: "no carga, así que no se sabe si algún test sostiene el código nuevo",
      motivo_en: "it does not load, so whether a test holds the new code is not known",
    }],
  }];
}
