import assert from "node:assert/strict";
import { relative } from "node:path";
import { isInside, isReallyInside, leadsInside, physicalPath, within } from "../../../app/system/containment.ts";

const LINKS = {
  "root/near": "src",
  "root/deep": "src/inner",
  "root/away": "../outside/inner",
  "root/dangling": "../outside/new.txt",
  "root/unmade": "src/new.txt",
  "root/loop": "loop",
  "root/forking": "forking/../forking",
  "outside/back": "../root/src",
  "outside/pending": "../root/key",
  "alias": "root",
};

function test(name, body) {
  Deno.test(name, { ignore: Deno.build.os === "windows" }, () => {
    const top = Deno.realPathSync(Deno.makeTempDirSync());
    try {
      for (const folder of ["root/src/inner", "outside/inner"]) Deno.mkdirSync(`${top}/${folder}`, { recursive: true });
      for (const [path, target] of Object.entries(LINKS)) Deno.symlinkSync(target, `${top}/${path}`);
      body(top, `${top}/root`);
    } finally {
      Deno.removeSync(top, { recursive: true });
    }
  });
}

Deno.test("isInside() and within() go by whole names", () => {
  assert.deepEqual(["/a", "/a/..b", "/ab", "/a/../b"].map((path) => isInside("/a", path)), [true, true, false, false]);
  assert.deepEqual(["/a", "/a/b/c", "/ab"].map((path) => within("/a", path)), ["", "b/c", undefined]);
});

test("physicalPath() says where a write would land", (top, root) => {
  assert.equal(physicalPath(`${root}/near/new/file`), `${root}/src/new/file`);
  assert.equal(physicalPath(`${root}/dangling`), `${top}/outside/new.txt`);
  assert.equal(physicalPath(`${root}/away/../file`), `${top}/outside/file`);
  assert.equal(physicalPath(`${relative(Deno.cwd(), root)}/away/../file`), `${top}/outside/file`);
  assert.equal(physicalPath(`${root}/loop`), `${root}/loop`);
  assert.equal(physicalPath(`${root}/forking`), `${root}/forking`);
});

test("isReallyInside() lets in what stays inside, made or not", (top, root) => {
  for (const path of ["root", "root/new/file", "root/near/file", "alias/src", "outside/back/file"]) {
    assert.ok(isReallyInside(root, `${top}/${path}`), path);
    assert.ok(isReallyInside(`${top}/alias`, `${top}/${path}`), path);
  }
});

test("isReallyInside() refuses links that leave, dangle or loop, and either reading of ..", (_, root) => {
  const paths = ["..", "../root2", "away/new", "dangling", "unmade", "loop/file", "away/../file", "deep/../../file"];
  for (const path of [...paths, "new/../away"]) assert.ok(!isReallyInside(root, `${root}/${path}`), path);
});

test("leadsInside() holds for what is written inside or could land there", (top, root) => {
  for (const path of ["root/away", "outside/back/new", "outside/pending", "outside/back/../key"]) {
    assert.ok(leadsInside(root, `${top}/${path}`), path);
  }
  assert.ok(!leadsInside(root, `${top}/outside/new`));
});
