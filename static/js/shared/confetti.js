import { animate, html } from "./elements.js";

const PIECES = 56;
const SHAPES = ["meeple", "pawn", "die", "star", "crown"];

/**
 * Throws a handful of playing pieces into the air.
 * @param {string[]} looks the classes of the winners' pieces, or none for an assortment
 */
export async function confetti(looks = []) {
  const sky = html("div", { class: "confetti", "aria-hidden": "true" });
  document.body.append(sky);
  const flights = Array.from({ length: PIECES }, (_, number) => {
    const assorted = `colour-${number % 8} piece-${SHAPES[number % SHAPES.length]}`;
    const look = looks[number % looks.length] ?? assorted;
    const piece = sky.appendChild(html("span", { class: look }));
    const [across, up] = [(Math.random() - 0.5) * 110, 15 + Math.random() * 30];
    const keyframes = [
      { opacity: 1, translate: "0 0", rotate: "0deg", easing: "ease-out" },
      { opacity: 1, translate: `${across * 0.6}vmin ${-up}vh`, offset: 0.35, easing: "ease-in" },
      { opacity: 1, translate: `${across}vmin 60vh`, rotate: `${across * 14}deg` },
    ];
    return animate(piece, keyframes, { duration: 1400 + Math.random() * 900 });
  });
  await Promise.all(flights);
  sky.remove();
}
