import assert from "node:assert/strict";
import { witnessText } from "../../report/verdict.ts";

const object = (members) => new Map(Object.entries(members));
const shown = (members) => witnessText(new Map([["d", object(members)]]));

Deno.test("a long document is shown by its outer levels, and a short or flat row whole", () => {
  const long = "x".repeat(300);
  const metadata = object({ name: "web" });
  assert.equal(shown({ metadata, args: ["a"] }), "d={'metadata': {'name': 'web'}, 'args': ['a']}");
  assert.equal(
    shown({ metadata, spec: object({ args: [long], n: 1n }) }),
    "d={'metadata': {'name': 'web'}, 'spec': {'args': […], 'n': 1}}",
  );
  assert.equal(shown({ kind: "Pod", data: object({ long }) }), "d={'kind': 'Pod', 'data': {…}}");
  assert.equal(shown({ long }), `d={'long': '${long}'}`);
});
