/** Markdown pages: their links and sections. */
export { sectionsOf } from "./blocks.ts";
export { exists, placeOf } from "./links.ts";
export { readPage } from "./page.ts";
