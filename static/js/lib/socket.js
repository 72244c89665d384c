import { setTime } from "./clock.js";
import { onShown } from "./dom.js";

const PONG_WITHIN = 4000;
const LONGEST_PAUSE = 3000;
const FINAL_CODES = [4401, 4403, 4404];
const TOO_MANY = 4429;

/**
 * A socket that comes back by itself. `on` takes a frame's type, or "up" and "down".
 * It pings when quiet, because a connection that dies between wifi and mobile data never says so.
 */
export class Socket {
  open = false;
  /** The server has said that this client may not come back. */
  refused = false;
  #listeners = new EventTarget();
  #failures = 0;
  #path;
  #pingEvery;
  #socket;
  #timer;

  constructor(path, pingEvery) {
    this.#path = path;
    this.#pingEvery = pingEvery;
  }

  on(type, listener) {
    this.#listeners.addEventListener(type, ({ detail }) => listener(detail));
  }

  start() {
    this.#connect();
    onShown(() => this.#check());
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
  }

  /** False if there is no connection to send it on. */
  send(frame) {
    if (this.open) this.#socket.send(JSON.stringify(frame));
    return this.open;
  }

  #connect() {
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + this.#path);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#lose(code);
    this.#after(2 * PONG_WITHIN, () => this.#lose());
  }

  #receive(frame) {
    if (frame.now) setTime(frame.now);
    this.#after(this.#pingEvery, () => this.#check());
    if (!this.open && frame.type !== "error") {
      this.open = true;
      this.#failures = 0;
      this.#emit("up");
    }
    this.#emit(frame.type, frame);
  }

  #check() {
    if (this.send({ type: "ping" })) this.#after(PONG_WITHIN, () => this.#lose());
    else if (!this.#socket && !this.refused) this.#connect();
  }

  #lose(code) {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    // Only at the door: a login that ends in mid-connection may have given way to a new one.
    this.refused = !this.open && FINAL_CODES.includes(code);
    this.open = false;
    // The jitter spreads out the crowd that returns after a restart.
    const pause = code === TOO_MANY ? 10000 : Math.min(LONGEST_PAUSE, 300 * 2 ** this.#failures++);
    this.#after(pause * (0.5 + Math.random() / 2), () => this.#check());
    this.#emit("down");
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #emit(type, detail) {
    this.#listeners.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
