// An event's page: its standings follow the wins, while the page is in sight and until the event is over.

import { avatar } from "../lib/avatar.js";
import { element, setText } from "../lib/dom.js";
import { _, number } from "../lib/i18n.js";
import { all } from "../lib/parts.js";
import { Socket } from "../lib/socket.js";
import { redraw, redrawer } from "../site/live.js";

const PONG_EVERY = 20000;

const [root] = all(document, "#standings");
/** @type {EventStandings | null} The last frame, for as long as a newer one would follow it. */
let latest = null;

if (root.dataset.socket) follow(new Socket(root.dataset.socket, PONG_EVERY));

/** @param {Socket} socket */
function follow(socket) {
  function attend() {
    if (root.dataset.socket && !document.hidden) return socket.resume();
    socket.stop();
    latest = null;
  }
  socket.on("standings", (standings) => {
    latest = standings;
    if (fitsPage(standings)) drawRows(standings);
    else redraw();
  });
  socket.on("down", () => {
    latest = null;
  });
  socket.on("error", ({ error }) => error.code === "not_found" && redraw()); // staff have deleted it
  socket.start();
  attend();
  document.addEventListener("visibilitychange", attend);
  // The server has drawn the part again, perhaps from before the last frame.
  new MutationObserver(() => {
    attend();
    if (latest && fitsPage(latest)) drawRows(latest);
  }).observe(root, { childList: true });
}

/**
 * Whether only the rows differ from what the server drew. Anything more is for the server to word.
 * @param {EventStandings} standings
 */
function fitsPage({ stage, rows, own, has_next: hasNext }) {
  const needed = { tbody: rows.length > 0, ".own-rank": Boolean(own), '[rel="next"]': hasNext };
  const alike = Object.entries(needed).every(([selector, wanted]) => all(root, selector).length > 0 === wanted);
  return alike && stage === root.dataset.stage;
}

/**
 * Keeps each player's row, and moves the others around the one that has the focus, which moving it would lose.
 * @param {EventStandings} standings
 */
function drawRows({ rows, own }) {
  const [body] = all(root, "tbody");
  if (!body) return;
  const drawn = new Map(all(body, "a").map((link) => [link.getAttribute("href"), link.closest("tr")]));
  const wanted = rows.map((row) => fill(drawn.get(row.url) ?? newRow(row, row.url === own?.url), row));
  const focused = wanted.findIndex((line) => line.contains(document.activeElement));
  const hadFocus = body.contains(document.activeElement);
  for (const line of all(body, "tr")) if (!wanted.includes(line)) line.remove();
  if (wanted.some((line, place) => line !== body.children[place])) {
    if (focused < 0) body.append(...wanted);
    wanted[focused]?.before(...wanted.slice(0, focused));
    wanted[focused]?.after(...wanted.slice(focused + 1));
  }
  if (hadFocus && focused < 0) {
    root.tabIndex = -1;
    root.focus({ preventScroll: true });
  }
  if (own) {
    setText(all(root, ".own-rank b")[0], [_("You"), _("#%(rank)s", { rank: own.rank })].join(" · "));
    setText(all(root, ".own-rank span")[0], number(own.points));
  }
  redrawer?.then((each) => each.forget(root));
}

/**
 * Makes the markup of templates/parts/standings.html.
 * @param {EventRow} row
 * @param {boolean} isOwn
 * @returns {HTMLElement}
 */
function newRow(row, isOwn) {
  const link = element("a", { class: "person", href: row.url, translate: "no" }, avatar(row.avatar), row.name);
  const cells = [element("td"), element("td", {}, link), element("td", { class: "figure" })];
  return element("tr", isOwn ? { class: "own", "aria-current": "true" } : {}, ...cells);
}

/**
 * @param {HTMLElement} line
 * @param {EventRow} row
 */
function fill(line, { rank, medal, points }) {
  const [place, , score] = all(line, "td");
  const shown = String(rank);
  if (line.dataset.rank !== shown) {
    place.replaceChildren(medal ? element("b", { class: "medal", "data-rank": shown }, shown) : shown);
  }
  line.dataset.rank = shown;
  setText(score, number(points));
  return line;
}
