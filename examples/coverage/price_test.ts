import assert from "node:assert/strict";
import { price } from "./price.ts";

Deno.test("a light parcel pays the flat price", () => assert.equal(price(1), 20));
