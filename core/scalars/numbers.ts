import { Fault } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { numberIn } from "../numerals.ts";
import { isNumber } from "../value.ts";
import { convertersOf } from "./conversion.ts";
import { messages } from "./messages.ts";

export const [numero, esNumero] = convertersOf({
  name: "numero",
  testName: "es_numero",
  examples: ["1", "0", "x"],
  deriveUnit: ([unit]) => unit,
  reader(mark) {
    if (mark !== undefined && mark !== "." && mark !== ",") throw new Fault(messages.badMark(brief(mark)));
    return (value) => {
      if (typeof value === "string") return numberIn(value, mark);
      return isNumber(value) && (typeof value === "bigint" || Number.isFinite(value)) ? value : undefined;
    };
  },
  refusal: (value, mark) => messages.notANumber(brief(value), mark === undefined),
});
