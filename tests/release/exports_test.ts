import { exportsOf } from "./exports.ts";
import { assertNothingLost, pinned, RELEASES, THIS_BUILD } from "./releases.ts";

for (const release of RELEASES) {
  Deno.test(`the public modules export all that they did in ${release}`, async () => {
    assertNothingLost(pinned(release, "exports"), await exportsOf(THIS_BUILD));
  });
}
