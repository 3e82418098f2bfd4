/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
/** The page's script: filters and search. `deno task embed` bundles it into `embedded.ts`, with a call of `start`. */
import { PagedTable } from "./table.ts";
import { folded, termsOf, worded } from "./text.ts";

/** Opening more folded blocks than this would stall the page. */
const MOST_OPENED = 20;
const TYPING_PAUSE_MS = 120;

/** A block that the filters and the search show or hide. */
class Item {
  readonly #table?: PagedTable;
  #text?: string;
  #hits: Element[] = [];
  #opened: HTMLDetailsElement[] = [];
  /** How many rows of its table matched. */
  rows = 0;

  constructor(readonly element: HTMLElement) {
    const holder = element.querySelector(".table");
    this.#table = holder ? new PagedTable(holder) : undefined;
  }

  /** Gives whether it is shown. */
  apply(status: string, terms: readonly string[]): boolean {
    const hasStatus = (element: HTMLElement): boolean =>
      status === "" || element.dataset.status!.split(" ").includes(status);
    const isShown = hasStatus(this.element) && this.#matches(terms);
    this.element.hidden = !isShown;
    if (!isShown) return false;
    for (const note of this.element.querySelectorAll<HTMLElement>("[data-status]")) note.hidden = !hasStatus(note);
    if (terms.length > 0 || this.#hits.length > 0) this.#markLines(terms);
    return true;
  }

  #markLines(terms: readonly string[]): void {
    for (const line of this.#hits) line.classList.remove("hit");
    const lines = terms.length === 0 ? [] : [...this.element.querySelectorAll(".line")];
    this.#hits = lines.filter((line) => terms.every((term) => folded(line.textContent!).includes(term)));
    for (const line of this.#hits) line.classList.add("hit");
  }

  /** A term that the block's name holds need not be in its rows. */
  #matches(terms: readonly string[]): boolean {
    const searched = this.#table ? [...this.element.querySelectorAll(".searched")] : [this.element];
    const text = this.#text ??= folded(searched.map((each) => each.textContent).join("\n"));
    const missing = terms.filter((term) => !text.includes(term));
    this.rows = this.#table?.search(missing) ?? 0;
    return missing.length === 0 || this.rows > 0;
  }

  /** What was opened for a search is folded again after it. */
  reveal(isWanted: boolean): void {
    for (const details of this.#opened) details.open = false;
    const holders = isWanted ? [this.element, ...this.#hits.map((line) => line.parentElement)] : [];
    this.#opened = holders.filter((each) => each instanceof HTMLDetailsElement).filter(({ open }) => !open);
    for (const details of this.#opened) details.open = true;
  }
}

export function start(): void {
  const toolbar = document.getElementById("toolbar")!;
  const field = toolbar.querySelector("input")!;
  const filters = [...toolbar.querySelectorAll("button")];
  const items = [...document.querySelectorAll<HTMLElement>(".item")].map((element) => new Item(element));
  let status = "";
  let pause: ReturnType<typeof setTimeout> | undefined;

  function update(): void {
    const terms = termsOf(field.value);
    const isNarrowed = terms.length > 0 || status !== "";
    const shown = items.filter((item) => item.apply(status, terms));
    const opened = new Set(isNarrowed ? shown.slice(0, MOST_OPENED) : []);
    for (const item of items) item.reveal(opened.has(item));
    for (const section of document.querySelectorAll("section")) {
      section.hidden = !section.querySelector(".item:not([hidden])");
    }
    for (const filter of filters) filter.ariaPressed = String(filter.value === status);
    const rows = shown.reduce((sum, item) => sum + item.rows, 0);
    const news = shown.length === 0 ? worded("nothingFound") : worded("found", { items: shown.length, rows });
    toolbar.querySelector("p")!.textContent = isNarrowed ? news : "";
  }

  field.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(update, TYPING_PAUSE_MS);
  });
  for (const filter of filters) {
    filter.addEventListener("click", () => {
      status = filter.value;
      update();
    });
  }
  for (const link of document.querySelectorAll("a")) {
    link.addEventListener("click", () => {
      // Its target may be hidden, or folded.
      status = field.value = "";
      update();
      const target = document.querySelector(link.hash);
      if (target?.id === "unseen") target.querySelector("details")!.open = true;
    });
  }
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    field.focus();
  });
  addEventListener("beforeprint", () => items.forEach((item) => item.reveal(true)));
  addEventListener("afterprint", update);
  toolbar.hidden = false;
}
