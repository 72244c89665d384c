import { _ } from "./i18n.js";

const TIMEOUT = 8000;

/** `code` is the API's, or "offline" if no answer came. */
export class Refusal extends Error {
  constructor({ code, message, sign_in = false }) {
    super(message);
    this.code = code;
    this.needsSignIn = sign_in || code === "sign_in_required";
  }

  get passing() {
    return ["offline", "unavailable", "rate_limited"].includes(this.code);
  }
}

export const get = (path) => request(path, {});

/** From the cookie and not the page, since signing in from another tab changes it. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

async function request(path, options) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  let reply;
  try {
    reply = await (await fetch(path, { ...options, signal: abort.signal })).json();
  } catch {
    throw new Refusal({ code: "offline", message: _("The site cannot be reached. Check your connection.") });
  } finally {
    clearTimeout(timer);
  }
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}
