/** What outlives the project's modules: the globals, what is added to the built-in classes, and the process's listeners. */
import process from "node:process";

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const CLASSES = [Object, Function, Array, String, Number, Boolean, Symbol, Date, RegExp, Error, Promise, Map, Set];
const HOLDERS = [globalThis, console, Math, JSON, Reflect, ...CLASSES.flatMap((each) => [each, each.prototype])];
/** Ours, and what Vitest and Node set up on first use. */
const NOT_THE_PROJECTS = /^(__oracle|__vi(test)?_|Symbol\((undici|vitest|.*matchers-object|expect-global))/i;

export class Globals {
  properties = new Map(HOLDERS.map((holder) => [holder, propertiesOf(holder)]));
  listeners = new Map(process.eventNames().map((event) => [event, process.rawListeners(event)]));

  haveChanged() {
    return this.#changes(new Globals()).length > 0;
  }

  /** Whether all of them could be put back as they were here. */
  restore() {
    return this.#changes(new Globals()).map((undo) => undo()).every(Boolean);
  }

  /** A function for each, which undoes it. */
  #changes(now) {
    const properties = HOLDERS.flatMap((holder) => {
      const [before, after] = [this, now].map(({ properties }) => properties.get(holder));
      return keysOf(before, after).filter((key) => !isSame(before.get(key), after.get(key))).map((key) => () =>
        before.has(key) ? defineProperty(holder, key, before.get(key)) : deleteProperty(holder, key)
      );
    });
    const listeners = keysOf(this.listeners, now.listeners).flatMap((event) => {
      const [before, after] = [this, now].map(({ listeners }) => listeners.get(event) ?? []);
      return [
        ...after.filter((each) => !before.includes(each)).map((each) => () => process.off(event, each)),
        ...before.filter((each) => !after.includes(each)).map((each) => () => process.on(event, each)),
      ];
    });
    return [...properties, ...listeners];
  }
}

function propertiesOf(holder) {
  const keys = ownKeys(holder).filter((key) => !NOT_THE_PROJECTS.test(String(key)));
  return new Map(keys.map((key) => [key, getOwnPropertyDescriptor(holder, key)]));
}

function keysOf(first, second) {
  return [...new Set([...first.keys(), ...second.keys()])];
}

function isSame(first, second) {
  return first && second && Object.is(first.value, second.value) && first.get === second.get;
}
