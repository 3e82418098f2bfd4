/**
 * Oracle as a library: load measures once, and judge evidence with them.
 * @module
 */
import { type Dominio, generateFixture, type OpcionesDeFixture } from "./app/fixture_generator.ts";
import { translated, translating } from "./app/motor/errors.ts";
import { fixtureWords } from "./app/motor/messages.ts";
import { Motor as MotorEnMemoria, type OpcionesDeMotor, type Parts } from "./app/motor/motor.ts";
import { locateProject } from "./app/project/locate.ts";
import { openProject, type Project } from "./app/project/project.ts";
import type { OpenOptions } from "./app/project/workspace.ts";
import { Fault } from "./core/diagnostic.ts";

export type { Dominio, OpcionesDeFixture } from "./app/fixture_generator.ts";
export * from "./app/motor/mod.ts";

/** What a motor made from a project takes. */
export interface OpcionesDeProyecto extends OpcionesDeMotor {
  /** Lets the project's `escalares.ts` or `escalares.py` run, in its sandbox. */
  readonly confiarEscalares?: boolean;
  /** Folders that each hold `<profile>/catalogos`, for the project to choose from under `perfiles`. */
  readonly raicesPerfiles?: readonly string[];
}

const runScalars: OpenOptions["runScalars"] = async (root, limits) =>
  (await import("./app/udf/mod.ts")).runScalars(root, limits);

/** The in-memory motor, and one more way to make it: from a project's folder. */
export class Motor extends MotorEnMemoria {
  /** The project's folder, if it came from one. */
  readonly proyecto: string | undefined;
  readonly #project?: Project;

  protected constructor(parts: Parts, project?: Project) {
    super(parts);
    this.proyecto = project?.root;
    this.#project = project;
  }

  /**
   * From a project's effective catalog, with its shadows and limits. The environment plays no part.
   *
   * ```ts
   * import assert from "node:assert/strict";
   * import { Motor } from "@oracle/cli/motor";
   *
   * using motor = await Motor.desdeProyecto("examples/bank-accounts", { confiarEscalares: true });
   * const informe = motor.evaluar({ transfer: [{ id: "t1", iban: "GB82WEST12345698765433", cents: 100 }] });
   * assert.deepEqual(informe.rojos.map((veredicto) => veredicto.id), ["payments.valid_iban"]);
   * ```
   */
  static async desdeProyecto(ruta: string, opciones: OpcionesDeProyecto = {}): Promise<Motor> {
    try {
      const limits = Object.entries(opciones.limites ?? {});
      const project = await openProject(locateProject(ruta), {
        limits,
        profileRoots: opciones.raicesPerfiles,
        runScalars: opciones.confiarEscalares ? runScalars : undefined,
      });
      return new Motor({
        catalog: project.catalog,
        language: project.language,
        lang: opciones.idioma ?? project.config.lang ?? "es",
      }, project);
    } catch (error) {
      throw translated(error, opciones.idioma ?? "es");
    }
  }

  /**
   * The text of a fixture for `diferencial/`. It refuses a domain with no defects, any scenario on which the
   * reference and the measures disagree, and a measure that always comes out the same.
   */
  generarFixture<Mundo>(dominio: Dominio<Mundo>, opciones: OpcionesDeFixture): string {
    return translating(this.#project?.config.lang ?? "es", () => {
      if (!this.#project) throw new Fault(fixtureWords.noProject());
      return generateFixture(this.#project, dominio, opciones);
    });
  }

  /** Ends the process that runs the project's scalars, if there is one. It also ends when the host does. */
  cerrar(): void {
    this.#project?.close();
  }

  /** `cerrar`, for `using`. */
  [Symbol.dispose](): void {
    this.cerrar();
  }
}
