/** `[a, b]` and `x in list` where the list is a value. Their names are no identifiers, so no project replaces them. */
import { Fault } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { compareValues, usable } from "../engine/compare.ts";
import { rowByRow, type ScalarFunction } from "../scalars/function.ts";
import { messages } from "../scalars/messages.ts";
import { LIST, MEMBERSHIP, NO_UNIT } from "../vocabulary.ts";

export const list: ScalarFunction = {
  name: LIST,
  fewestArguments: 0,
  mostArguments: Infinity,
  deriveUnit: () => NO_UNIT,
  call: (args, length, run) => rowByRow(args, length, run, (items) => items),
};

export const membership: ScalarFunction = {
  name: MEMBERSHIP,
  fewestArguments: 2,
  mostArguments: 2,
  deriveUnit: () => NO_UNIT,
  outline: () => undefined,
  call: (args, length, run) =>
    rowByRow(args, length, run, ([value, holder]) => {
      if (!Array.isArray(holder) && !(holder instanceof Map)) throw new Fault(messages.notAList(brief(holder)));
      usable("==", value);
      const items = Array.isArray(holder) ? holder : [...holder.keys()];
      return items.map((item) => compareValues("==", value, item)).includes(true);
    }),
};
