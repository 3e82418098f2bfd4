/** What a result keeps of a run, however the mutant was tried. */
import fs from "node:fs";
import type { Outcome, Result } from "./model.ts";

const KEPT_CHARACTERS = 16384;
const LEAST_FREE_BYTES = 256 << 20;
const TESTS_NAMED = 20;

export function keptOutput(output: string, limitKiB: number): Pick<Outcome, "salida" | "salida_truncada"> {
  const half = Math.min(KEPT_CHARACTERS, limitKiB * 1024) / 2;
  const isLong = output.length > 2 * half;
  const salida = isLong ? `${output.slice(0, half - 1)}…${output.slice(-half)}` : output;
  return { salida: salida.toWellFormed(), salida_truncada: isLong };
}

/** Then a test may fail for that alone. */
export function isDiskFull(folder: string): boolean {
  const { bavail, bsize } = fs.statfsSync(folder);
  return bavail * bsize < LEAST_FREE_BYTES;
}

/** A kill means nothing if the tests have come to fail with no mutant, and nothing tells since when they do. */
export function withoutKills(results: readonly Result[]): Result[] {
  return results.filter(({ murio }) => murio).map((result) => ({
    ...result,
    estado: "error_arnes",
    causa: "estado_residual",
    murio: false,
    tests_fallaron: false,
    error_arnes: true,
    test_que_mata: undefined,
  }));
}

/** For a survivor. */
export function passedBy(tests: readonly string[]): Pick<Result, "tests" | "total_tests"> {
  return { tests: tests.toSorted().slice(0, TESTS_NAMED), total_tests: tests.length };
}
