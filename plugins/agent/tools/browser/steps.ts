/** The steps of `verify_web`, under Moyter's names. `press`, `assert_hidden` and `eval` are ours. */
import { isDeepStrictEqual } from "node:util";
import { Fault, type Message } from "../../../../core/diagnostic.ts";
import { isMapping, oneLine } from "../../loose.ts";
import { type Element, fill, find, focus, type Sighting } from "./elements.ts";
import { causes, messages } from "./messages.ts";
import type { Page } from "./page.ts";

const MOST_STEPS = 60;
const LONGEST_WAIT_MS = 10_000;
const LONGEST_VALUE = 2000;
const KEY_CODES = new Map(Object.entries({
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  Space: 32,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
}));

/** Each action has only some of these, as `takes` says. */
export interface Step {
  readonly action: string;
  readonly selector: string;
  readonly expression: string;
  readonly text: string | number;
  readonly key: string;
  readonly ms: number;
  readonly equals?: unknown;
  readonly contains?: unknown;
}

export interface StepResult {
  /** What the page showed or gave. It never holds what was expected. */
  readonly seen?: string;
  readonly objection?: Message;
}

interface Action {
  /** Its keys. One with `?` may be left out, and of those joined by `|` one is enough. */
  readonly takes: readonly string[];
  run(step: Step, page: Page): Promise<StepResult>;
}

const squeezed = (text: unknown): string => String(text).replace(/\s+/g, " ").trim();
const quoted = (value: unknown): string => oneLine(JSON.stringify(value) ?? "undefined", 300);

/** An objection to an element, which must first exist. */
function present(selector: string, objectionTo: (element: Element) => Message | undefined) {
  return ({ element, present }: Sighting) => element ? objectionTo(element) : causes.missing(selector, present);
}

const unseen = ({ isVisible }: Element): Message | undefined => isVisible ? undefined : causes.hidden;
const unusable = (element: Element): Message | undefined =>
  unseen(element) ?? (element.isDisabled ? causes.disabled : undefined);
const unreachable = (element: Element): Message | undefined =>
  unusable(element) ?? (element.cover ? causes.covered(element.cover) : undefined);

