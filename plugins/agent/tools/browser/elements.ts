/** What runs inside the page, to look at an element. It is text, since it is the browser's JavaScript and not ours. */
import type { Message } from "../../../../core/diagnostic.ts";
import { CommandRefused } from "./chromium.ts";
import { causes } from "./messages.ts";
import type { Page } from "./page.ts";

const LOOK_EVERY_MS = 50;

/** The first element that matches, or the first visible one if there is any. */
export interface Element {
  readonly isVisible: boolean;
  /** It has a text that no reader sees. An empty element is not visible either, and hides nothing. */
  readonly hidesText: boolean;
  readonly isDisabled: boolean;
  /** As a reader sees it; a field's value. */
  readonly text: string;
  /** As the page wrote it, where a style changes its case. */
  readonly source?: string;
  readonly x: number;
  readonly y: number;
  /** What would get a click on its middle, if not itself. */
  readonly cover?: string;
}

export interface Sighting {
  readonly count: number;
  readonly element?: Element;
  /** When nothing matches, a few selectors that would. */
  readonly present: string;
}

const FIND = `(selector) => {
  const isVisible = (each) => {
    const { width, height } = each.getBoundingClientRect();
    return width > 0 && height > 0 && each.checkVisibility({ visibilityProperty: true });
  };
  const within = (root) => [
    ...root.querySelectorAll(selector),
    ...[...root.querySelectorAll("*")].flatMap((each) => each.shadowRoot ? within(each.shadowRoot) : []),
  ];
  const all = within(document);
  const element = all.find(isVisible) ?? all[0];
  return { count: all.length, element, isVisible: element !== undefined && isVisible(element) };
}`;

const LOOK = `({ count, element, isVisible }, scrolls) => {
  const nameOf = (each) => each.id ? "#" + each.id : each.localName + (each.classList[0] ? "." + each.classList[0] : "");
  if (!element) {
    const others = [...document.querySelectorAll("body [id]"), ...document.querySelectorAll("button, input, select, a, h1")];
    return { count, present: [...new Set(others.map(nameOf))].slice(0, 12).join(", ") };
  }
  if (scrolls) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const box = element.getClientRects()[0] ?? element.getBoundingClientRect();
  const x = box.left + box.width / 2, y = box.top + box.height / 2;
  const top = element.getRootNode().elementFromPoint(x, y);
  const isReached = !top || element.contains(top) || top.closest("label")?.control === element ||
    [...element.querySelectorAll("slot")].some((slot) => slot.assignedNodes().some((node) => node.contains(top) || node.parentNode === top));
  const text = element.matches("input, textarea, select") ? element.value : element.innerText ?? element.textContent;
  const hasNoBox = element.matches("title, option, input[type=hidden]") || getComputedStyle(element).display === "contents";
  const hidesText = Boolean(String(text).trim()) && !hasNoBox && !element.checkVisibility({ visibilityProperty: true });
  const isRecased = [element, ...element.querySelectorAll("*")].some((each) => getComputedStyle(each).textTransform !== "none");
  const source = isRecased && !element.matches("input, textarea, select") ? element.textContent : undefined;
  const isDisabled = element.matches(":disabled");
  return { count, present: "", element: { isVisible, hidesText, isDisabled, text, source, x, y, cover: isReached ? undefined : nameOf(top) } };
}`;

/** Gives "type" where the text is still to be typed, over what the field holds. */
const PREPARE_FIELD = `({ element }, text) => {
  element.focus();
  if (element.readOnly) return "refused";
  if (element.matches("select, [type=date], [type=time], [type=datetime-local], [type=month], [type=range], [type=color]")) {
    const option = [...element.options ?? []].find((each) => each.label === text);
    element.value = option?.value ?? text;
    for (const name of ["input", "change"]) element.dispatchEvent(new Event(name, { bubbles: true }));
    return option || element.value === text ? "set" : "refused";
  }
  if (!element.matches(":read-write")) return "refused";
  if (element.select) element.select();
  else getSelection().selectAllChildren(element);
  return "type";
}`;

function callOn(selector: string, script: string, argument: unknown): string {
  return `(${script})((${FIND})(${JSON.stringify(selector)}), ${JSON.stringify(argument)})`;
}

/** What was last seen, and why it will not do, if it will not. */
export interface Finding {
  readonly sighting?: Sighting;
  readonly objection?: Message;
}

/** Looks until nothing is objected, since a page may take a moment. When the wait ends, the objection is the cause. */
export async function find(
  page: Page,
  selector: string,
  objectionTo: (sighting: Sighting) => Message | undefined,
  scrolls = false,
): Promise<Finding> {
  for (const end = Date.now() + page.patienceMs;; await page.pause(LOOK_EVERY_MS)) {
    const isLast = Date.now() >= end;
    // A click may have begun to load another page.
    const seen = await page.evaluate(callOn(selector, LOOK, scrolls)).catch((error) =>
      error instanceof CommandRefused && !isLast ? undefined : Promise.reject(error)
    );
    if (!seen) continue;
    if ("error" in seen) {
      return {
        objection: /not a valid selector/.test(seen.error) ? causes.badSelector(selector) : causes.threw(seen.error),
      };
    }
    const sighting = seen.value as Sighting;
    const objection = objectionTo(sighting);
    if (!objection || isLast) return { sighting, objection };
  }
}

export async function focus(page: Page, selector: string): Promise<void> {
  await page.evaluate(callOn(selector, "({ element }) => element.focus()", null));
}

/** Whether the field took it. */
export async function fill(page: Page, selector: string, text: string): Promise<boolean> {
  const prepared = await page.evaluate(callOn(selector, PREPARE_FIELD, text));
  if ("error" in prepared || prepared.value === "refused") return false;
  if (prepared.value === "type") await page.input("insertText", { text });
  return true;
}
