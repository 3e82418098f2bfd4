/** Models that implement a task contract, and advise on one. Nothing that they say is a verdict. */
import type * as Loop from "./loop.ts";
import type * as Publish from "./publish.ts";
import type * as Review from "./review.ts";

export type { ModelSettings, Price, SolveOptions, SolveResult, SolveSettings } from "./model.ts";

export const solveTask: typeof Loop.solveTask = async (...given) => (await import("./loop.ts")).solveTask(...given);
export const solveIssue: typeof Publish.solveIssue = async (...given) =>
  (await import("./publish.ts")).solveIssue(...given);
export const reviewTests: typeof Review.reviewTests = async (...given) =>
  (await import("./review.ts")).reviewTests(...given);
export const reviewDesign: typeof Review.reviewDesign = async (...given) =>
  (await import("./review.ts")).reviewDesign(...given);
