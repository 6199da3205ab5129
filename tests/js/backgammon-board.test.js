import assert from "node:assert/strict";
import { test } from "node:test";
import { Layout } from "../../static/js/backgammon/board/layout.js";
import { after, before, inWords, POINTS } from "../../static/js/backgammon/board/position.js";

const side = (counts) => Array.from({ length: 26 }, (_, place) => counts[place] ?? 0);
const holds = (box, { x, y }) =>
  x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;

test("a hit sends a checker to the bar, and going back restores it", () => {
  const checkers = [side({ 8: 2 }), side({ 20: 1 })];
  const moves = [{ start: 8, end: 5, die: 3, hits: true }];
  assert.deepEqual(after(checkers, 0, moves), [side({ 8: 1, 5: 1 }), side({ 25: 1 })]);
  assert.deepEqual(before(after(checkers, 0, moves), 0, moves), checkers);
});

test("the far side's checkers are told in the near side's numbers", () => {
  assert.equal(inWords(side({ 25: 1, 6: 5, 0: 9 }), false), "1 on the bar, 5 on 19, 9 off");
});

test("on any board, a checker lies in its own point's target and no other", () => {
  for (const [width, height] of [
    [382, 620],
    [352, 420],
    [600, 380],
    [900, 700],
  ]) {
    for (const [isUpright, isHomeLeft] of [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ]) {
      if (isUpright && width > height) continue;
      const layout = new Layout(width, height, { isUpright, isHomeLeft });
      for (const point of POINTS) {
        for (const spot of [layout.seat(true, point, 0), layout.seat(false, 25 - point, 14)]) {
          assert.deepEqual(
            POINTS.filter((each) => holds(layout.target(each), spot)),
            [point],
          );
          assert.ok(!holds(layout.lane, spot));
        }
      }
      assert.equal(layout.seat(true, 1, 0).x < width / 2, Boolean(isHomeLeft));
    }
  }
});
