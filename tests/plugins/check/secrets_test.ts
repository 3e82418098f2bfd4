import assert from "node:assert/strict";
import { addedSecrets } from "../../../plugins/check/sensors/secrets.ts";
import { Repository } from "./repository.ts";
import { sensed } from "./sensed.ts";

// In pieces, so that no scanner takes this file for a leak.
const RANDOM = ["q7Zp2", "Lx9Vb", "4Rk8T", "w3Nc6"].join("");
const OLD = [...RANDOM].reverse().join("");
const TOKEN = `gh${"p"}_${RANDOM}${RANDOM.slice(2, 18)}`;
const key = (body) => ["-----BEGIN", "-----END"].map((mark) => `${mark} PRIVATE KEY-----\n`).join(`${body}\n`);

Deno.test("only a secret that the change brings is red, and a doubtful one is advice", async () => {
  const moved = `password = "${OLD}"\n`;
  const files = {
    "token.py": [`x = 1\nclient = Client("${TOKEN}")\n`, "secret:2"],
    "tests/test_token.py": [`T = "${TOKEN}"\n`, "secret:1"],
    "config.yaml": [`api_key: ${RANDOM}\n`, "secret:1"],
    "url.ts": [`const db = "postgres://app:${RANDOM}@db/main";\n`, "secret:1"],
    "beside.py": [`f(secret="dummy-value", password="${RANDOM}")\n`, "secret:1"],
    "replaced.pem": [key(RANDOM.repeat(3)), "secret:1"],
    "inline.json": [JSON.stringify({ key: key(RANDOM.repeat(4)) }), "secret:1"],
    "allowed.py": [`T = "${TOKEN}"  # oracle:${"allow"}\n`, "maybe-secret:1"],
    "words.py": [`pass${"word"} = "hunter22"\n`, "maybe-secret:1"],
    "tests/test_login.py": [`login(password="${RANDOM}")\n`, "maybe-secret:1"],
    "tests/test_dummy.py": [`login(password="hunter22", secret_key="secret-key")\nT = "ghp_${"0".repeat(36)}"\n`],
    "docs/aws.md": [`AKIA${"IOSFODNN7EXAMPLE"}\npassword = "swordfish"\n`],
    "parser.py": [`HEADER = "${key("").split("\n")[0]}"\n`],
    "from.py": ["x = 1\n"],
    "to.py": [`class C:\n    ${moved}`],
    "kept.pem": [`# note\n${key(OLD.repeat(3))}`],
  };
  using repository = await Repository.changed(
    { "from.py": `x = 1\n${moved}`, "kept.pem": key(OLD.repeat(3)), "replaced.pem": key(OLD.repeat(4)) },
    Object.fromEntries(Object.entries(files).map(([name, [text]]) => [name, text])),
  );
  const expected = Object.entries(files).flatMap(([name, [, found]]) => found?.replace(":", ` ${name}:`) ?? []);
  assert.deepEqual(await sensed(repository, addedSecrets), expected.sort());
});

Deno.test("no format prints the secret", async () => {
  using repository = await Repository.changed({ "a.txt": "" }, { "a.ts": `export const token = "${TOKEN}";\n` });
  for (const flags of ["--format text", "--json", "--format markdown", "--facts"]) {
    const { code, output } = await repository.oracle(`check --quick --base main ${flags}`);
    assert.equal(code, 1, output);
    assert.ok(output.includes("github-token") && !output.includes(RANDOM), output);
  }
});

Deno.test("a row that quotes a line with a secret hides it, even unquoted or cut short", async () => {
  const script = (test) => JSON.stringify({ scripts: { test } });
  using repository = await Repository.changed({ "package.json": script("jest"), "a.test.js": "" }, {
    "package.json": script(`API_KEY='${OLD}' jest || true`),
    "whole.ts": `connect({ password: "${RANDOM}" }); // eslint-disable-line\n`,
    "cut.ts": `connect("${"a ".repeat(65)}", "${TOKEN}"); // eslint-disable-line\n`,
    "key.ts": `connect(${JSON.stringify(key(RANDOM.repeat(4)))}); // eslint-disable-line\n`,
  });
  const { reds, output } = await repository.check("--quick", "--base", "main");
  assert.equal(reds.filter((red) => /sin_supresiones_nuevas|ningun_fallo_ignorado/.test(red)).length, 4, output);
  for (const secret of [RANDOM, OLD]) assert.ok(!output.includes(secret.slice(0, 8)), output);
});
