import assert from "node:assert/strict";
import { test } from "node:test";
import { extended, MOST_MOVES } from "../../static/js/dailies/puzzles/traffic/road.js";

const GRID = ["......", "...B..", "AA.B..", "......", "..CCC.", "......"];

test("sliding the same vehicle again is the same move", () => {
  assert.deepEqual(extended(GRID, [["C", -1]], ["C", -1]), [["C", -2]]);
  assert.deepEqual(extended(GRID, [["C", -1]], ["C", 1]), []);
});

test("the longest route loses its loops to make room", () => {
  const dithering = Array.from({ length: MOST_MOVES - 2 }, (_, at) => ["C", at % 2 ? -1 : 1]);
  const route = extended(GRID, [["A", 1], ...dithering, ["C", -2]], ["B", -1]);
  assert.equal(route.join(" "), "A,1 C,-2 B,-1");
});
