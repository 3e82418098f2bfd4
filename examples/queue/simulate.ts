/** Prints evidence for `oracle judge --with -`. The argument is the clerk's pace. */
import { correr } from "@oracle/cli/memoria";
import { simulate } from "./counter.ts";

const day = { id: "weekday", customers: 20, pace: Number(Deno.args[0] ?? 0.9) };
console.log(JSON.stringify(correr(simulate, [day], [1, 2, 3], { tope: 200, razonesDeAgotamiento: ["closing time"] })));
