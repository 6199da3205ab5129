import assert from "node:assert/strict";
import { test } from "node:test";
import { Chart } from "../../static/js/dailies/puzzles/bridges/chart.js";

test("a lane goes from one bridge to two to none", () => {
  const chart = new Chart(["2.2", "...", "..."]);
  const counts = [1, 2, 3].map(() => {
    chart.load(chart.cycled(chart.lanes[0]));
    return chart.lanes[0].count;
  });
  assert.deepEqual(counts, [1, 2, 0]);
});

test("a bridge blocks the lane that it crosses", () => {
  const chart = new Chart([".1.", "1.1", ".1."]);
  const [down, across] = chart.lanes;
  assert.deepEqual(chart.blockers(across), []);
  chart.load(chart.cycled(down));
  assert.deepEqual(chart.blockers(across), [down]);
});

test("a tap between islands means the nearer lane", () => {
  const chart = new Chart([".1.", "1.1", ".1."]);
  const [down, across] = chart.lanes;
  assert.equal(chart.lanesNear(1.1, 0.7)[0], across);
  assert.equal(chart.lanesNear(0.7, 1.1)[0], down);
  assert.deepEqual(chart.lanesNear(0, 0), []);
});

test("a group is cut off only when it has no bridge to spare", () => {
  const chart = new Chart(["2.2", "...", "2.2"]);
  chart.load(chart.cycled(chart.lanes[0]));
  assert.equal(chart.fault(), null);
  chart.load(chart.cycled(chart.lanes[0]));
  assert.deepEqual(chart.fault().islands, chart.islands.slice(0, 2));
});
