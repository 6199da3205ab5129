import assert from "node:assert/strict";
import { test } from "node:test";
import { Field } from "../../static/js/dailies/puzzles/trail/field.js";

/** Cells from their rows and columns, such as "00 10". */
const cells = (text) => text.split(" ").map((cell) => [...cell].map(Number));
const field = new Field({ size: 4, numbers: cells("00 11 30"), walls: [cells("00 01")] });
const following = (path, cell) => field.following(cells(path), cells(cell)[0]);

test("walls, edges and the highest number stop the trail", () => {
  assert.deepEqual(following("00", "01"), cells("00"));
  assert.deepEqual(field.following(cells("00"), [-1, 0]), cells("00"));
  assert.deepEqual(following("00 10 20 30", "31"), cells("00 10 20 30"));
});

test("a cut corner is filled only if there is one way round it", () => {
  assert.deepEqual(following("00", "11"), cells("00 10 11"));
  assert.deepEqual(following("00 10", "21"), cells("00 10"));
});

test("going back rubs out, but brushing an older part does not", () => {
  assert.deepEqual(following("00 10 11 21", "11"), cells("00 10 11"));
  assert.deepEqual(following("00 10 11 21 20", "10"), cells("00 10 11 21 20"));
});
