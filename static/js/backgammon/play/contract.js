// What the server says of a game in progress, and takes from the page. See backgammon/play/state.py.
//
// Each side numbers the points from its own home, 1 to 24. Its bar is 25, and 0 is borne off.

/**
 * @typedef {0 | 1} Side
 * @typedef {[number, number]} Dice
 * @typedef {"single" | "gammon" | "backgammon"} Result
 * @typedef {{ start: number, end: number, die: number, hits: boolean }} Move one checker, one die
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} isComputer
 * @property {number[]} checkers how many at each place, from 0 to 25
 * @property {number} pips
 * @property {number} score in the match, with this game once it is over
 * @property {number} hints taken in this game
 * @property {boolean | null} isHere null for the computer
 * @property {number | null} reserveMs on a live clock, as this turn began
 * @property {{ id: string, text: string } | null} says the latest table talk, for a minute
 */

/**
 * Something that was done, so that the page can act out whatever it has not yet shown.
 * @typedef {object} GameEvent
 * @property {number} number from 1 in each game
 * @property {Side} side for "opening", the side that won it
 * @property {"opening" | "roll" | "play" | "double" | "take" | "drop" | "resign" | "accept"
 *   | "play-on" | "leave" | "time-out"} kind
 * @property {string} text what happened, as a sentence for this reader
 * @property {Dice} [dice] of a roll or a play. The opening's are side 0's and side 1's.
 * @property {Move[]} [moves] of a play, in order. None if the roll could not be played.
 */

/**
 * @typedef {object} Hint
 * @property {boolean} isReady until it is, a nudge will follow
 * @property {string} text the advice, with the winning chances if it is about the cube
 * @property {{ moves: Move[], text: string, wins: number, cost: number }[]} plays up to three, best
 *   first. `wins` is from 0 to 1, and `cost` is the equity that it gives up.
 */

/**
 * @typedef {object} Clock
 * @property {boolean} isLive if not, it is a matter of days
 * @property {Side} side whose time is running
 * @property {number} leftMs until it runs out. Anything beyond their reserve is the free delay.
 */

/**
 * What the page may send, each with the `version` that it was made from.
 * - "roll" also makes the opening roll, and "next" starts a match's next game.
 * - "play" has `moves`, the whole turn's. With no legal play, it has none.
 * - "resign" offers a `result`, which is answered by "accept" or "play-on".
 * - "leave" loses the game at once, and any match.
 * These leave the version alone:
 * - "hint" asks for one.
 * - "show" has `moves`, the part of a turn made so far, for the opponent to see.
 * - "say" has a `phrase`, which is a key of `State.phrases`.
 * - "adjourn" offers, or agrees, to finish by post. "stay-live" withdraws or declines.
 * - "here" is sent on arrival and every 15 seconds while the page is in view, and then "away".
 * @typedef {"roll" | "next" | "play" | "double" | "take" | "drop" | "resign" | "accept" | "play-on"
 *   | "leave" | "hint" | "show" | "say" | "adjourn" | "stay-live" | "here" | "away"} Action
 * @typedef {{ version: number, action: Action, moves?: { start: number, die: number }[],
 *   result?: Result, phrase?: string }} Request
 */

/**
 * @typedef {object} State
 * @property {number} version
 * @property {Side | null} me null for somebody watching
 * @property {[Seat, Seat]} seats
 * @property {string} title such as "Match to 5"
 * @property {number | null} length of the match, if it is one
 * @property {number} game its number in the match
 * @property {boolean} isCrawford
 * @property {{ value: number, owner: Side | null } | null} cube null if it is not in use
 * @property {"opening" | "roll" | "play" | "doubled" | "resigning" | "over"} phase of the game
 * @property {boolean} isOver whether the match is too
 * @property {Side | null} winner of the game, once it is over
 * @property {Side | null} turn the side on roll
 * @property {Side | null} waitingFor
 * @property {Dice | null} dice waiting to be played
 * @property {string} prompt what the game is waiting for, as a sentence for this reader
 * @property {string} notice anything else that they should know, or ""
 * @property {Action[]} actions those that this reader may send now
 * @property {{ result: Result, points: number }[]} resignations those that they may offer
 * @property {string} leaving what "leave" would cost them, as a sentence
 * @property {(Move & { next: number })[][] | null} steps every way to play their roll. `steps[0]` is
 *   the legal first moves, `steps[next]` those that may follow one, and an empty list a whole play.
 * @property {{ kind: "forced" | "bear-off", moves: Move[] } | null} automatic a play that can make
 *   itself
 * @property {GameEvent[]} events this game's latest, oldest first
 * @property {Move[]} shown the part of a turn made so far, which `checkers` leaves out
 * @property {Hint | null} hint once it has been asked for, until the decision is made
 * @property {Clock | null} clock
 * @property {Side | null} adjourning who has offered to finish by post
 * @property {Record<string, string>} phrases
 * @property {{ hash: string, seed: string | null, nextHash: string | null }} fairness
 * @property {{ text: string, url: string } | null} previous how the match's last game ended
 * @property {string} finish HTML, once the game is over. Its forms are ordinary ones.
 * @property {string} topic
 * @property {object} urls
 * @property {string} urls.moves a GET gives a `Reply`, as does a POST of a `Request`
 * @property {string} urls.why a GET with `?made=24-6,13-5&start=8&end=3` gives `{ refusal }`: why
 *   that checker cannot go there after those moves, each a start and a die. `end` may be left out.
 * @property {string} urls.lobby
 * @property {string | null} urls.next the next of their other games that is waiting for them
 */

/**
 * 200 has a state. 409 has a state and a refusal: the request was stale. 422 has a refusal alone.
 * Sending a request again is harmless.
 * @typedef {{ state?: State, refusal?: string }} Reply
 */

export {};
