import { element } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { signInPath } from "../lib/navigation.js";

/** The one line under the history for errors, warnings and hints. */
export class Message {
  /** @type {string | null} What the passing message is about, such as a refusal's code. Null if none shows. */
  topic = null;
  #line;
  /** @type {(string | Node)[]} */
  #pinned = [];

  /**
   * @param {HTMLElement} line
   * @param {Store} store
   */
  constructor(line, store) {
    this.#line = line;
    store.watch((_game, previous) => previous || this.hush());
  }

  /** @param {string} text */
  tell(text, topic = "") {
    this.#show([text], topic);
  }

  /** @param {string} text */
  complain(text, topic = "") {
    this.tell(text, topic);
    this.#line.classList.add("error");
  }

  /** @param {Refusal} refusal */
  explain({ message, code, needsSignIn }) {
    this.complain(message, code);
    if (needsSignIn) this.#line.append(" ", element("a", { href: signInPath() }, _("Sign in")));
  }

  /** Takes a passing message away. */
  hush() {
    if (this.topic !== null) this.#show(this.#pinned, null);
  }

  /**
   * Sets what the line shows whenever there is no passing message.
   * @param {(string | Node)[]} content
   */
  pin(...content) {
    this.#pinned = content;
    if (this.topic === null) this.#show(content, null);
  }

  /**
   * @param {(string | Node)[]} content
   * @param {string | null} topic
   */
  #show(content, topic) {
    this.topic = topic;
    this.#line.dataset.topic = topic ?? "";
    this.#line.classList.remove("error");
    this.#line.replaceChildren(...content);
  }
}
