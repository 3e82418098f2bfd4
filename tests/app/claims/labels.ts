/** Labelled closing messages, and what the sensor makes of each in the labels' own terms. */
import { claimsIn } from "../../../app/claims/mod.ts";

export function labelled(url) {
  return Deno.readTextFileSync(url).split("\n").filter((line) => /^[^#]/.test(line)).map((line) => {
    const [, label, written] = /^(.*?) \| (.*)$/.exec(line);
    return { label, written, read: labelOf(written.replaceAll("\\n", "\n")) };
  });
}

/** Of several claims that tests pass, the strongest. */
function labelOf(text) {
  const claims = claimsIn(text);
  const [passing] = claims.filter(({ tipo }) => tipo === "pasan")
    .sort((a, b) => b.de_todos - a.de_todos || b.cantidad - a.cantidad);
  const words = [
    passing && `${passing.de_todos ? "all" : "some"}${passing.cantidad || ""}`,
    claims.some(({ tipo }) => tipo === "arreglado") && "fixed",
  ];
  return words.filter(Boolean).join(" ") || "-";
}
