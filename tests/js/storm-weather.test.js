import assert from "node:assert/strict";
import { test } from "node:test";
import { weather } from "../../static/js/dailies/puzzles/storm/weather.js";

const NOT_A_RECTANGLE = "The marked cloud cannot be a rectangle, and clouds never touch.";
const TOO_THIN = "The marked cloud must be at least 2 by 2.";

const CASES = [
  ["a cloud that is half drawn", "##../#.../..../....", "2200", "2200", ""],
  ["a clear cell in its way", "##../#o../..../....", "2200", "2200", NOT_A_RECTANGLE],
  ["corners that touch", "##../##../..##/..##", "2222", "2222", NOT_A_RECTANGLE],
  ["no room to spread", "##../o.../..../....", "2222", "2222", TOO_THIN],
  ["every count met by a thin cloud", "##../..../..../....", "2000", "1100", TOO_THIN],
  ["a row marked too clear", "..../ooo./..../....", "2200", "2200", "Row 2 has too many"],
];

for (const [name, grid, rows, columns, expected] of CASES) {
  test(name, () => {
    const clues = { rows: [...rows].map(Number), columns: [...columns].map(Number) };
    const { lines, clouds } = weather(clues, grid.split("/"));
    const fault = [...lines, ...clouds].map((each) => each.fault).join("");
    assert.equal(expected ? fault.slice(0, expected.length) : fault, expected);
  });
}
