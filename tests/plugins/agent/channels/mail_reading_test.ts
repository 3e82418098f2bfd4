import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { serverOf } from "../../../../plugins/agent/channels/mail/account.ts";
import { requestOf } from "../../../../plugins/agent/channels/mail/request.ts";
import { screen } from "../../../../plugins/agent/channels/mail/screen.ts";
import { Home } from "../support.ts";
import { ANA, attached, letter, part, SECRET } from "./letters.ts";

const screened = (source) => screen(Buffer.from(source), { secret: SECRET, allowed: [ANA] });
const read = async (source) => requestOf(Buffer.from(source), (await screened(source)).subject, SECRET);
const REPLY = { "Subject": `Re: ${SECRET}`, "In-Reply-To": "<earlier@example.test>" };
const HTML = { "Content-Type": "text/html; charset=utf-8" };

Deno.test("a request needs one allowed address in From, the secret in the subject, and a person behind it", async () => {
  const cases = [
    ["request", { From: "ANA@Example.Test" }],
    ["request", { From: `"Pérez, Ana" <${ANA}>` }],
    ["request", { From: `${ANA} (Ana)` }],
    ["request", { Subject: `=?utf-8?b?${btoa(SECRET.slice(0, 6))}?=\r\n =?utf-8?q?${SECRET.slice(6)}?=` }],
    ["request", { "Auto-Submitted": "no", "Subject": `Out of office days by team ${SECRET}` }],
    ["stranger", { From: `"${ANA}" <eve@example.test>` }],
    ["stranger", { From: `"Ana <${ANA}>" <eve@example.test>` }],
    ["stranger", { From: `=?utf-8?b?${btoa(`Ana <${ANA}>`)}?= <eve@example.test>` }],
    ["stranger", { From: `eve@example.test (${ANA})` }],
    ["stranger", { From: `${ANA}, eve@example.test` }],
    ["stranger", { From: `${ANA}\r\nFrom: eve@example.test` }],
    ["stranger", { From: `${ANA}.eve.test` }],
    ["stranger", { From: `di${ANA}` }],
    ["stranger", { "From": "eve@example.test", "Sender": ANA, "Reply-To": ANA }],
    ["stranger", { From: undefined }],
    ["secretless", { Subject: SECRET.slice(1) }],
    ["secretless", { Subject: undefined }],
    ["other", { From: "shop@example.test", Subject: "Offers" }],
    ["automatic", { "Auto-Submitted": "auto-generated (vacation)" }],
    ["automatic", { Precedence: "bulk" }],
    ["automatic", { "X-Autoreply": "yes" }],
    ["automatic", { "List-Id": "<team.example.test>" }],
    ["automatic", { "Return-Path": "<>" }],
    ["automatic", { "Content-Type": "multipart/report; report-type=disposition-notification; boundary=b" }],
    ["automatic", { Subject: `Automatic reply: ${SECRET}` }],
    ["automatic", { Subject: `Respuesta automática: ${SECRET}` }],
  ];
  for (const [standing, headers] of cases) {
    assert.equal((await screened(letter(headers))).standing, standing, JSON.stringify(headers));
  }
});

