// Makes a rematch offer again after a reload, or between the board and the review. The server ends it with its page.

import { recall, remember } from "../lib/storage.js";

const LONGEST_LOAD = 10000;
const [, , game] = location.pathname.split("/");

/**
 * @param {() => boolean} stands Tells whether this page has an offer standing.
 * @returns {boolean} Whether the page before this one had.
 */
export function carryOffer(stands) {
  const left = recall("offer");
  remember("offer", null);
  addEventListener("pagehide", () => stands() && remember("offer", { game, at: Date.now() }));
  const [{ type = "" } = {}] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const stayed = type === "reload" || (type === "navigate" && document.referrer.includes(`/games/${game}/`));
  return stayed && left?.game === game && Date.now() - left.at < LONGEST_LOAD;
}
