import assert from "node:assert/strict";
import { changedSince, filesAt } from "../../../app/system/git.ts";
import { listingOf } from "../../../app/system/listing.ts";
import { changedPaths, freshSnapshot, snapshotOf } from "../../../plugins/guard/store/snapshot.ts";
import { Folder, isInstalled, REPO, run } from "../../support/command.ts";
import { commitAll, shell } from "../../support/git.ts";

const needsGit = { ignore: !await isInstalled("git", "--version") || Deno.build.os === "windows" };
const onLinux = { ignore: needsGit.ignore || Deno.build.os !== "linux" };
const LATIN = `"$(printf 'a\\361o.ts')"`;

function listed(path, scope) {
  const { files, unseen } = listingOf(path, scope);
  return [[...files.keys()].sort().join(" "), ...unseen.map(({ fault }) => fault.message.en.replace(`${path}/`, ""))];
}

Deno.test("what git tracks is listed, ignored or not, and an everyday tree hides nothing", needsGit, async () => {
  using folder = new Folder({ ".env": "", "dist/a.js": "", "node_modules/kept.js": "", "gone.js": "", "moved/a": "" });
  await commitAll(folder.path);
  folder.write({
    ".gitignore": ".env\ndist\n",
    "dist/built.js": "",
    "node_modules/p/a.js": "",
    "env/pyvenv.cfg": "",
    "env/lib/a.py": "",
    "inner/.gitignore": "a\n",
    "inner/a": "",
  });
  await shell(folder, "rm -r gone.js moved; ln -s inner moved; ln -s no dangling; ln -s loop loop");
  await shell(folder, "cd inner; git init; git add -f a");
  assert.deepEqual(listed(folder.path), [
    ".env .gitignore dangling dist/a.js inner/.gitignore inner/a loop moved node_modules/kept.js",
  ]);
  assert.deepEqual(listed(folder.at("dist")), ["a.js built.js"]);
  folder.write({ ".git/index": "junk" });
  assert.throws(() => listingOf(folder.path), /índice/);
});

Deno.test("gate scan finds an ignored .env, and exits 2 for what it cannot see", onLinux, async () => {
  using folder = new Folder({ "build/.env": "DB_PASSWORD=Tq7vLm29xRw4\n", "far/away/a.txt": "" }); // oracle:allow
  await shell(folder, `touch ${LATIN}`);
  await commitAll(folder.path);
  await shell(folder, "echo build > .gitignore; git sparse-checkout set build");
  const { code, stdout } = await folder.oracle("gate scan");
  assert.match(stdout, /build\/\.env:1[^]*a\uFFFDo\.ts.*not UTF-8.*git mv[^]*"far".*sparse-checkout disable/);
  assert.equal(code, 2);
});

Deno.test("a folder that may not be opened is said, with git or without", onLinux, async () => {
  using folder = new Folder({ "walked/closed/a": "", "tracked/closed/a": "" });
  await commitAll(folder.at("tracked"));
  const listing = new URL("../../../app/system/listing.ts", import.meta.url);
  const code = `import { listingOf } from "${listing}";
    for (const path of ["walked", "tracked"]) console.log(listingOf(path).unseen[0].fault.message.en);`;
  // Root may open anything, until it gives that up.
  const plainly = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];
  const config = `${REPO}deno.json`;
  await shell(folder, "chmod 0 */closed");
  const { output } = await run([...plainly, Deno.execPath(), "eval", "--config", config, code], { cwd: folder.path });
  await shell(folder, "chmod 755 */closed");
  assert.match(output, /"walked\/closed" .*Permission denied\n"tracked\/closed.*Permission denied/);
});

Deno.test("a submodule's files are listed and compared, or it is said to be missing", needsGit, async () => {
  using folder = new Folder({ "lib/d/a": "1", "lib/b": "", "top/c": "" });
  await commitAll(folder.at("lib"));
  await shell(folder, "cd top; git init; git submodule add ../lib lib; git add .; git commit -m a");
  await shell(folder, "cd top/lib; echo 2 > d/a; git commit -am b; cd ..; git commit -am b; git clone . ../bare");
  const [top, bare] = [folder.at("top"), folder.at("bare")];
  assert.deepEqual(listed(top), [".gitmodules c lib/b lib/d/a"]);
  for (const paths of [[], ["lib"], [":(literal)lib/d"]]) {
    assert.deepEqual(await changedSince(top, "HEAD~", paths), ["lib/d/a"]);
    assert.deepEqual([...(await filesAt(top, "HEAD~", paths)).get("lib/d/a")], [0x31]);
  }
  assert.deepEqual(listed(bare), [".gitmodules c", 'the submodule "lib" is not initialised']);
  assert.deepEqual([...freshSnapshot(bare).keys()], [".gitmodules", "c"]);
  assert.deepEqual(await changedSince(bare, "HEAD", []), []);
  await assert.rejects(changedSince(bare, "HEAD~", []), /no está inicializado/);
  await assert.rejects(filesAt(bare, "HEAD", ["lib"]), /falta el commit/);
});

Deno.test("the guard bears a file that cannot be named until it changes", onLinux, async () => {
  using folder = new Folder();
  await shell(folder, `touch ${LATIN}`);
  await commitAll(folder.path);
  const before = freshSnapshot(folder.path);
  assert.deepEqual(changedPaths(before, snapshotOf(folder.path, before)), []);
  for (const step of [`echo 1 > ${LATIN}`, "git commit -am b"]) {
    await shell(folder, step);
    assert.throws(() => snapshotOf(folder.path, before), /UTF-8/);
  }
});

Deno.test("a tracked file that an older baseline never listed is not new", needsGit, async () => {
  using folder = new Folder({ "gen/a": "", "b": "" });
  await commitAll(folder.path);
  folder.write({ ".gitignore": "gen" });
  const whole = freshSnapshot(folder.path);
  const older = Object.assign(new Map([...whole].filter(([path]) => path !== "gen/a")), { wasWalked: true });
  folder.write({ "gen/a": "1", "c": "" });
  assert.deepEqual(changedPaths(older, snapshotOf(folder.path, older)), ["c"]);
  assert.deepEqual(changedPaths(whole, snapshotOf(folder.path, whole)), ["c", "gen/a"]);
});
