import assert from "node:assert/strict";
import { quoted } from "../../../app/system/quote.ts";
import { Folder, isInstalled, ORACLE, REPO, run } from "../../support/command.ts";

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

Deno.test("no object, ledger or mounted file is left half written, and a shell is not needed", { ignore }, async () => {
  const from = (path) => JSON.stringify(import.meta.resolve(`../../../${path}`));
  using folder = new Folder({
    "mounted": "",
    "steps.js": `
      import { replaceFile } from ${from("app/system/writing.ts")};
      import { Scratch } from ${from("app/system/scratch.ts")};
      import { append } from ${from("plugins/guard/store/append.ts")};
      import { takeObjects } from ${from("plugins/guard/store/inbox.ts")};
      import { INBOX_FOLDER, stateFolder } from ${from("plugins/guard/store/places.ts")};
      const root = Deno.realPathSync("..") + "/tree";
      const object = "objects/" + "a".repeat(64);
      const failure = (work) => { try { work(); } catch (error) { return error.diagnostics[0].message.en; } };
      Deno.mkdirSync(root + "/" + INBOX_FOLDER + "/objects", { recursive: true });
      Deno.writeTextFileSync(root + "/" + INBOX_FOLDER + "/" + object, "x".repeat(9000));
      console.log(failure(() => takeObjects(root)), failure(() => append(root, () => ({ action: "check" }))));
      console.log([...Deno.readDirSync(stateFolder(root))].map(({ name }) => name).sort().join());
      console.log(failure(() => replaceFile("../mounted", "x".repeat(9000))), Deno.readTextFileSync("file"));
      replaceFile("../mounted", "new");
      Deno.removeSync("fill");
      takeObjects(root);
      using scratch = new Scratch("oracle-");
      console.log(Deno.statSync(stateFolder(root) + "/" + object).size, Deno.readTextFileSync("file"));`,
  });
  const deno = [Deno.execPath(), "run", "-qA", "--config", `${REPO}/deno.json`, "../steps.js"].map(quoted).join(" ");
  const { stdout } = await onASmallDisk(
    folder,
    `printf old > file; mount --bind file ../mounted; fill
    mount --bind /dev/null /bin/sh; NO_COLOR=1 ORACLE_STATE_DIR=$disk/state ${deno}`,
  );
  assert.match(stdout, /^.*disk is full.*disk is full\nlock,objects\n.*disk is full old\n9000 new\n$/);
});

Deno.test("output to a full device is exit 2, with its cause", { ignore: Deno.build.os !== "linux" }, async () => {
  const { code, stderr } = await run(["sh", "-c", '"$@" > /dev/full', "sh", ...ORACLE, "version", "--lang", "en"]);
  assert.equal(code, 2);
  assert.match(stderr, /^ERROR — "stdout" could not be written: the disk is full/);
});
