// The server draws again each element that has an id and data-live: when a time.countdown or a data-until runs out,
// when the page returns from the background, and when a script asks.

import { now } from "../lib/clock.js";
import { onShown } from "../lib/dom.js";
import { all } from "../lib/parts.js";
import { drawTimes } from "./times.js";

/** The live parts, copied before a browser can translate them. */
const parts = all(document, "[id][data-live]").map((part) => /** @type {HTMLElement} */ (part.cloneNode(true)));
/** Null on a page without live parts. */
export const redrawer = parts.length ? import("./redrawer.js").then(({ Redrawer }) => new Redrawer(parts)) : null;
/** It starts a second early, because the server reads its data before it stamps the page. */
let checkedAt = Number(document.body.dataset.now) * 1000 - 1000;

/** Redraws the live parts. Resolves to false if that failed, and then tries again by itself. */
export async function redraw() {
  const done = await (await redrawer)?.redraw();
  checkedAt = Math.min(checkedAt, now()); // the answer may have put our clock back
  return done ?? true;
}

setInterval(() => {
  const since = checkedAt;
  checkedAt = now();
  const due = all(document, "time.countdown, [data-until]").filter((each) => {
    const until = Date.parse(each.dataset.until ?? each.getAttribute("datetime") ?? "");
    return since < until && until <= checkedAt;
  });
  for (const each of due) each.closest("[data-expires]")?.remove();
  if (due.length && !document.hidden) redraw();
  drawTimes();
}, 1000);

onShown(redraw);
drawTimes();
