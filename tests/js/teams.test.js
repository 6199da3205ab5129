import assert from "node:assert/strict";
import { test } from "node:test";
import { dealTeams, nextTeam } from "../../static/js/nights/teams.js";

function steps(others) {
  const seen = [nextTeam("", others)];
  while (seen.at(-1) && seen.length < 20) seen.push(nextTeam(seen.at(-1), others));
  return seen;
}

test("a button steps through the teams in use, one more, and none", () => {
  assert.deepEqual(steps(["", ""]), ["Red", "Blue", ""]);
  assert.deepEqual(steps(["red", "Blue"]), ["Red", "Blue", "Green", ""]);
  assert.deepEqual(steps(["Spies", "spies"]), ["Spies", "Red", "Blue", ""]);
});

test("dealt teams are as even as they can be", () => {
  assert.deepEqual(dealTeams(5).sort(), ["Blue", "Blue", "Red", "Red", "Red"]);
});
