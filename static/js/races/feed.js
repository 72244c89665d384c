import { get, post } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { leave } from "../lib/navigation.js";
import { part } from "../lib/parts.js";
import { Socket } from "../lib/socket.js";

const POLL_EVERY = 3000;
const SOCKET_PATIENCE = 3000;
const TICK = 100;
/** Less than BOARD_BEFORE_START in arena/races/views/races.py, so that a page that asks for its board gets it. */
const COUNTDOWN = 8000;

/** @typedef {"lobby" | "countdown" | "running" | "time-up" | "over"} Phase */

/** Keeps a page's race up to date: by socket, and by polling while that is down. It follows "Run it again". */
export class Feed {
  /** @type {Race} */
  race = JSON.parse(part(document, "race").textContent);
  /** Neither the socket nor a poll is getting through. */
  lost = false;
  /** @type {((race: Race) => void)[]} */
  #watchers = [];
  #path = `/api/races/${this.race.id}/`;
  #socket = new Socket(`/ws/races/${this.race.id}/`, 10000);
  /** @type {(game: Snapshot | null) => void} Ends the wait for the socket's answer to "next". */
  #dealt = () => {};

  constructor() {
    const socket = this.#socket;
    socket.on("state", ({ game }) => this.#dealt(game));
    socket.on("error", () => this.#dealt(null));
    socket.on("down", () => this.#dealt(null));
    socket.on("race", ({ race }) => this.#show(race));
    socket.start();
    setInterval(() => socket.open || document.hidden || this.#poll(), POLL_EVERY);
  }

  /** @returns {Phase} Finer than the race's state, and right between frames too. */
  get phase() {
    const { state, starts_at: start, ends_at: end } = this.race;
    if (state === "over") return "over";
    if (!start || !end || Date.parse(start) - now() > COUNTDOWN) return "lobby";
    if (now() < Date.parse(start)) return "countdown";
    return now() < Date.parse(end) ? "running" : "time-up";
  }

  /**
   * Calls `watcher` at once, and whenever the race or its phase changes.
   * @param {(race: Race) => void} watcher
   */
  watch(watcher) {
    this.#watchers.push(watcher);
    let { phase } = this;
    this.onTick(() => {
      const moved = phase !== this.phase;
      phase = this.phase;
      if (moved) watcher(this.race);
    });
    watcher(this.race);
  }

  /**
   * Calls `draw` at once, and often enough for a clock.
   * @param {() => void} draw
   */
  onTick(draw) {
    draw();
    setInterval(draw, TICK);
  }

  /**
   * Posts an action such as "start", and shows the race that comes back. It rejects with the Refusal.
   * @param {string} action
   */
  async act(action, body = {}) {
    this.#show(await post(`${this.#path}${action}/`, body));
  }

  /**
   * Asks by socket. If that is refused or lost, asking again by HTTP tells which.
   * @returns {Promise<Snapshot>}
   */
  async nextGame() {
    const dealt = new Promise((resolve) => {
      this.#dealt = resolve;
      setTimeout(resolve, this.#socket.send({ type: "next" }) ? SOCKET_PATIENCE : 0);
    });
    return (await dealt) ?? post(`${this.#path}next/`);
  }

  /** Has the server draw the page again. Unlike a reload, it never sends a refused form a second time. */
  reload(query = location.search) {
    leave(() => location.replace(location.pathname + query));
  }

  async #poll() {
    try {
      this.#show(await get(this.#path));
    } catch (refusal) {
      if (/** @type {Refusal} */ (refusal).code === "not_found") this.reload();
      this.lost = true;
    }
  }

  /** @param {Race} race */
  #show(race) {
    const next = race.id === this.race.id ? !this.race.again && race.again : race.id;
    if (next) return leave(() => location.assign(location.pathname.replace(this.race.id, next)));
    this.race = race;
    this.lost = false;
    for (const watcher of this.#watchers) watcher(race);
  }
}
