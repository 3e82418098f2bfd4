import assert from "node:assert/strict";
import { total } from "./price.js";

Deno.test("nine pay in full", () => assert.equal(total(10, 9), 90));
Deno.test("ten get a discount", () => assert.equal(total(10, 10), 90));
