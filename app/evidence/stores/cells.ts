/** What the formats that have types share: the values that the language lacks, as text. */
import { sha256 } from "../../system/hash.ts";

const MOST_BYTES_SPELT = 64;

/** Equal bytes give equal texts. Long ones give their hash, which is all that a rule can use of a picture. */
export function bytesText(bytes: Uint8Array): string {
  if (bytes.length > MOST_BYTES_SPELT) return `sha256:${sha256(bytes)}`;
  return `0x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** `09:05:00`, with more hours than 23 for a duration. `fraction` holds the digits after the seconds' point. */
export function clockText(seconds: number, fraction = ""): string {
  const parts = [seconds / 3600, seconds / 60 % 60, seconds % 60].map((part) =>
    String(Math.floor(part)).padStart(2, "0")
  );
  return parts.join(":") + `.${fraction}`.replace(/\.?0*$/, "");
}
