/** Appends to the ledger of a tree, and prints each entry's hash once it is acknowledged. */
import { append } from "../../../plugins/guard/store/append.ts";

const [root, count] = Deno.args;
for (let i = 0; i < Number(count); i++) {
  console.log(append(root, () => ({ action: "check", facts: { reason: "x".repeat(3000) } })).hash);
}
