import { setTime } from "./clock.js";
import { onShown } from "./dom.js";

const PONG_WITHIN = 4000;
const PONG_LATE_AFTER = 1500;
const LONGEST_PAUSE = 3000;
const FINAL_CODES = [4401, 4403, 4404];
const TOO_MANY = 4429;

/**
 * A socket that comes back by itself. `on` takes a frame's type, or "up" and "down".
 * It has the server break every silence with a pong, and pings when none comes, because a connection that dies
 * between wifi and mobile data never says so.
 */
export class Socket {
  open = false;
  /** The server has said that this client may not come back. */
  refused = false;
  #listeners = new EventTarget();
  #failures = 0;
  #path;
  #pongEvery;
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;

  /**
   * @param {string} path
   * @param {number} pongEvery In milliseconds, and whole seconds.
   */
  constructor(path, pongEvery) {
    this.#path = path;
    this.#pongEvery = pongEvery;
  }

  /**
   * @template {keyof Frames} T
   * @param {T} type
   * @param {(frame: Frames[T]) => void} listener
   */
  on(type, listener) {
    this.#listeners.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  start() {
    this.#connect();
    onShown(() => this.#check());
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
  }

  /** Hangs up, and stays away until `resume`. */
  stop() {
    this.refused = true;
    clearTimeout(this.#timer);
    this.#close();
  }

  resume() {
    this.refused = false;
    if (!this.#socket) this.#connect();
  }

  /**
   * Takes another path in place of this one, and keeps the listeners.
   * @param {string} path
   * @param {object | false} frame Asks the server to move an open connection there. Without one, it connects anew.
   */
  moveTo(path, frame) {
    this.#path = path;
    this.refused = false;
    if ((frame && this.send(frame)) || !this.#timer) return; // with no timer, it has not started
    this.#close();
    this.#connect();
  }

  /**
   * False if there is no connection to send it on.
   * @param {object} frame
   */
  send(frame) {
    if (this.open) this.#socket?.send(JSON.stringify(frame));
    return this.open;
  }

  #connect() {
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + this.#path);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#lose(code);
    this.#after(2 * PONG_WITHIN, () => this.#lose());
  }

  /** @param {{type: string, now?: number}} frame */
  #receive(frame) {
    if (frame.now) setTime(frame.now);
    this.#after(this.#pongEvery + PONG_LATE_AFTER, () => this.#check());
    if (!this.open && frame.type !== "error") {
      this.open = true;
      this.#failures = 0;
      this.send({ type: "ping", every: this.#pongEvery / 1000 });
      this.#emit("up");
    }
    this.#emit(frame.type, frame);
  }

  #check() {
    if (this.send({ type: "ping" })) this.#after(PONG_WITHIN, () => this.#lose());
    else if (!this.#socket && !this.refused) this.#connect();
  }

  #close() {
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = null;
    this.open = false;
  }

  #lose(code = 0) {
    // Final only while connecting. If an open socket's login ends, the player may have signed in again.
    this.refused = !this.open && FINAL_CODES.includes(code);
    this.#close();
    // The jitter spreads out the crowd that returns after a restart.
    const pause = code === TOO_MANY ? 10000 : Math.min(LONGEST_PAUSE, 300 * 2 ** this.#failures++);
    this.#after(pause * (0.5 + Math.random() / 2), () => this.#check());
    this.#emit("down");
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  /**
   * @param {string} type
   * @param {object} [detail]
   */
  #emit(type, detail) {
    this.#listeners.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
