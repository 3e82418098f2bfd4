import type { ChangedFile } from "./model.ts";

const NOT_WRITTEN_HERE =
  /(^|\/)(vendor|vendored|_vendor|third_party|dist)\/|\.min\.[cm]?js$|_pb2(_grpc)?\.pyi?$|\.pb\.go$/;
const GENERATED = /@generated|generated .{0,80}do not (edit|modify)/i;

/** Generated or vendored. A mark that the change put on an old file does not count. */
export function isMadeElsewhere({ path, before, after }: ChangedFile): boolean {
  return NOT_WRITTEN_HERE.test(path) || GENERATED.test((before ?? after ?? "").slice(0, 500));
}
