import assert from "node:assert/strict";
import * as fc from "fast-check";
import { piecesOf, startOf } from "../../../../plugins/agent/channels/cutting.ts";
import { payloadOf } from "../../../../plugins/agent/channels/webhook/shapes.ts";
import { webhookOf } from "../../../../plugins/agent/channels/webhook/webhook.ts";
import { eventually } from "../../../support/processes.ts";
import { Server } from "../serve/support.ts";
import { Home } from "../support.ts";
import { receiver, red } from "./support.ts";

const NOTE = "> ⚠ This report was NOT verified: a.b";
const result = (report, objective = "Add up") => (
  {
    id: 4,
    objective,
    status: "red",
    exitCode: 1,
    summary: "⚠ NOT verified: a.b",
    report,
    measures: [],
    figures: [],
    artifacts: [],
  }
);
const bytes = (payload) => new TextEncoder().encode(JSON.stringify(payload)).length;
const SIZES = {
  discord: [({ content }) => content.length, 2000],
  slack: [({ text }) => text.length, 4000],
  google_chat: [bytes, 32_000],
  teams: [bytes, 28_000],
};

Deno.test("each service gets all that fits its size, with the verdict, the warning and no live mention", () => {
  const calls = "@everyone @here <!channel> <@U123> <@&42> <users/all> <at>Ana</at>";
  for (const [shape, [sizeOf, most]] of Object.entries(SIZES)) {
    const short = payloadOf(shape, result(`${calls} 12% [⚠ unbacked]\n\n${NOTE}`, calls), "en");
    assert.doesNotMatch(JSON.stringify(short), /@everyone|@here|<[!@a-z]|cut short/, shape);
    assert.match(short.content ?? short.text, /^⚠ NOT verified: a.b[^]*12% \[⚠ unbacked\]/);
    for (const filler of ["Plain words.\n", "😀", "<&>", "売上 12% [⚠ unbacked] ", '"\\', "```\ncode\n"]) {
      const long = payloadOf(
        shape,
        result(`${filler.repeat(12_000 * 3 / filler.length)}\n\n${NOTE}`, "<".repeat(9000)),
        "en",
      );
      const text = long.content ?? long.text;
      assert.ok(sizeOf(long) <= most && sizeOf(long) > most * 0.9, `${shape} ${filler} ${sizeOf(long)}`);
      assert.match(text, /^⚠ NOT verified: a.b[^]*oracle agent show 4\][^]*This report was NOT verified: a.b$/);
      assert.ok(text.isWellFormed());
      assert.doesNotMatch(text, /12%(?! \[⚠ unbacked\])/);
    }
  }
  assert.deepEqual(payloadOf("discord", result("x"), "en").allowed_mentions, { parse: [] });
  assert.equal(payloadOf("teams", result("x"), "en")["@type"], "MessageCard");
  assert.equal(payloadOf("moyter", result("@everyone ".repeat(9000)), "en").informe, "@everyone ".repeat(9000));
  assert.equal(payloadOf("moyter", result(""), "en").informe, "⚠ NOT verified: a.b");
});

Deno.test("no cut parts a figure from its mark, and the pieces lose nothing", () => {
  const word = fc.constantFrom("word ", "\n", "😀😀😀", "1 234 % [⚠ unbacked] ", "x".repeat(90));
  fc.assert(
    fc.property(fc.array(word, { maxLength: 200, size: "max" }), fc.integer({ min: 200, max: 600 }), (words, most) => {
      const text = words.join("");
      const pieces = piecesOf(text, most);
      assert.equal(pieces.join("").replace(/\s/g, ""), text.replace(/\s/g, ""));
      assert.ok(pieces.every((piece) => piece.length <= most));
      for (const piece of [...pieces, startOf(text, most)]) {
        assert.ok(piece.isWellFormed());
        assert.doesNotMatch(piece.replaceAll("1 234 % [⚠ unbacked]", ""), /\d/);
      }
    }),
    { seed: 21 },
  );
  assert.match(
    startOf(`${"It is wise ".repeat(30)}[⚠ unverified judgment]\nMore`, 100),
    / … \[⚠ unverified judgment\]$/,
  );
});

Deno.test("a webhook is tried again while its failure may pass, and its address is never shown", async () => {
  const post = (url) => webhookOf({ webhook: url }, { lang: "en", signal: new AbortController().signal })(result("x"));
  const failure = (url) => post(url).then(assert.fail, ({ diagnostics: [{ message }] }) => message.en);
  const busy = () => new Response("", { status: 503, headers: { "retry-after": "0" } });

  await using slow = receiver(new Response("", { status: 500 }), Response.json({ retry_after: 1.2 }, { status: 429 }));
  await post(slow.url.replace("//", "//ana:p%40ss@"));
  assert.ok(slow.posts[1].at - slow.posts[0].at > 450 && slow.posts[2].at - slow.posts[1].at > 1150);
  assert.equal(slow.posts[2].headers.authorization, `Basic ${btoa("ana:p@ss")}`);

  await using down = receiver(...Array.from({ length: 5 }, busy));
  assert.match(await failure(down.url), /tries: 5\): HTTP 503/);
  await using gone = receiver(
    new Response("Cannot POST /hooks/a-secret-token", { status: 404 }),
    Response.redirect(slow.url, 307),
  );
  assert.match(
    await failure(`${gone.url}/hooks/a-secret-token`),
    /^the webhook at [\d.:]+ did .*tries: 1\): HTTP 404 Cannot POST \/hooks\/…$/,
  );
  assert.match(await failure(gone.url), /HTTP 307/);
  assert.equal(slow.posts.length, 3);
  for (const input of [{ webhook: "hooks.test/x" }, { webhook: "file:///x" }, { shape: "slack" }]) {
    assert.throws(() => webhookOf(input, {}), ({ reason }) => reason === "uso_invalido");
  }
});

Deno.test("agent serve posts each result, and a webhook that fails costs the caller nothing", async () => {
  using home = new Home({ "script.json": JSON.stringify(red()) });
  await using hook = receiver(undefined, new Response("no_text", { status: 400 }));
  await using server = await Server.start(home, [
    "--script",
    "script.json",
    "--webhook",
    `${hook.url}/a-secret-token`,
    "--formato",
    "slack",
  ]);
  assert.equal((await server.ask("/objetivo", { body: { objetivo: "Multiply 17 by 23" } })).status, 200);
  await eventually(() => hook.posts.length === 1);
  assert.match(
    hook.posts[0].body.text,
    /^⚠ NOT verified.*\n• a figure .* made up\nObjective: Multiply 17 by 23\n\nIt is 391, up 12% \[⚠ unbacked\]/,
  );
  await server.ask("/objetivo", { body: { objetivo: "The script has run out" } });
  await eventually(() => /HTTP 400 no_text.*--format slack/.test(server.output));
  assert.match(hook.posts[1].body.text, /^✗ No verdict/);
  assert.ok(!server.output.includes("a-secret-token"));
});
