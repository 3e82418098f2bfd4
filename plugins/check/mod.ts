/** What the hooks and the guard use of the check. The sensors are loaded on use, since most stops have nothing for them to read. */
export type { ReadChange } from "./change.ts";
export type { Crossed } from "./runs/cross.ts";
export type { SuitePair } from "./runs/pairs.ts";
export { type Located, locatedIn, originOf } from "./sensors/lineage.ts";
export { forgetChecks, isChecking, resultsIn, setAskedFor, watch } from "./turn/results.ts";

export const turnSensor = (): Promise<typeof import("./turn/observe.ts")> => import("./turn/observe.ts");
export const between = (): Promise<typeof import("./between.ts")> => import("./between.ts");
