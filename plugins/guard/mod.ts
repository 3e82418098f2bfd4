/** The task guard: a contract, its evidence, and a ledger of both. Every part is loaded on use. */
import type { Lang } from "../../core/diagnostic.ts";

export type { Draft } from "./draft.ts";
export type { Guard } from "./model.ts";
export { quoted } from "../../app/system/quote.ts";
export type { Result } from "./result.ts";
export type { Ending } from "./turns.ts";
export type { Protection, Write } from "./writes.ts";

/**
 * The task, its criteria and the findings on the tree around `root`, as plain JSON of bounded size. It runs none of the
 * project's commands, and changes nothing.
 */
export async function guardStatus(root: string, lang: Lang = "es"): Promise<Readonly<Record<string, unknown>>> {
  const guard = { root: (await places()).guardRoot(root), lang };
  return JSON.parse(JSON.stringify((await (await status()).statusOf(guard, { isPassive: true })).summary));
}

export const places = (): Promise<typeof import("./store/places.ts")> => import("./store/places.ts");
export const status = (): Promise<typeof import("./status.ts")> => import("./status.ts");
export const drafts = (): Promise<typeof import("./draft.ts")> => import("./draft.ts");
export const starting = (): Promise<typeof import("./start.ts")> => import("./start.ts");
export const checking = (): Promise<typeof import("./check.ts")> => import("./check.ts");
export const authority = (): Promise<typeof import("./authority.ts")> => import("./authority.ts");
export const restoring = (): Promise<typeof import("./restore.ts")> => import("./restore.ts");
export const log = (): Promise<typeof import("./log.ts")> => import("./log.ts");
export const signals = (): Promise<typeof import("./signals/calibrate.ts")> => import("./signals/calibrate.ts");
export const turns = (): Promise<typeof import("./turns.ts")> => import("./turns.ts");
export const writes = (): Promise<typeof import("./writes.ts")> => import("./writes.ts");
export const written = (): Promise<typeof import("./written.ts")> => import("./written.ts");
export const wiring = (): Promise<typeof import("./wiring.ts")> => import("./wiring.ts");
