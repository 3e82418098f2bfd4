import { Fault } from "../../core/diagnostic.ts";
import { messages } from "./messages.ts";

/** An issue or a pull request. */
export interface Reference {
  /** `owner/repo`. */
  readonly repository: string;
  readonly number: number;
}

const REPOSITORY = String.raw`(\w[\w-]*/(?!\.\.?[/#])[\w.-]+)`;
const FORMS = [`^${REPOSITORY}#(\\d+)$`, `^https?://github\\.com/${REPOSITORY}/(?:issues|pull)/(\\d+)(?:[/#?].*)?$`];

export function referenceIn(written: string | undefined): Reference | undefined {
  const found = FORMS.map((form) => new RegExp(form).exec(written?.trim() ?? "")).find(Boolean);
  return found ? { repository: found[1], number: Number(found[2]) } : undefined;
}

export function parseReference(written: string): Reference {
  const reference = referenceIn(written);
  if (!reference) throw new Fault(messages.badReference(written));
  return reference;
}

export function referenceText({ repository, number }: Reference): string {
  return `${repository}#${number}`;
}

export function isSame(a: Reference | undefined, b: Reference): boolean {
  return a !== undefined && referenceText(a).toLowerCase() === referenceText(b).toLowerCase();
}

export function issuePath({ repository, number }: Reference): string {
  return `repos/${repository}/issues/${number}`;
}