async function click({ selector }: Step, page: Page): Promise<StepResult> {
  const { sighting, objection } = await find(page, selector, present(selector, unreachable), true);
  if (objection) return { objection };
  const { x, y } = sighting!.element!;
  await page.input("dispatchMouseEvent", { type: "mouseMoved", x, y });
  for (const type of ["mousePressed", "mouseReleased"]) {
    await page.input("dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  }
  return {};
}

async function fillIn({ selector, text }: Step, page: Page): Promise<StepResult> {
  const { objection } = await find(page, selector, present(selector, unusable), true);
  return { objection: objection ?? (await fill(page, selector, String(text)) ? undefined : causes.notAField) };
}

async function press({ selector, key: given }: Step, page: Page): Promise<StepResult> {
  const name = given === " " ? "Space" : given;
  const named = KEY_CODES.get(name);
  if (!named && [...name].length !== 1) return { objection: causes.unknownKey([...KEY_CODES.keys()].join(", ")) };
  if (selector) {
    const { objection } = await find(page, selector, present(selector, unusable), true);
    if (objection) return { objection };
    await focus(page, selector);
  }
  const key = name === "Space" ? " " : name;
  const code = named ? name : `${/\d/.test(name) ? "Digit" : "Key"}${name.toUpperCase()}`;
  const event = { key, code, windowsVirtualKeyCode: named ?? name.toUpperCase().charCodeAt(0) };
  const text = name === "Enter" ? "\r" : key.length <= 2 ? key : "";
  await page.input("dispatchKeyEvent", { type: "keyDown", ...event, text });
  await page.input("dispatchKeyEvent", { type: "keyUp", ...event });
  return {};
}

function mismatch(text: string, { equals, contains }: Step): Message | undefined {
  if (equals !== undefined && text !== squeezed(equals)) return causes.differs(quoted(text), quoted(equals));
  const isLacking = contains !== undefined && !text.includes(squeezed(contains));
  return isLacking ? causes.lacks(quoted(text), quoted(contains)) : undefined;
}

/** The text that is seen, with the expected part in the page's own case where only a style has changed that. */
function inWrittenCase({ text, source }: Element, { equals, contains }: Step): string {
  const seen = squeezed(text);
  const wanted = squeezed(equals ?? contains);
  const isWritten = source?.replace(/\s/g, "").includes(wanted.replace(/\s/g, ""));
  return isWritten ? seen.replace(new RegExp(RegExp.escape(wanted), "iu"), () => wanted) : seen;
}

async function assertText(step: Step, page: Page): Promise<StepResult> {
  const objectionTo = present(
    step.selector,
    (element) => element.hidesText ? causes.hidden : mismatch(inWrittenCase(element, step), step),
  );
  const { sighting, objection } = await find(page, step.selector, objectionTo);
  const element = sighting?.element;
  return { seen: element && !element.hidesText ? oneLine(String(element.text), LONGEST_VALUE) : undefined, objection };
}

async function assertCount({ selector, equals }: Step, page: Page): Promise<StepResult> {
  const { sighting, objection } = await find(page, selector, ({ count, present }) => {
    if (String(count) === squeezed(equals)) return undefined;
    return count === 0 ? causes.missing(selector, present) : causes.differs(String(count), quoted(equals));
  });
  return { seen: sighting && String(sighting.count), objection };
}

/** Once only, since an expression may change the page. */
async function evaluate({ action, expression, equals }: Step, page: Page): Promise<StepResult> {
  const result = await page.evaluate(asExpression(expression));
  if ("error" in result) return { objection: causes.threw(result.error) };
  const { value } = result;
  const seen = oneLine(typeof value === "object" ? JSON.stringify(value) : String(value), LONGEST_VALUE);
  // A small model quotes the number or the truth that it expects.
  const isEqual = isDeepStrictEqual(value, equals) || typeof value !== "string" && JSON.stringify(value) === equals;
  const holds = action === "eval" || (equals === undefined ? Boolean(value) : isEqual);
  return { seen, objection: holds ? undefined : causes.differs(quoted(value), quoted(equals === undefined || equals)) };
}

/** Models also give a function, or the body of one. Left uncalled, a function would pass for true. */
function asExpression(code: string): string {
  const body = `(async () => {\n${code}\n})()`;
  const awaiting = `(async () => (\n${code.replace(/;\s*$/, "")}\n))()`;
  return `(async (given) => {
    const value = await (typeof given === "function" ? given() : given);
    return value instanceof Node ? value.outerHTML ?? value.nodeName : value;
  })((() => {
    const compiles = (text) => { try { return new Function(text), true; } catch { return false; } };
    const [plain, awaiting, body] = ${JSON.stringify([code, awaiting, body])};
    const text = compiles(awaiting) ? awaiting : /\\b(return|await)\\b/.test(plain) ? body : plain;
    return (0, eval)(text);
  })())`;
}

async function objectionOnly(finding: Promise<StepResult>): Promise<StepResult> {
  return { objection: (await finding).objection };
}

const ACTIONS = new Map(Object.entries<Action>({
  click: { takes: ["selector"], run: click },
  fill: { takes: ["selector", "text"], run: fillIn },
  press: { takes: ["key", "selector?"], run: press },
  wait: { takes: ["ms"], run: ({ ms }, page) => page.pause(Math.min(ms, LONGEST_WAIT_MS)).then(() => ({})) },
  reload: { takes: [], run: (_, page) => page.reload().then(() => ({})) },
  assert_visible: {
    takes: ["selector"],
    run: ({ selector }, page) => objectionOnly(find(page, selector, present(selector, unseen))),
  },
  assert_hidden: {
    takes: ["selector"],
    run: ({ selector }, page) =>
      objectionOnly(find(page, selector, present(selector, ({ isVisible }) => isVisible ? causes.visible : undefined))),
  },
  assert_text: { takes: ["selector", "equals|contains"], run: assertText },
  assert_count: { takes: ["selector", "equals"], run: assertCount },
  assert_js: { takes: ["expression", "equals?"], run: evaluate },
  eval: { takes: ["expression"], run: evaluate },
}));

const TYPES: Readonly<Record<string, readonly string[]>> = {
  selector: ["string"],
  expression: ["string"],
  key: ["string"],
  text: ["string", "number"],
  contains: ["string", "number"],
  ms: ["number"],
};

/** A key that an action does not take is refused: a misspelt expectation would otherwise assert nothing. */
export function checkedSteps(given: readonly unknown[]): Step[] {
  if (given.length > MOST_STEPS) throw new Fault(messages.tooManySteps(MOST_STEPS));
  return given.map((each, i) => {
    const entries = Object.entries(isMapping(each) ? each : {});
    const step = Object.fromEntries(entries.filter(([key, value]) => value !== null || key === "equals"));
    const { action: name, description: _, ...members } = step;
    const takes = ACTIONS.get(String(name))?.takes;
    if (!takes) throw new Fault(messages.unknownAction(i + 1, [...ACTIONS.keys()].join(", ")));
    const known = takes.flatMap((keys) => keys.replace("?", "").split("|"));
    const isComplete = takes.every((keys) => keys.endsWith("?") || keys.split("|").some((key) => key in members));
    const fits = ([key, value]: [string, unknown]) =>
      known.includes(key) && (TYPES[key]?.includes(typeof value) ?? true);
    if (!isComplete || !Object.entries(members).every(fits)) {
      throw new Fault(messages.badStep(i + 1, String(name), `{${takes.join(", ")}}`));
    }
    return step as unknown as Step;
  });
}

export function runStep(step: Step, page: Page): Promise<StepResult> {
  return ACTIONS.get(step.action)!.run(step, page);
}
