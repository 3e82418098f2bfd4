/** Figures against evidence. */
export { type FigureRow, figureRows } from "./figures/backing.ts";
