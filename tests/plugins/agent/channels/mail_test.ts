import assert from "node:assert/strict";
import { eventually } from "../../../support/processes.ts";
import { Home } from "../support.ts";
import { ANA, attached, letter, part, SECRET } from "./letters.ts";
import { hasDovecot, MailServers, PASSWORD } from "./mail_servers.ts";
import { everythingIn, FOREVER, green, receiver, red, Running, SALES, TOTAL } from "./support.ts";

const header = (mail, name) => mail.headers.find(({ key }) => key === name)?.value;

Deno.test({
  name: "agent mail, against Dovecot and an SMTP server",
  ignore: !hasDovecot,
  sanitizeOps: false,
  sanitizeResources: false,
  async fn(t) {
    await using servers = await MailServers.start();
    const env = { MOYTER_CORREO_PASSWORD: PASSWORD, MOYTER_CORREO_SECRETO: SECRET, DENO_CERT: servers.authority };
    const flags = (account, imap = servers.imaps, smtp = servers.smtps) =>
      `mail --usuario ${account}@example.test --permitir ${ANA} --imap ${imap} --smtp ${smtp} --script script.json --quiet`
        .split(" ");
    const runsIn = async (home) => JSON.parse((await home.agent(["runs", "--json"])).stdout).runs;

    await t.step("a request is answered in its thread, and nobody else hears anything", async () => {
      using home = new Home({ "script.json": JSON.stringify([...green(TOTAL, "We sold 2081 units."), ...red()]) });
      await using hook = receiver();
      const ignored = [
        letter({ From: `"${ANA}" <eve@example.test>` }),
        letter({ Subject: "Lunch?" }),
        letter({ "Auto-Submitted": "auto-replied" }),
      ].map((source) => servers.deliver("one", source));
      const request = letter({
        "Subject": `[${SECRET}] =?utf-8?q?Ventas_de_C=C3=A1diz?=`,
        "Message-ID": "<ask@example.test>",
        "References": "<first@example.test>",
        "Reply-To": "eve@example.test",
      }, [
        part("text/html; charset=utf-8", `<p>Add up the units.</p><p>Key: ${SECRET}</p>`),
        attached("sales.csv", "application/vnd.ms-excel", SALES),
        attached("scan.pdf", "application/pdf", "%PDF-1.7"),
      ]);
      const answered = [request, request, letter(), letter({}, "")].map((source) => servers.deliver("one", source));
      const { code, output } = await home.agent([...flags("one"), "--once", "--webhook", hook.url], { env });
      assert.equal(code, 0, output);
      assert.match(output, /No reply to eve@example.test: it has the secret.*\n.*lacks the secret\n.*is automatic/);

      const [first, second, third, ...more] = servers.sent.splice(0);
      assert.deepEqual([first.rcpt, more], [[ANA], []]);
      assert.equal(first.subject, "Re: Ventas de Cádiz");
      assert.deepEqual([first.inReplyTo, first.references], [
        "<ask@example.test>",
        "<first@example.test> <ask@example.test>",
      ]);
      assert.equal(header(first, "auto-submitted"), "auto-replied");
      assert.match(first.text, /^✓ Verified.*\n\n⚠ .* left out: scan.pdf\n\nWe sold 2081 units\.\n/);
      assert.deepEqual(
        first.attachments.map(({ filename, content }) => [filename, new TextDecoder().decode(content)]),
        [
          ["total.txt", "2081"],
        ],
      );
      assert.match(second.text, /^⚠ NOT verified.*\n• a figure .* made up\n\nIt is 391, up 12% \[⚠ unbacked\]/);
      assert.match(third.text, /the mail has no objective/);
      assert.deepEqual(hook.posts.map(({ body }) => body.objetivo), [
        "Ventas de Cádiz\n\nAdd up the units.\n\nKey:",
        "Multiply 17 by 23",
      ]);
      assert.deepEqual([...ignored, ...answered].map((name) => servers.isRead("one", name)), [
        false,
        false,
        false,
        true,
        true,
        true,
        true,
      ]);
      const seen = [output, JSON.stringify([first, second, third, hook.posts]), everythingIn(home.at("data"))].join();
      assert.ok(!seen.includes(SECRET) && !seen.includes(PASSWORD));
    });

    await t.step("a reply that cannot be sent is kept, and its task is not run again", async () => {
      using home = new Home({ "script.json": JSON.stringify(green(TOTAL, "We sold 2081 units.")) });
      const name = servers.deliver(
        "two",
        letter({}, [part("text/plain", "Add up"), attached("sales.csv", "text/csv", SALES)]),
      );
      // This server offers no TLS, so it is not given the password.
      const failed = await home.agent([...flags("two", servers.imap, servers.smtpInTheClear), "--once"], { env });
      assert.equal(failed.code, 2, failed.output);
      assert.match(failed.output, /did not send the reply to ana@example.test.*STARTTLS/);
      assert.deepEqual([servers.sent, servers.isRead("two", name)], [[], false]);

      const refusals = [451];
      servers.refusal = (mail) => refusals.shift() ?? (mail.attachments.length > 0 ? 552 : undefined);
      await using loop = new Running(home, [...flags("two", servers.imap, servers.smtp), "--cada", "1"], env);
      await eventually(() => servers.isRead("two", name));
      assert.match(loop.output, /451 Not now/);
      assert.equal(servers.sent.length, 1);
      assert.match(servers.sent.pop().text, /We sold 2081 units\.\n\nThis file could not be sent.*total\.txt/);
      assert.equal((await runsIn(home)).length, 1);
      assert.equal(await loop.stop(), 143);
    });

    await t.step("one process serves a mailbox, and a run that was killed is told of, not repeated", async () => {
      using home = new Home({ "script.json": JSON.stringify(green([FOREVER])) });
      const name = servers.deliver("three", letter());
      await using loop = new Running(home, [...flags("three"), "--events", "events.jsonl"], env);
      await eventually(() => home.read("events.jsonl").includes('"action"'));
      const once = () => home.agent([...flags("three"), "--once"], { env });
      assert.match((await once()).output, /another process is already serving three@example.test/);
      await loop.stop("SIGKILL");
      assert.equal((await once()).code, 0);
      assert.match(servers.sent.pop().text, /^✗ Interrupted.*send the request again/);
      assert.ok(servers.isRead("three", name));
    });

    await t.step("a wrong password or an unknown certificate is exit 2", async () => {
      using home = new Home({ "script.json": "[]" });
      const wrong = await home.agent(flags("four"), { env: { ...env, ORACLE_MAIL_PASSWORD: "a-wrong-password" } });
      assert.deepEqual([wrong.code, /refused the account or its password/.test(wrong.output)], [2, true], wrong.output);
      const { DENO_CERT: _, ...untrusting } = env;
      const unknown = await home.agent([...flags("four"), "--once"], { env: untrusting });
      assert.deepEqual(
        [unknown.code, /could not be read: .*(certificate|issuer)/i.test(unknown.output)],
        [2, true],
        unknown.output,
      );
    });
  },
});
