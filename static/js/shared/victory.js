// Throws the winners' pieces in the air when their result has just been saved.

import { confetti } from "./confetti.js";

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const counters = [...document.querySelectorAll("[data-celebrate] [data-piece]")];
// Once is enough: not after a reload, or Back.
if (counters.length && visit?.type === "navigate") {
  confetti(counters.map((counter) => counter.getAttribute("data-piece") ?? ""));
}
