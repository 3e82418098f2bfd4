import assert from "node:assert/strict";
import { quoted } from "../../../app/system/quote.ts";
import { Folder, isInstalled, ORACLE, run } from "../../support/command.ts";

const ignore = !await isInstalled("unshare", "-Urm", "true");

/** Runs `script` on a small disk of its own, where `fill` takes all that is free but for some pages. */
function onASmallDisk(folder, script) {
  const shell = `
    oracle() { ${ORACLE.map(quoted).join(" ")} "$@" --lang en; echo "exit $?"; }
    fill() { head -c $((\${1:-0} * 4096)) /dev/zero > "$disk/spare"; cat /dev/zero > "$disk/fill"; rm "$disk/spare"; } 2>/dev/null
    free() { rm "$disk/fill"; }
    disk=$PWD/disk; mkdir "$disk"; mount -t tmpfs -o size=256k tmpfs "$disk"; cd "$disk"
    ${script}`;
  return run(["unshare", "-Urm", "sh", "-c", `exec 2>&1; ${shell}`], { cwd: folder.path });
}

Deno.test("a full disk leaves no file, spoils none, and the command works once there is room", { ignore }, async () => {
  using folder = new Folder({
    "old.oracle":
      'measure a.b:\n    from r x\n    summary count( 1 )\n    threshold <= 0 by contract\n    blind_spot "no"\n',
  });
  const { stdout } = await onASmallDisk(
    folder,
    `oracle init a > /dev/null; cp ../old.oracle .
    fill; oracle init b; free
    fill 1; oracle measure new a.b --project a; free
    fill; oracle format old.oracle --write; free
    echo "files: $(find . -type f | sort | xargs) $(cmp old.oracle ../old.oracle)"
    oracle init b | tail -1; oracle measure new a.b --project a | tail -1`,
  );
  assert.match(stdout, /"b\/oracle.json" could not be written: the disk is full\n.*free some space/);
  assert.match(stdout, /"a\/corpus\/.*" could not be written: the disk is full/);
  assert.match(stdout, /"old.oracle" could not be written: the disk is full/);
  assert.match(stdout, /files: \.\/a\/oracle.json \.\/old.oracle \nexit 0\nexit 0\n$/);
});

Deno.test("output to a full device is exit 2, with its cause", { ignore: Deno.build.os !== "linux" }, async () => {
  const { code, stderr } = await run(["sh", "-c", '"$@" > /dev/full', "sh", ...ORACLE, "version", "--lang", "en"]);
  assert.equal(code, 2);
  assert.match(stderr, /^ERROR — "stdout" could not be written: the disk is full/);
});
