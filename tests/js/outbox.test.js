import assert from "node:assert/strict";
import { test } from "node:test";
import { closingWords } from "../../static/js/dailies/play/closing.js";
import { Outbox } from "../../static/js/dailies/play/outbox.js";
import { asTime } from "../../static/js/shared/clock.js";

/** An outbox whose requests wait to be answered by the test. */
function open(version, kept = new Map()) {
  const store = {
    getItem: (key) => kept.get(key) ?? null,
    setItem: (key, value) => kept.set(key, value),
    removeItem: (key) => kept.delete(key),
  };
  const sent = [];
  let respond;
  const post = (move) =>
    new Promise((resolve) => {
      sent.push([move.version, move.play]);
      respond = resolve;
    });
  const answer = async (reply) => {
    respond(reply);
    await new Promise(setImmediate);
  };
  return {
    outbox: new Outbox(version, { key: "a", store, post, hear() {}, drop() {} }),
    sent,
    answer,
    kept,
  };
}

const keep = (outbox, ...plays) => {
  for (const play of plays) outbox.add({ action: "play", play }, true);
  outbox.send();
};

test("progress is stored at once and sent once it has been drawn", async () => {
  const { outbox, sent, kept } = open(1);
  outbox.add({ action: "play", play: "a" }, true);
  assert.deepEqual([sent, kept.size], [[], 1]);
  await new Promise((resolve) => setTimeout(resolve, 200));
  assert.deepEqual(sent, [[1, "a"]]);
});

test("only the latest progress follows the one that is on its way", async () => {
  const { outbox, sent, answer, kept } = open(1);
  keep(outbox, "a", "b", "c");
  await answer({ state: { version: 2 } });
  await answer({ state: { version: 3 } });
  assert.deepEqual(sent, [
    [1, "a"],
    [2, "c"],
  ]);
  assert.equal(kept.size, 0);
});

test("after a reload a move goes from the version it was made from", () => {
  const before = open(1);
  keep(before.outbox, "a");
  const { outbox, sent } = open(2, before.kept);
  outbox.send();
  assert.deepEqual(sent, [[1, "a"]]);
});

test("a stale move takes those behind it away, and a refused one does not", async () => {
  const { outbox, sent, answer } = open(1);
  keep(outbox, "a", "b");
  await answer({ refusal: "No." });
  keep(outbox, "c");
  await answer({ refusal: "Stale.", state: { version: 7 } });
  assert.deepEqual([sent.length, outbox.moves, outbox.version], [2, [], 7]);
});

test("the clock rounds down, and the warning up", () => {
  assert.deepEqual([59_999, 3_723_000].map(asTime), ["0:59", "1:02:03"]);
  assert.deepEqual([300_001, 1, 0].map(closingWords), [
    "",
    "The day closes in 0:01",
    "Day closed: now a catch-up",
  ]);
});
