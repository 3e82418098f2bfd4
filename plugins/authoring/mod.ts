export { listCases } from "./inventory.ts";