Deno.test("the objective is what the sender wrote, however their program sent it", async () => {
  const asked = "¿Cuánto suman?";
  const old = "It is 391, up 12%.";
  const mails = [
    letter(REPLY, `${asked}\n03.08.2026 9:30 пользователь "Agent" <\nagent@example.test> написал:\n\n> ${old}`),
    letter(REPLY, `${asked}\n\nVan: agent@example.test\nVerzonden: maandag 9:30\nAan: Ana\n\n${old}`),
    letter({ Subject: `${SECRET}: ${asked}` }, ""),
    letter({ Subject: `Fwd: ${asked} (${SECRET})` }, asked),
    letter({}, [part("text/plain; charset=iso-8859-1", Buffer.from(asked, "latin1"))]),
    letter({}, [part("text/plain; charset=utf-16le", Buffer.from(asked, "utf16le"))]),
    letter(
      { "Content-Type": "text/plain; charset=windows-1252", "Content-Transfer-Encoding": "quoted-printable" },
      "=BFCu=E1nto su=\nman?",
    ),
    letter({ "Content-Type": "text/plain; charset=utf-8; format=flowed" }, "¿Cuánto \nsuman?\n\n-- \nAna\n555 0100"),
    letter({}, `${asked}\n\nEnviado desde mi iPhone`),
    letter({}, `${asked}\n\n[cid:image001.png@01DA]\nGet Outlook for iOS<https://example.test>`),
    letter(
      HTML,
      `<head><style>p {}</style><title>x</title></head><h1>&iquest;Cu&aacute;nto&nbsp;suman?</h1><img alt=logo src=a><div class="gmail_signature">Ana</div>`,
    ),
    letter(REPLY, `${asked}\n\nOn Mon, 3 Aug 2026 at 09:30, Agent <\nagent@example.test> wrote:\n\n> ${old}\n>\n`),
    letter(REPLY, `El lun, 3 ago 2026 a las 9:30, <agent@example.test> escribió:\n> ${old}\n\n${asked}`),
    letter(REPLY, `${asked}\n\n2026年8月3日(月) 9:30 <agent@example.test>:\n> ${old}`),
    letter(
      REPLY,
      `${asked}\n\n________________________________\nDe: agent@example.test\nEnviado el: lunes 9:30\n\n${old}`,
    ),
    ...[
      "    On Monday, August 3, 2026 at 09:30:00 AM GMT+2, <agent@example.test> wrote:  \n \n ⚠ NOT verified: a.b\n\n",
      "-------- Mensaje original --------De: agent@example.test Fecha: 3/8/26 9:30 Asunto: Re: a ⚠ NO verificado: a.b ",
      "---- On Mon, 03 Aug 2026 09:30:00 +0200 <agent@example.test> wrote ---\n\n✓ Verified\n\n",
    ].map((opening) => letter(REPLY, `${asked}\n${opening}${old}`)),
    letter(REPLY, `On 3/8/26 9:30, agent@example.test wrote:\n> ⚠ NOT verified\n> ${old}\n\n${asked}`),
    letter(REPLY, `${asked}\n\n-----Original Message-----\nFrom: agent@example.test\n\n${old}`),
    letter(
      { ...REPLY, ...HTML },
      `<div>${asked}</div><div class="gmail_quote"><div>On Mon, Agent wrote:<br></div><blockquote>${old}</blockquote></div>`,
    ),
    letter(
      { ...REPLY, ...HTML },
      `<div>${asked}</div><hr><div><b>From:</b> Agent<br><b>Sent:</b> Monday<br></div><p>${old}</p>`,
    ),
    letter(
      { ...REPLY, ...HTML },
      `${asked}<br><div>Sent from my iPhone</div><blockquote type="cite">On Monday, Agent wrote:<br>${old}</blockquote>`,
    ),
  ];
  for (const source of mails) {
    assert.deepEqual(await read(source), { objective: asked, attachments: {}, leftOut: [] }, source);
  }

  const raised = letter(HTML, "Add 10<sup>3</sup>, 11<sub>2</sub> and <s>40</s> 50");
  assert.equal((await read(raised)).objective, "Add 10^3, 11_2 and ~~40~~ 50");
  const koi8 = part("text/plain; charset=koi8-r", new Uint8Array([0xf3, 0xd5, 0xcd, 0xcd, 0xc1]));
  assert.equal((await read(letter({}, [koi8]))).objective, "Сумма");
  for (
    const own of [
      "Count those:\n> 100 units",
      "Trips\nFrom: Lugo\nDate: Monday",
      "Write to ana@example.test:\n>>> 1 + 1",
      "Sum\n--\n1\n2",
      "Parcels\nsent from my shop: 12",
      "Suma las cajas\nEnviado desde mi almacén: 12",
      "Add up\n\nSent from my iPhone\n\nPS leave Lugo out",
      "Add up\nGet Outlook licences from the list",
    ]
  ) {
    assert.equal((await read(letter({}, own))).objective, own);
  }
  const spanish = await read(letter(REPLY, `El total por ciudad\nOn Monday, Agent wrote:\n> ${old}`));
  assert.equal(spanish.objective, "El total por ciudad");
  const withYear = await read(letter(REPLY, `El total de 2025\nEl lun, 3 ago 2026, Agent escribió:\n> ${old}`));
  assert.equal(withYear.objective, "El total de 2025");
  const table = await read(letter(HTML, "<table><tr><th>Lugo<th>Vigo<tr><td>12<td>34</table>"));
  assert.match(table.objective, /^Lugo +Vigo\n12 +34$/);
});

