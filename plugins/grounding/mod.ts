/** Checks on what a report says: its figures against evidence, and its arithmetic, units and scalings. */
export { type FigureRow, figureRows } from "./figures/backing.ts";
export { observeFigures } from "./ground.ts";
export { type MarkedReport, markJudgments } from "./judgments.ts";
export * from "./library.ts";
export { messages } from "./messages.ts";
export { type DefenceResult, judgeObservation, type Observation } from "./outcome.ts";
export { type CheckName, observe, type Tool, TOOLS } from "./tools.ts";
