/** What the hooks use of the task guard. Each part is loaded on use, since a hook runs on every edit. */
export { type AgentName, HOOK_FILES, HOOK_MARK } from "./agents.ts";
export type { Guard } from "./model.ts";
export type { Ending } from "./turns.ts";
export type { Protection, Write } from "./writes.ts";

export const places = (): Promise<typeof import("./store/places.ts")> => import("./store/places.ts");
export const store = (): Promise<typeof import("./store/append.ts")> => import("./store/append.ts");
export const turns = (): Promise<typeof import("./turns.ts")> => import("./turns.ts");
export const writes = (): Promise<typeof import("./writes.ts")> => import("./writes.ts");
export const written = (): Promise<typeof import("./written.ts")> => import("./written.ts");
export const wiring = (): Promise<typeof import("./wiring.ts")> => import("./wiring.ts");
