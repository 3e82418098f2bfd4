export { vocabularySensor } from "./topics.ts";
