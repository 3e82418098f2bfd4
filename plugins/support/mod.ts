export { diagnostic, diagnosticRows } from "./diagnostic.ts";
