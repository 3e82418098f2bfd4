import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { GRAMMAR, GRAMMAR_FILE } from "../../../.ci/grammar.ts";
import { Folder, ORACLE } from "../../support/command.ts";
import { PINNED } from "../../support/project.ts";

const RULE = "catalogos/envio.peso.oracle", TEXT = PINNED[RULE];

Deno.test(
  "the language server, through a real client",
  { sanitizeOps: false, sanitizeResources: false },
  async (test) => {
    using folder = new Folder({
      ...PINNED,
      "oracle.json": '{"esquema": "oracle.proyecto/v1", "idioma": "es"}',
      "relaciones/pedido.relacion": 'relacion pedido:\n    zona: texto\n    kg: entero kg\n    alcance "x"\n',
      "catalogos/roto.oracle": "?",
    });
    const child = spawn(ORACLE[0], [...ORACLE.slice(1), "lsp", "--stdio", "--lang", "en"]),
      client = createProtocolConnection(child.stdout, child.stdin);
    let heard;
    client.onNotification("textDocument/publishDiagnostics", ({ diagnostics }) => heard(diagnostics));
    client.listen();
    const uriOf = (file) => pathToFileURL(folder.at(file)).href;
    const open = (file, text) =>
      new Promise((
        resolve,
      ) => (heard = resolve,
        client.sendNotification("textDocument/didOpen", {
          textDocument: { uri: uriOf(file), languageId: "oracle", version: 1, text },
        }))
      );
    /** `‸` marks the cursor. */
    const ask = async (method, marked, file = RULE) => {
      const before = marked.split("‸")[0].split("\n");
      await open(file, marked.replace("‸", ""));
      return client.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: uriOf(file) },
        position: { line: before.length - 1, character: before.at(-1).length },
        options: {},
      });
    };
    const labels = async (...args) => (await ask("completion", ...args)).map(({ label }) => label);
    await client.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });

    await test.step("gives all the diagnostics of a file, and warnings", async () => {
      const places = async (...args) =>
        (await open(...args)).map(({ range: { start, end }, severity }) =>
          `${severity}@${start.line}:${start.character}-${end.character}`
        );
      assert.deepEqual(await places(RULE, TEXT), []);
      assert.deepEqual(await places(RULE, TEXT.replace("< 0", "= 0").replace("contrato", "contrto")), [
        "1@2:15-16",
        "1@3:22-29",
      ]);
      assert.deepEqual(await places(RULE, TEXT.replace("p.kg", "p.kgs").replace("envio.peso", "a.b")), [
        "2@2:10-15",
        "2@0:0-7",
      ]);
      assert.deepEqual(await places("corpus/1-rojo.caso", PINNED["corpus/1-rojo.caso"].replace("    -1", "    1")), [
        "2@6:4-12",
      ]);
      assert.deepEqual(
        await places("requisitos/r.a.requisito", 'requisito r.a:\n    texto "t"\n    medido_por a.x\n'),
        ["2@2:15-18"],
      );
    });
    await test.step("knows Oracle's own facts by their English names", async () => {
      const text = (where) =>
        `none a.b:\n    from diff_file f\n    where ${where}\n    threshold <= 0 by contract\n    scope universal\n    blind_spot "x"\n`;
      assert.deepEqual(await labels(text("f.‸")), ["file", "status", "is_of_tests"]);
      assert.deepEqual(await labels(text('f.status in ["new", "‸')), ["new", "modified", "edited", "deleted"]);
      assert.ok((await labels(text("true").replace("diff_file f", "‸"))).includes("diff_file"));
      const { contents } = await ask("hover", text("true").replace("diff_file", "diff_‸file"));
      assert.match(contents.value, /file, status, is_of_tests/);
      assert.match((await open(RULE, text('f.staus == "new"')))[0].message, /did you mean "status"/);
    });
    await test.step("completes, in the file's language, and not inside a text", async () => {
      assert.deepEqual((await labels(TEXT.replace("p.kg < 0", "p.‸"))).sort(), ["kg", "zona"]);
      assert.deepEqual(await labels(TEXT.replace("de pedido p", "de ‸")), ["pedido"]);
      assert.ok((await labels("none a.b:\n    from r p\n    threshold <= 0 by ‸")).includes("contract"));
      assert.deepEqual(await labels("caso 1:\n    medida: ‸", "corpus/1.caso"), ["envio.peso"]);
      assert.deepEqual(await labels(TEXT.replace("el resto", "p.‸")), []);
    });
    await test.step("shows a field's type and unit, and a macro's expansion", async () => {
      assert.match((await ask("hover", TEXT.replace("p.kg", "p.k‸g"))).contents.value, /pedido.kg: entero · kg/);
      assert.match(
        (await ask("hover", TEXT.replace("ninguno", "nin‸guno"))).contents.value,
        /medida envio.peso:[^]*resumen contar\(1\)/,
      );
    });
    await test.step("goes to a field's declaration, and to a case's measure", async () => {
      const field = await ask("definition", TEXT.replace("p.kg", "p.k‸g"));
      assert.deepEqual([field.uri, field.range.start.line], [uriOf("relaciones/pedido.relacion"), 2]);
      assert.equal((await ask("definition", "caso 1:\n    medida: envio.p‸eso", "corpus/1.caso")).uri, uriOf(RULE));
    });
    await test.step("knows the additions: a macro's named lines, a function, `in`, and a count of a field", async () => {
      assert.ok((await labels("allowed a.b:\n    from pedido p\n    va‸")).includes("values"));
      assert.ok((await labels("none a.b:\n    from pedido p\n    where or‸")).includes("or_else"));
      assert.match((await ask("hover", "none a.b:\n    from r p\n    where p.a i‸n [1]")).contents.value, /in a list/);
      const counting =
        'medida envio.peso:\n    de pedido p\n    resumen contar(p.kg)\n    umbral <= 0 segun contrato\n    alcance "x"\n';
      assert.match((await open(RULE, counting)).map(({ message }) => message).join(), /ignores its argument/);
    });
    await test.step("formats", async () =>
      assert.equal((await ask("formatting", TEXT.replace("p.kg < 0", "(p.kg<0)")))[0].newText, TEXT));
    await test.step("counts cases and survivors for the text as typed", async () => {
      assert.match((await ask("codeLens", TEXT))[0].command.title, /1 red cases · 1 green · 0 of 9 mutants survive/);
      assert.match(
        (await ask("codeLens", TEXT.replace("< 0", "< 0 o p.kg > 99")))[0].command.title,
        /· 1 of \d+ mutants survive/,
      );
    });

    await client.sendRequest("shutdown");
    const exited = once(child, "exit");
    await client.sendNotification("exit");
    assert.equal((await exited)[0], 0);
    client.dispose();
  },
);

Deno.test("the TextMate grammar is fresh, and VS Code's tokenizer reads both languages with it", async () => {
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(GRAMMAR_FILE)), GRAMMAR);
  await oniguruma.loadWASM(
    Deno.readFileSync(createRequire(import.meta.resolve("vscode-oniguruma")).resolve("./onig.wasm")).buffer,
  );
  const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: () => Promise.resolve(structuredClone(GRAMMAR)),
  }).loadGrammar("source.oracle");
  const scopes = (line) =>
    grammar.tokenizeLine(line, null).tokens.flatMap(({ scopes }) =>
      scopes.slice(1).map((scope) => scope.split(".")[0])
    );
  assert.deepEqual(scopes('    donde p.y > 1 y largo("y")'), [
    "keyword",
    "variable",
    "keyword",
    "constant",
    "keyword",
    "entity",
    "string",
  ]);
  assert.deepEqual(scopes("    scope owner_only"), ["keyword", "constant"]);
});
