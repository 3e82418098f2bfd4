/** Each verb's help and misuse, the manual, and the servers for editors and models. */
import { pathToFileURL } from "node:url";
import { ORACLE, run } from "../../support/command.ts";
import { COMMANDS } from "../plugins.ts";
import { jsonText, markupText, stringsUnder } from "../readable.ts";

export async function help(stage) {
  const general = await stage.ask(0, "--help");
  for (const [, group] of general.matchAll(/oracle help ([a-z]+)/g)) await stage.ask(0, `help ${group}`);
  await stage.ask(1, "judeg");
  for (const { name, input } of COMMANDS) {
    await stage.ask(0, `${name.en} --help`);
    await stage.ask(undefined, `${name.en} --no-such-flag`);
    if (Object.values(input).some(({ isRequired }) => isRequired)) await stage.ask(undefined, name.en);
  }
}

export async function manual(stage) {
  await stage.ask(0, "version");
  // The last topic, `names`, is the table of both languages' names.
  const beforeNames = (text) => text.split(/^names\b|<h2>names|\n\.SH NAMES/im)[0];
  await stage.ask(0, "manual", { readable: beforeNames });
  await stage.ask(undefined, "manual nothing");
  await stage.ask(0, "manual --html", { readable: (page) => markupText(beforeNames(page)) });
  await stage.ask(0, "manual --man", { readable: beforeNames });
  // It completes the names of both languages.
  await stage.ask(0, "completion fish", { readable: () => "" });
}

export async function editor(stage) {
  stage.example("shipping");
  const file = "catalogs/shipping.lift_load.oracle";
  const textDocument = { uri: pathToFileURL(stage.at(`tree/${file}`)).href };
  const source = stage.read(`tree/${file}`);
  const opening = (text) => ["textDocument/didOpen", { textDocument: { ...textDocument, version: 1, text } }];
  const at = (line, character) => ({ textDocument, position: { line, character } });
  const messages = [
    ["initialize", { processId: null, rootUri: null, capabilities: {} }],
    opening(source.replace("summary", "sumary")),
    opening(source.replace("sum(", "summ(")),
    opening(source),
    ...[[0, 12], [1, 11], [5, 24], [6, 6], [7, 14]].map((place) => ["textDocument/hover", at(...place)]),
    ...[[1, 9], [6, 4], [6, 10], [8, 22]].map((place) => ["textDocument/completion", at(...place)]),
  ];
  const stdin = messages.map(([method, params], id) => {
    const body = JSON.stringify({ jsonrpc: "2.0", method, params, ...method.endsWith("didOpen") ? {} : { id } });
    return `Content-Length: ${new Blob([body]).size}\r\n\r\n${body}`;
  });
  const [program, ...args] = [...ORACLE, "lsp", "--stdio"];
  const options = { args, cwd: stage.tree, env: stage.env, stdin: "piped", stdout: "piped" };
  await using server = new Deno.Command(program, options).spawn();
  await server.stdin.getWriter().write(new TextEncoder().encode(stdin.join("")));
  let heard = "";
  for await (const text of server.stdout.pipeThrough(new TextDecoderStream())) {
    heard += text;
    if (heard.includes(`"id":${messages.length - 1},`) && heard.endsWith("]}")) break;
  }
  const replies = heard.split(/Content-Length: \d+\r\n\r\n/).slice(1).map((body) => JSON.parse(body));
  const shown = stringsUnder(["message", "value", "label", "detail", "documentation", "contents"], replies);
  stage.hear("oracle lsp", shown.join("\n"), { verb: "lsp" });
}

export async function mcp(stage) {
  stage.example("shipping");
  stage.put({ "page.md": "[gone](gone.md)\n" });
  const calling = (name, given) => ["tools/call", { name, arguments: given }];
  const requests = [
    ["initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } }],
    ["tools/list", {}],
    calling("check_docs", { paths: ["page.md"] }),
    calling("check_docs", { pathz: [] }),
    calling("check_grounding", { report: "We read 250 rows.", evidence: ["rows=205"] }),
    calling("no_such_tool", {}),
  ];
  const stdin = requests.map(([method, params], id) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  const { stdout, stderr } = await run([...ORACLE, "mcp", "--allow-commands"], {
    cwd: stage.tree,
    env: stage.env,
    stdin: stdin.join(""),
  });
  const prose = jsonText("instructions", "title", "description", "message", "mensaje", "motivo", "avisos", "alcance");
  stage.hear("oracle mcp", prose(stdout) + stderr, { verb: "mcp" });
}
