/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
/** Paging and sorting for one table. Only one page of rows is ever in the document. */
import { cellAt, ROWS_A_PAGE, type ScriptWords } from "../data.ts";
import { Rows } from "./rows.ts";
import { marked, worded } from "./text.ts";

function button(text: string, act: () => void): HTMLButtonElement {
  const made = document.createElement("button");
  made.type = "button";
  made.textContent = text;
  made.addEventListener("click", act);
  return made;
}

export class PagedTable {
  readonly #rows: Rows;
  readonly #headings: HTMLElement[];
  readonly #body: HTMLElement;
  readonly #pager: HTMLElement | null;
  readonly #range = document.createElement("span");
  readonly #pageField = document.createElement("input");
  readonly #pageCount = document.createElement("span");
  readonly #steps: Array<[button: HTMLButtonElement, target: () => number]> = [];
  #order: readonly number[];
  #shown: readonly number[];
  #terms: readonly string[] = [];
  #page = 0;

  constructor(holder: Element) {
    this.#rows = new Rows(JSON.parse(holder.querySelector("script")!.textContent!));
    this.#headings = [...holder.querySelectorAll("th")];
    this.#body = holder.querySelector("tbody")!;
    this.#pager = holder.querySelector(".pager");
    this.#order = this.#shown = this.#rows.all();
    if (this.#order.length > 1) {
      this.#headings.forEach((heading, i) =>
        heading.replaceChildren(button(heading.textContent!, () => this.#sortBy(i)))
      );
    }
    if (this.#pager) this.#buildPager(this.#pager);
  }

  /** Gives how many rows hold all the terms. */
  search(terms: readonly string[]): number {
    if (terms.join("\n") !== this.#terms.join("\n")) {
      this.#terms = terms;
      this.#renew();
    }
    return this.#shown.length;
  }

  #renew(): void {
    this.#shown = this.#rows.matching(this.#order, this.#terms);
    this.#turnTo(0);
  }

  /** Up, then down, then as it came. */
  #sortBy(position: number): void {
    const heading = this.#headings[position];
    const next = heading.ariaSort === null ? "ascending" : heading.ariaSort === "ascending" ? "descending" : null;
    for (const each of this.#headings) each.ariaSort = each === heading ? next : null;
    const isNumeric = heading.className === "number";
    this.#order = next ? this.#rows.sorted(position, isNumeric, next === "ascending" ? 1 : -1) : this.#rows.all();
    this.#renew();
  }

  get #lastPage(): number {
    return Math.max(0, Math.ceil(this.#shown.length / ROWS_A_PAGE) - 1);
  }

  #turnTo(page: number): void {
    this.#page = Math.min(Math.max(Math.floor(page) || 0, 0), this.#lastPage);
    const start = this.#page * ROWS_A_PAGE;
    this.#body.replaceChildren(...this.#shown.slice(start, start + ROWS_A_PAGE).map((row) => this.#rowElement(row)));
    this.#body.closest(".scroll")!.scrollTop = 0;
    this.#describePage();
  }

  #rowElement(row: number): HTMLElement {
    const made = document.createElement("tr");
    for (const [i, column] of this.#rows.data.columns.entries()) {
      const cell = made.insertCell();
      cell.className = this.#headings[i].className;
      cell.append(...marked(cellAt(column, row), this.#terms));
    }
    return made;
  }

  #buildPager(pager: HTMLElement): void {
    const step = (text: string, label: keyof ScriptWords, target: () => number): HTMLElement => {
      const made = button(text, () => this.#turnTo(target()));
      made.ariaLabel = made.title = worded(label);
      this.#steps.push([made, target]);
      return made;
    };
    Object.assign(this.#pageField, { type: "number", min: "1", ariaLabel: worded("page") });
    this.#pageField.addEventListener("change", () => this.#turnTo(this.#pageField.valueAsNumber - 1));
    this.#range.role = "status";
    const controls = document.createElement("div");
    controls.append(
      step("«", "first", () => 0),
      step("‹", "previous", () => Math.max(0, this.#page - 1)),
      this.#pageField,
      this.#pageCount,
      step("›", "next", () => Math.min(this.#lastPage, this.#page + 1)),
      step("»", "last", () => this.#lastPage),
    );
    pager.replaceChildren(this.#range, controls);
    this.#describePage();
  }

  #describePage(): void {
    const count = this.#shown.length;
    const all = this.#order.length;
    const start = this.#page * ROWS_A_PAGE;
    const numbers = { from: Math.min(count, start + 1), to: Math.min(count, start + ROWS_A_PAGE), count, all };
    this.#range.textContent = worded(count < all ? "rowsFound" : "rows", numbers);
    this.#pageField.value = String(this.#page + 1);
    this.#pageField.max = String(this.#lastPage + 1);
    this.#pageCount.textContent = `/ ${this.#lastPage + 1}`;
    // A button that is truly disabled would drop the keyboard's focus.
    for (const [step, target] of this.#steps) step.ariaDisabled = String(target() === this.#page);
  }
}
