import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../static/js/backgammon/play/connection.js";
import { Turn } from "../../static/js/backgammon/play/turn.js";
import { restingPlaces, unseenEvents } from "../../static/js/backgammon/play/views.js";

const step = (start, die, next) => ({ start, end: start - die, die, hits: false, next });
const ends = (route) => route.map(({ end }) => end);
// With 3 and 1, the checker on 8 can use both dice, and the one on 6 only the 1.
const STEPS = [
  [step(8, 1, 1), step(8, 3, 2), step(6, 1, 3)],
  [step(7, 3, 4)],
  [step(5, 1, 4), step(6, 1, 4)],
  [step(8, 3, 4)],
  [],
];

test("a tap uses the first die, or the other if it must", () => {
  const turn = new Turn(STEPS, [1, 3]);
  assert.deepEqual([ends(turn.stepFrom(8)), ends(turn.stepFrom(6))], [[5], [5]]);
  assert.equal(turn.stepFrom(6, 3), undefined);
  turn.swap();
  assert.deepEqual(ends(turn.stepFrom(8)), [7]);
});

test("a drag by both dice goes by the first, and is undone as one", () => {
  const turn = new Turn(STEPS, [3, 1]);
  assert.deepEqual([...turn.routesFrom(8).keys()], [5, 7, 4]);
  turn.make(turn.routesFrom(8).get(4));
  assert.deepEqual([ends(turn.made), turn.isWhole, turn.spent], [[5, 4], true, [true, true]]);
  turn.undo();
  assert.deepEqual([turn.made, turn.spent], [[], [false, false]]);
});

test("a tap on a landing moves only if one checker is meant", () => {
  const turn = new Turn(STEPS, [3, 1]);
  assert.deepEqual(ends(turn.onlyRouteTo(7)), [7]);
  assert.deepEqual([turn.onlyRouteTo(5), turn.onlyRouteTo(2)], [undefined, undefined]);
});

test("dice that cannot be played are spent from the start", () => {
  assert.deepEqual(new Turn([[step(8, 2, 1)], []], [2, 2]).spent, [false, true, true, true]);
  assert.deepEqual(new Turn([[]], [6, 5]).spent, [true, true]);
});

test("a hint's arrows go as its moves are made, in any order", () => {
  const [turn, play] = [new Turn(STEPS, [3, 1]), [step(8, 3), step(6, 1)]];
  turn.follow([play[1]]);
  assert.deepEqual(turn.restOf(play), [play[0]]);
  assert.equal(turn.restOf([step(8, 3), step(5, 1)]), null);
});

test("a checker that moved twice is marked once", () => {
  assert.deepEqual(restingPlaces([step(24, 6), step(18, 6), step(13, 6)]), [12, 7]);
});

test("events are acted out only if none has been missed", () => {
  const state = { game: 2, events: [{ number: 5 }, { number: 6 }] };
  assert.deepEqual(unseenEvents({ game: 2, seen: 5 }, state), [{ number: 6 }]);
  assert.deepEqual(unseenEvents({ game: 2, seen: 3 }, state), []);
  assert.deepEqual(unseenEvents({ game: 1, seen: 5 }, state), []);
});

function connected(...replies) {
  const sent = [];
  const ask = async (request) => {
    sent.push(request?.action ?? "fetch");
    return replies.shift() ?? { state: { version: 2 } };
  };
  return [new Connection(1, ask, () => {}), sent];
}

test("a move is sent again before anything behind it, but a greeting is not", async () => {
  const [connection, sent] = connected({ trouble: "No signal." }, { trouble: "No signal." });
  connection.send({ action: "here" });
  connection.send({ action: "roll" });
  await connection.refresh();
  assert.deepEqual(sent, ["here", "roll", "roll", "fetch"]);
});

test("a nudge is not fetched if the reply ahead of it brings its version", async () => {
  const [connection, sent] = connected();
  connection.send({ action: "roll" });
  assert.equal(await connection.refresh(2), true);
  assert.deepEqual(sent, ["roll"]);
});

test("a play replaces the part of it that is waiting to be shown", async () => {
  const [connection, sent] = connected();
  const actions = ["show", "show", "show", "play"];
  await Promise.all(actions.map((action) => connection.send({ action })));
  assert.deepEqual(sent, ["show", "play"]);
});
