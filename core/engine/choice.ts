/** The expressions that evaluate an operand on some rows only: `if`, `or_else`, and an `and` or `or` with a guard. */
import { doubles, IndexList, octets } from "../store/arrays.ts";
import { BIG, NESTED, tagAt, tagged, type Vector } from "../store/vector.ts";
import type { Json } from "../value.ts";
import { type Frame, select } from "./frame.ts";

/** Gives a value for each row of the frame that it is handed, which is never empty. */
export type Branch = (frame: Frame) => Vector;

/** `chosen` on the rows that `chooses`, and `other` on the rest. A vector in place of a branch covers all rows. */
export function branched(
  frame: Frame,
  chooses: (row: number) => boolean,
  chosen: Branch | Vector,
  other: Branch | Vector,
): Vector {
  const sides = [{ branch: chosen, rows: new IndexList() }, { branch: other, rows: new IndexList() }];
  for (let row = 0; row < frame.length; row++) sides[chooses(row) ? 0 : 1].rows.push(row);
  const only = sides.find(({ rows }) => rows.length === frame.length)?.branch;
  if (only) return typeof only === "function" ? only(frame) : only;

  const tags = octets(frame.length);
  const data = doubles(frame.length);
  const boxed: Json[] = [];
  for (const side of sides) {
    const rows = side.rows.view();
    const vector = typeof side.branch === "function" ? side.branch(select(frame, rows)) : side.branch;
    const coversAll = vector === side.branch;
    for (let i = 0; i < rows.length; i++) {
      const at = coversAll ? rows[i] : i;
      const tag = tagAt(vector, at);
      const cell = vector.data[at * vector.step];
      tags[rows[i]] = tag;
      data[rows[i]] = tag === BIG || tag === NESTED ? boxed.push(vector.boxed[cell]) - 1 : cell;
    }
  }
  return tagged(tags, data, boxed);
}
