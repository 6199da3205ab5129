// Requests to the referee. They go one at a time, so that replies cannot arrive out of order.

/** @typedef {import("./contract.js").Request} Request */
/** @typedef {import("../../shared/requests.js").Reply<import("./contract.js").State>} Reply */
/** @typedef {{ request?: Request, version?: number, done: (reply: Reply) => void }} Errand */

/** Each is out of date by the time it could be sent again. */
const FLEETING = ["here", "show", "say"];
const FIRST_RETRY_MS = 300;
// Short, since a clock may be running.
const LONGEST_RETRY_MS = 2000;

export class Connection {
  #ask;
  #hear;
  #version;
  /** @type {Errand[]} the first is in flight */
  #errands = [];

  /**
   * @param {number} version the one that the page came with
   * @param {(request?: Request) => Promise<Reply>} ask
   * @param {(reply: Reply) => void} hear called for every reply, even a failure
   */
  constructor(version, ask, hear) {
    this.#version = version;
    this.#ask = ask;
    this.#hear = hear;
  }

  /**
   * Sends it, unchanged, until it is answered.
   * @param {Request} request
   */
  send(request) {
    // A part of a turn that is still waiting would only hold up what replaces it.
    const isReplaced = ["show", "play"].includes(request.action);
    const index = this.#errands.findLastIndex((each) => each.request?.action === "show");
    if (isReplaced && index > 0) this.#errands.splice(index, 1)[0].done({});
    return this.#add({ request });
  }

  /** @param {number} version is not fetched if a reply has brought it by then */
  async refresh(version = Infinity) {
    return !(await this.#add({ version })).trouble;
  }

  /**
   * @param {Omit<Errand, "done">} errand
   * @returns {Promise<Reply>}
   */
  #add(errand) {
    return new Promise((done) => {
      if (this.#errands.push({ ...errand, done }) === 1) this.#work();
    });
  }

  async #work() {
    while (this.#errands.length) {
      const [{ request, version = Infinity, done }] = this.#errands;
      done(await (version > this.#version ? this.#deliver(request) : {}));
      this.#errands.shift();
    }
  }

  /** @param {Request} [request] */
  async #deliver(request) {
    for (let pause = FIRST_RETRY_MS; ; pause = Math.min(2 * pause, LONGEST_RETRY_MS)) {
      const reply = await this.#ask(request);
      this.#version = reply.state?.version ?? this.#version;
      // Apart, so that a fault in drawing cannot stop the queue.
      queueMicrotask(() => this.#hear(reply));
      if (!reply.trouble || !request || FLEETING.includes(request.action)) return reply;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}
