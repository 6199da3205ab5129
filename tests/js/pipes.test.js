import assert from "node:assert/strict";
import { test } from "node:test";
import { Network, turned } from "../../static/js/dailies/puzzles/pipes/network.js";

test("a tile turns clockwise, and a straight has two positions", () => {
  assert.deepEqual(
    [0, 1, 2, 3].map((turns) => turned(3, turns)),
    [3, 6, 12, 9],
  );
  assert.equal(turned(5, 2), 5);
});

test("water reaches only the tiles that are joined to the centre", () => {
  const { water } = new Network(["6e8", "176", "291"]);
  assert.deepEqual([...water.keys()].sort(), [0, 1, 2, 3, 4, 6, 7]);
  assert.deepEqual(water.get(3), { distance: 3, inlet: 1 });
});

test("a loop is marked without its branches", () => {
  assert.deepEqual(new Network(["6e8", "3d1", "291"]).fault(new Set()), {
    tiles: [0, 1, 3, 4],
    words: "These pipes make a loop.",
  });
});

test("a board with no open end says why it is not finished", () => {
  const { words } = new Network(["6c4", "395", "2a9"]).fault(new Set());
  assert.equal(words, "These pipes make a loop, and 5 are cut off from the water.");
});

test("a locked pipe is at fault only when nothing can turn to meet it", () => {
  const network = new Network(["6e8", "176", "291"]);
  assert.equal(network.fault(new Set([4])), null);
  assert.deepEqual(network.fault(new Set([5])).tiles, [5]);
  assert.deepEqual(network.fault(new Set([4, 5])).tiles, [4, 5]);
});
