import assert from "node:assert/strict";
import { join } from "node:path";
import { Scratch } from "../../../app/system/scratch.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { Folder } from "../../support/command.ts";

const ignore = Deno.build.os === "windows";

Deno.test("a scratch folder goes after an error, locked folders too, and no link is followed", { ignore }, () => {
  using parent = new Folder();
  using outside = new Folder({ kept: "yes" });
  assert.throws(() => {
    using scratch = new Scratch("x-", parent.path);
    Deno.mkdirSync(join(scratch.path, "locked"));
    Deno.symlinkSync(outside.path, join(scratch.path, "locked/link"));
    Deno.chmodSync(join(scratch.path, "locked"), 0);
    throw new Error("the work failed");
  }, /the work failed/);
  assert.deepEqual([[...Deno.readDirSync(parent.path)], outside.read("kept")], [[], "yes"]);
});

Deno.test("a scratch folder that cannot be made is a fault", () => {
  using folder = new Folder();
  assert.throws(() => new Scratch("x-", folder.at("absent")), Fault);
});
