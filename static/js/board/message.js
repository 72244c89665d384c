/** The one line under the history for errors, warnings and hints. */
export class Message {
  #line;

  /**
   * @param {HTMLElement} line
   * @param {Store} store
   */
  constructor(line, store) {
    this.#line = line;
    store.watch((_game, previous) => previous || this.hush());
  }

  get text() {
    return this.#line.textContent;
  }

  /** @param {(string | Node)[]} content */
  tell(...content) {
    this.#line.classList.remove("error");
    this.#line.replaceChildren(...content);
  }

  /** @param {string} text */
  complain(text) {
    this.tell(text);
    this.#line.classList.add("error");
  }

  hush() {
    this.tell();
  }
}
