/** A delivered file, as a download that no browser will run. */
import { entryAt, usingFile } from "../../../app/system/files.ts";
import { sha256 } from "../../../app/system/hash.ts";
import type { RunResult } from "../service/result.ts";
import { HttpError } from "./http.ts";
import { refusals } from "./messages.ts";

/** The name only picks among the run's own deliveries, and never becomes a path. */
export function download({ artifacts }: RunResult, name: string): Response {
  const artifact = artifacts.find((each) => each.name === name);
  if (!artifact) throw new HttpError(404, refusals.noArtifact(name));
  const bytes = entryAt(artifact.path)?.isFile ? usingFile(name, () => Deno.readFileSync(artifact.path)) : undefined;
  if (!bytes || sha256(bytes) !== artifact.sha256) throw new HttpError(410, refusals.artifactGone(name));
  const plain = name.replace(/[^\w. -]/g, "_");
  const exact = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return new Response(bytes, {
    headers: {
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename="${plain}"; filename*=UTF-8''${exact}`,
    },
  });
}
