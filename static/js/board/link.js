import { get, post } from "../lib/api.js";
import { onShown } from "../lib/dom.js";
import { Socket } from "../lib/socket.js";

const SOCKET_PATIENCE = 2000;

/** @param {Snapshot} game */
const socketPath = ({ id }) => `/ws/games/${id}/`;

/** A store's line to the server: the socket while it is open, and otherwise HTTP. live.js opens the socket. */
export class Link {
  /** @type {(() => void) | null} Ends the wait for the socket's answer to a guess. */
  stopWaiting = null;
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    let { id } = store.game;
    this.socket = new Socket(socketPath(store.game), 4000);
    store.watch((game) => {
      const alone = store.isPlaying && game.players.length === 1;
      if (game.id !== id) this.socket.moveTo(socketPath(game), alone && { type: "follow", game: game.id });
      id = game.id;
    });
    onShown(() => this.refresh()); // the game may have moved on in another tab or on another device
  }

  /** Returns the API's address for the game on the board, or for an action on it such as "resign/". */
  path(action = "") {
    return `/api/games/${this.#store.game.id}/${action}`;
  }

  /**
   * Posts an action, and shows the snapshot that comes back.
   * @param {string} action
   */
  async act(action) {
    this.#store.receive(await post(this.path(action)));
  }

  /** Asks for the game, and shows it. */
  async fetch() {
    this.#store.receive(await get(this.path()));
  }

  /** Fetches a running game, and ignores a failure. */
  refresh() {
    if (!this.#store.game.outcome) this.fetch().catch(() => {});
  }

  /**
   * Resolves once the guess is stored, or rejects with the Refusal. Calling it again is safe.
   * @param {Move} move
   */
  async sendGuess(move) {
    const path = this.path("guesses/"); // before the wait, in which another game may take the board
    if (this.socket.send({ type: "guess", ...move })) {
      await this.#socketAnswer();
      if (this.#store.game.guesses[move.turn]?.code === move.code) return;
      // Refused, or lost? Asking again by HTTP tells which.
    }
    this.#store.receive(await post(path, move));
  }

  /** @returns {Promise<void>} */
  #socketAnswer() {
    return new Promise((resolve) => {
      const stop = () => {
        clearTimeout(timer);
        this.stopWaiting = null;
        resolve();
      };
      const timer = setTimeout(stop, SOCKET_PATIENCE);
      this.stopWaiting = stop;
    });
  }
}