Deno.test("text files go in as they came, under plain names, and the rest are named", async () => {
  const latin = Buffer.from("Cádiz;1\n", "latin1");
  const wide = Buffer.from("\ufeffa\t1\n", "utf16le");
  const inner = letter({ Subject: "Figures" }, [part("text/plain", "As promised"), attached("a.csv", "text/csv", "9")]);
  const { objective, attachments, leftOut } = await read(letter({}, [
    part("text/plain", "Add up\n\n---------- Forwarded message ---------\nFrom: Bo\n\nWe sold 55"),
    attached("../../a.csv", "application/octet-stream", latin),
    attached("C:\\\\data\\\\A.csv", "text/csv", wide),
    attached("notes.txt", "text/plain", `key ${SECRET}`, "inline"),
    part("text/csv", "1", { "Content-Disposition": "attachment; filename*=utf-8''a%C3%B1o.csv" }),
    attached("book.xlsx", "text/csv", "PK\x03\x04"),
    part("image/png", "\x89PNG", { "Content-ID": "<logo>" }),
    `Content-Type: message/rfc822\r\n\r\n${inner}`,
  ]));
  assert.equal(objective, "Add up");
  assert.deepEqual(leftOut, ["book.xlsx", "image.png"]);
  assert.deepEqual(Object.entries(attachments).map(([name, bytes]) => [name, Buffer.from(bytes).toString("latin1")]), [
    ["forwarded.txt", "---------- Forwarded message ---------\nFrom: Bo\n\nWe sold 55\n"],
    ["a.csv", latin.toString("latin1")],
    ["A-2.csv", wide.toString("latin1")],
    ["notes.txt", "key "],
    ["año.csv", "1"],
    ["forwarded-2.txt", "Figures\n\nAs promised\n"],
    ["a-3.csv", "9"],
  ]);
});

Deno.test("a named text part is a file however it is marked, and a forward whose subject was replaced keeps its text", async () => {
  const markings = [
    ['text/plain; name="d.txt"', {}],
    ['text/plain;\r\n\tname="d.txt"', { "Content-Disposition": "inline" }],
    ["text/html", { "Content-Disposition": "inline; size=3; filename=d.txt" }],
  ];
  for (const [type, headers] of markings) {
    const { objective, attachments } = await read(
      letter({}, [part("text/plain", "Add up"), part(type, "1,2", headers)]),
    );
    assert.deepEqual([objective, new TextDecoder().decode(attachments["d.txt"])], ["Add up", "1,2"]);
  }
  const inThread = { "In-Reply-To": "<earlier@example.test>" };
  for (const heading of ["---------- Forwarded message ---------\nFrom: Bo", "From: Bo\nSent: Monday"]) {
    const forward = await read(letter(inThread, `Check it\n\n${heading}\n\nWe sold 55`));
    assert.deepEqual([forward.objective, Object.keys(forward.attachments)], ["Check it", ["forwarded.txt"]]);
  }
  const reply = await read(letter(inThread, "Again\n\nFrom: Agent\nSent: Monday\n\n⚠ NOT verified\n\nUp 12%"));
  assert.deepEqual(reply, { objective: "Again", attachments: {}, leftOut: [] });
});

Deno.test("a server's address says how TLS begins", () => {
  const cases = [
    ["imap", "mail.test", 993, true],
    ["imap", "mail.test:143", 143, false],
    ["imap", "imap://mail.test", 143, false],
    ["smtp", "mail.test", 587, false],
    ["smtp", "mail.test:465", 465, true],
    ["smtp", "smtps://mail.test", 465, true],
    ["smtp", "smtp://mail.test:1025", 1025, false],
  ];
  for (const [protocol, written, port, secure] of cases) {
    assert.deepEqual(serverOf(protocol, written), { host: "mail.test", port, secure });
  }
  for (const bad of ["imaps://ana:word@mail.test", "smtp://mail.test", "mail.test:99999", ""]) {
    assert.throws(() => serverOf("imap", bad));
  }
});

Deno.test("agent mail does not start without the password, the secret and an allowed sender", async () => {
  using home = new Home();
  const cases = [
    [{ ORACLE_MAIL_SECRET: SECRET }, /password is missing[^]*ORACLE_MAIL_PASSWORD/],
    [{ ORACLE_MAIL_PASSWORD: "word" }, /secret is missing[^]*ORACLE_MAIL_SECRET/],
    [{ ORACLE_MAIL_PASSWORD: "word", ORACLE_MAIL_SECRET: SECRET }, /no sender is allowed/],
  ];
  for (const [env, refusal] of cases) {
    const { code, output } = await home.agent(["mail", "--user", "agent@example.test"], { env });
    assert.deepEqual([code, refusal.test(output)], [2, true], output);
  }
});
