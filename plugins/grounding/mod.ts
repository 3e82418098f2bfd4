/** Checks on what a report says: its figures against evidence, and its arithmetic, units and scalings. */
export { observe } from "./check.ts";
export { type FigureRow, figureRows } from "./figures/backing.ts";
export { observeFigures } from "./ground.ts";
export { markJudgments } from "./judgments.ts";
export { TOOLS } from "./tools.ts";
