// Makes teams by tapping. Each row's button steps through the teams, and fills in the row's box.

const COLOURS = ["Red", "Blue", "Green", "Gold", "Purple", "Orange", "Pink", "Grey"];

const same = (/** @type {string} */ a, /** @type {string} */ b) =>
  a.trim().toLowerCase() === b.trim().toLowerCase();

/**
 * The team after this one: each that others are on, then a new one, then none.
 * @param {string} team
 * @param {string[]} others the other players' teams
 */
export function nextTeam(team, others) {
  const isUsed = (/** @type {string} */ name) => others.some((other) => same(other, name));
  const spares = [...COLOURS, ...others.map((_, index) => `Team ${COLOURS.length + index + 1}`)];
  const spare = spares.find((name) => !isUsed(name));
  const named = others.filter((name) => name.trim() && !spares.some((each) => same(each, name)));
  const offered = spares.filter((name, index) => index < 2 || isUsed(name) || name === spare);
  const teams = [...named, ...offered, ""].filter(
    (name, index, all) => all.findIndex((each) => same(each, name)) === index,
  );
  return teams[(teams.findIndex((name) => same(name, team)) + 1) % teams.length] ?? "";
}

/**
 * Two teams, as even as they can be.
 * @param {number} players
 */
export function dealTeams(players) {
  const teams = Array.from({ length: players }, (_, index) => COLOURS[index % 2] ?? "");
  const drawn = teams.map((team) => ({ team, order: Math.random() }));
  return drawn.sort((a, b) => a.order - b.order).map(({ team }) => team);
}
