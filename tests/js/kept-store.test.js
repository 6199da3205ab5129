import assert from "node:assert/strict";
import { test } from "node:test";
import { keepForm, keptForms } from "../../static/js/shared/kept-store.js";

const HOUR = 60 * 60 * 1000;

function storage() {
  const items = new Map();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) };
}

test("forms are kept apart, and forgotten one at a time", () => {
  const store = storage();
  keepForm(store, 0, "play", [["game", "Azul"]]);
  keepForm(store, 1, "match", [["length", "7"]]);
  keepForm(store, 2, "play", null);
  assert.deepEqual(keptForms(store, 3), { match: { at: 1, values: [["length", "7"]] } });
});

test("a form lasts a day from its last change", () => {
  const store = storage();
  keepForm(store, 0, "play", []);
  assert.deepEqual(Object.keys(keptForms(store, 23 * HOUR)), ["play"]);
  assert.deepEqual(keptForms(store, 24 * HOUR), {});
});
