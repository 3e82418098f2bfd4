import { join } from "node:path";
import { Fault } from "../core/diagnostic.ts";
import { checkFixture, FIXTURE_SCHEMA, okOf, recordOf } from "../core/differential/fixture.ts";
import { evaluate } from "../core/engine/evaluate.ts";
import { object, writeIndentedJson } from "../core/json/write.ts";
import { missingRelations } from "../core/judge.ts";
import { evidenceFrom } from "../core/store/evidence.ts";
import { fingerprints } from "./differential.ts";
import { measureNamed } from "./judge.ts";
import { fixtureWords } from "./motor/messages.ts";
import type { Evidencia } from "./motor/motor.ts";
import { type Dato, fromData } from "./motor/values.ts";
import type { Project } from "./project/project.ts";

/** A kind of world, the defects that can be put in it, and a second opinion on whether one is sound. */
export interface Dominio<Mundo> {
  readonly nombre: string;
  readonly descripcion?: string;
  /** Builds a world with that defect, or a sound one for `null`. `i` counts the repetitions. */
  montar(defecto: string | null, i: number): Mundo;
  /** The sensor. */
  hechos(mundo: Mundo): Evidencia;
  /** Whether the world is sound, decided without the measures. */
  referencia(mundo: Mundo): boolean;
  readonly defectos: readonly string[];
  readonly repeticiones?: number;
  /** Any other setting whose change should make the fixture stale. */
  readonly extra?: Readonly<Record<string, Dato>>;
}

/** What a fixture depends on. A change to any of it makes the fixture stale. */
export interface OpcionesDeFixture {
  /** Files and folders of the code that builds worlds and facts, from `raizFuentes`. */
  readonly emisor: readonly string[];
  /** Those of the independent implementation. */
  readonly referencia: readonly string[];
  /** The project's folder, or its parent. */
  readonly raizFuentes?: "." | "..";
  /** By default, the project's own measures that apply to the sound world. */
  readonly medidas?: readonly string[];
}

export function generateFixture<Mundo>(project: Project, domain: Dominio<Mundo>, options: OpcionesDeFixture): string {
  const { nombre, descripcion = "", defectos, repeticiones = 1, extra = {} } = domain, { limits } = project.language;
  const { emisor, referencia, raizFuentes = "." } = options;
  if (defectos.length === 0) throw new Fault(fixtureWords.noDefects());
  const worlds = [null, ...defectos].flatMap((defect) =>
    Array.from({ length: repeticiones }, (_, i) => {
      const world = domain.montar(defect, i), document = fromData(domain.hechos(world), limits);
      const id = (defect ?? "sin-defecto") + (repeticiones > 1 ? `·${i}` : "");
      return { id, defect, document, evidence: evidenceFrom(document, limits), isSound: domain.referencia(world) };
    })
  );
  const measures = options.medidas?.map((id) => measureNamed(project, id)) ??
    project.ownMeasures.map(({ value }) => value).filter((measure) =>
      missingRelations(measure, worlds[0].evidence).length === 0
    );
  const configuracion = fromData({ nombre, descripcion, defectos, repeticiones, extra }, limits);
  const fixture = object({
    esquema: FIXTURE_SCHEMA,
    origen: descripcion || nombre,
    dominio: nombre,
    mundos: BigInt(worlds.length),
    frescura: object({
      algoritmo: "sha256",
      raiz_fuentes: raizFuentes,
      fuentes: object({ emisor: [...emisor], referencia: [...referencia] }),
      configuracion,
      huellas: fingerprints(join(project.root, raizFuentes), { emisor, referencia }, measures, configuracion),
    }),
    medidas: measures.map(({ id }) => id),
    escenarios: worlds.map(({ id, defect, document, evidence, isSound }) => {
      const verdicts = new Map(measures.map((measure) => [measure.id, recordOf(evaluate(measure, evidence))]));
      const oracle_al_generar = object({ global_ok: [...verdicts.values()].every(okOf), por_medida: verdicts });
      return object({ id, defecto: defect ?? "", evidencia: document, referencia_ok: isSound, oracle_al_generar });
    }),
  });
  checkFixture(fixture, limits);
  return `${writeIndentedJson(fixture, " ")}\n`;
}
