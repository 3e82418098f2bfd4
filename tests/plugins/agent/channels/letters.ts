/** Mail as it is on the wire. */
import { Buffer } from "node:buffer";

export const SECRET = ["4f9c2a7b", "e01d55aa"].join("");
export const ANA = "ana@example.test";

let written = 0;

function entity(headers, body) {
  const lines = Object.entries(headers).filter(([, value]) => value !== undefined).map((header) => header.join(": "));
  return `${lines.join("\r\n")}\r\n\r\n${body.replace(/\r?\n/g, "\r\n")}\r\n`;
}

export function part(type, content, headers = {}) {
  const encoded = Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\n");
  return entity({ "Content-Type": type, "Content-Transfer-Encoding": "base64", ...headers }, encoded);
}

export const attached = (name, type, content, disposition = "attachment") =>
  part(type, content, { "Content-Disposition": `${disposition}; filename="${name}"` });

/** `body` is a text, or the parts of a multipart mail. */
export function letter(headers = {}, body = "Multiply 17 by 23") {
  const boundary = `part${++written}x`;
  const usual = {
    "From": `Ana <${ANA}>`,
    "To": "agent@example.test",
    "Subject": SECRET,
    "Message-ID": `<${written}@example.test>`,
    "Content-Type": Array.isArray(body) ? `multipart/mixed; boundary=${boundary}` : "text/plain; charset=utf-8",
  };
  const text = Array.isArray(body) ? `${body.map((each) => `--${boundary}\n${each}`).join("")}--${boundary}--` : body;
  return entity({ ...usual, ...headers }, text);
}
