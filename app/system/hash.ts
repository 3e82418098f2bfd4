import { createHash } from "node:crypto";
import { usingFile } from "./files.ts";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

export function fileSha256(path: string): string {
  return usingFile(path, () => {
    const hash = createHash("sha256");
    const buffer = new Uint8Array(1 << 18);
    using file = Deno.openSync(path);
    for (let size; (size = file.readSync(buffer)) !== null;) hash.update(buffer.subarray(0, size));
    return hash.digest("hex");
  });
}
